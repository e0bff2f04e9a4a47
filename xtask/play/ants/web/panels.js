// What stands around the board: the figures, the waves to come, the log and the result.

import { setText } from "../../host/web/clock.js";
import { html } from "../../host/web/dom.js";
import { beeFigure, image, thing } from "./art.js";

/** @import { Art } from "./art.js" */
/** @import { View } from "./types.js" */

export const RESULTS = {
    won: ["You won!", "No bee is left."],
    lost: ["You lost.", "A bee has reached the queen."],
    unfinished: ["Time is up.", "Neither side has won."],
};

/**
 * @param {Art} art
 * @param {HTMLElement[]} next The buttons under the result.
 */
export function makePanels(art, next) {
    const [food, turn, bees] = [0, 1, 2].map(() => html("span", { class: "figure" }));
    const waves = html("ol", { class: "ants-waves" });
    const soon = html("ol", { class: "ants-waves ants-soon", "aria-hidden": "true" });
    const log = html("ol", { class: "ants-log", tabindex: 0, "aria-label": "Log" });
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
        return html("li", {}, html("span", { class: "faint" }, `turn ${turn} `), html("div", {}, ...groups));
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
            html("span", {}, image(thing("food")), "Food ", food),
            html("span", {}, beeFigure(art, { name: "bee", symbol: "B" }), "Bees ", bees),
            html("span", {}, "Turn ", turn),
        ),
        below: html(
            "div",
            { class: "ants-below" },
            html("section", { class: "panel" }, html("h2", {}, "Waves to come"), waves, about),
            html("section", { class: "panel" }, html("h2", {}, "Log"), log),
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
            const movers = `${script === null ? "" : ` Replaying ${script}.`}${is_auto ? " The coded player moves." : ""}`;
            setText(about, `The ${hive} hive, seed ${seed}.${movers}`);
            if (hasChanged("waves", [view.waves, view.waves.map((wave) => wave.bees.map(([kind]) => art.bee(kind)))])) {
                waves.replaceChildren(...view.waves.map(waveItem));
                soon.replaceChildren(...view.waves.slice(0, 5).map(waveItem));
                if (view.waves.length === 0) waves.append(html("li", {}, "The hive is empty."));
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
