// What stands around the board: the figures, the waves to come, the log and the result.

import { setText } from "../../host/web/clock.js";
import { html } from "../../host/web/dom.js";
import { tr, trNodes } from "../../host/web/text.js";
import { beeFigure, image, thing } from "./art.js";

/** @import { Art } from "./art.js" */
/** @import { View } from "./types.js" */

export const RESULTS = {
    won: [tr("You won!"), tr("No bee is left.")],
    lost: [tr("You lost."), tr("A bee has reached the queen.")],
    unfinished: [tr("Time is up."), tr("Neither side has won.")],
};

/**
 * @param {Art} art
 * @param {HTMLElement[]} next The buttons under the result.
 */
export function makePanels(art, next) {
    const [food, turn, bees] = [0, 1, 2].map(() => html("span", { class: "figure" }));
    const waves = html("ol", { class: "ants-waves" });
    const soon = html("ol", { class: "ants-waves ants-soon", "aria-hidden": "true" });
    const log = html("ol", { class: "ants-log", tabindex: 0, "aria-label": tr("Log") });
    const about = html("p", { class: "faint" });
    const result = html("div", { class: "ants-result panel", hidden: true });
    /** @type {Record<string, string>} */
    const shown = {};
    /**
     * @param {string} part
     * @param {unknown} data
     */
    function hasChanged(part, data) {
        const last = shown[part];
        return last !== (shown[part] = JSON.stringify(data));
    }

    /** @param {View["waves"][number]} wave */
    function waveItem({ turn, bees }) {
        const groups = bees.map(([kind, count]) =>
            html(
                "span",
                { title: kind.name },
                beeFigure(art, kind),
                `×${count}`,
                html("span", { class: "unseen" }, ` ${kind.name} `),
            ),
        );
        return html("li", {}, html("span", { class: "faint" }, tr("turn {turn}", { turn }), " "), html("div", {}, ...groups));
    }

    /** @param {View["log"]} lines */
    function drawLog(lines) {
        const isAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
        const item = (/** @type {View["log"][number]} */ { turn, tone, text }) =>
            html("li", { class: `is-${tone}` }, html("span", { class: "faint" }, `${turn}`), ` ${text}`);
        log.replaceChildren(...lines.map(item));
        if (isAtTheEnd) log.scrollTop = log.scrollHeight;
    }

    return {
        figures: html(
            "div",
            { class: "ants-figures" },
            html("span", {}, image(thing("food")), ...trNodes("Food {food}", { food })),
            html("span", {}, beeFigure(art, { name: "bee", symbol: "B" }), ...trNodes("Bees {bees}", { bees })),
            html("span", {}, ...trNodes("Turn {turn}", { turn })),
        ),
        below: html(
            "div",
            { class: "ants-below" },
            html("section", { class: "panel" }, html("h2", {}, tr("Waves to come")), waves, about),
            html("section", { class: "panel" }, html("h2", {}, tr("Log")), log),
        ),
        result,
        /** The next few waves again, for the sky, since the whole list may be out of sight. */
        soon,

        /** @param {View} view */
        draw(view) {
            setText(food, `${view.food}`);
            setText(turn, `${view.turn}`);
            setText(bees, `${view.bees_left}`);
            const { hive, seed, script, is_auto } = view.setup;
            const sentences = [tr("The {hive} hive, seed {seed}.", { hive, seed })];
            if (script !== null) sentences.push(tr("Replaying {file}.", { file: script }));
            if (is_auto) sentences.push(tr("The coded player moves."));
            setText(about, sentences.join(" "));
            if (hasChanged("waves", [view.waves, view.waves.map((wave) => wave.bees.map(([kind]) => art.bee(kind)))])) {
                waves.replaceChildren(...view.waves.map(waveItem));
                soon.replaceChildren(...view.waves.slice(0, 5).map(waveItem));
                if (view.waves.length === 0) waves.append(html("li", {}, tr("The hive is empty.")));
            }
            if (hasChanged("log", view.log)) drawLog(view.log);
            result.hidden = !view.outcome;
            if (hasChanged("result", view.outcome) && view.outcome) {
                const [title, reason] = RESULTS[view.outcome];
                const hero =
                    view.outcome === "lost"
                        ? beeFigure(art, { name: "bee", symbol: "B" })
                        : image(art.ant({ name: "queen", symbol: "Q" }));
                const words = html("div", {}, html("h2", {}, title), html("p", {}, reason));
                result.replaceChildren(hero, words, html("div", { class: "toolbar" }, ...next));
            }
        },
    };
}
