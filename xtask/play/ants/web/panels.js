// What stands around the board: the figures, the waves to come, the log and the result.

import { setText } from "../../host/web/clock.js";
import { html } from "../../host/web/dom.js";
import { tr, trNodes } from "../../host/web/text.js";
import { beeFigure, image, thing } from "./art.js";

/** @import { Art } from "./art.js" */
/** @import { View } from "./types.js" */

const CONFETTI = 48;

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
    const result = html("div", { class: "ants-result", hidden: true });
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

    /**
     * The queen, between some of the ants that won.
     *
     * @param {View} view
     */
    function winners({ places }) {
        const kinds = places.flatMap(({ ant }) => [ant?.kind, ant?.inner?.kind]);
        const queen = art.ant({ name: "queen", symbol: "Q" });
        const others = new Set(kinds.flatMap((kind) => (kind && kind.name !== "queen" ? [art.ant(kind)] : [])));
        const side = [...others].slice(0, 3);
        return [...[...side].reverse().map((src) => image(src)), image(queen, "ants-hero"), ...side.map((src) => image(src))];
    }

    /**
     * @param {View} view
     * @param {keyof typeof RESULTS} outcome
     */
    function drawResult(view, outcome) {
        const [title, reason] = RESULTS[outcome];
        const isWon = outcome === "won";
        const heroes = outcome === "lost" ? [beeFigure(art, { name: "bee", symbol: "B" })] : winners(view);
        const card = html(
            "div",
            { class: "ants-verdict panel" },
            html("div", { class: "ants-heroes" }, ...heroes),
            html("h2", {}, title),
            html("p", {}, reason),
            isWon && html("p", {}, tr("You beat the {hive} hive on turn {turn}.", { hive: view.setup.hive, turn: view.turn })),
            html("div", { class: "toolbar" }, ...next),
        );
        result.classList.toggle("is-victory", isWon);
        result.replaceChildren(...(isWon ? confetti() : []), card);
        // On a phone, the end of a tall colony may be out of sight.
        card.scrollIntoView({ block: "nearest" });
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
            if (hasChanged("result", view.outcome) && view.outcome) drawResult(view, view.outcome);
        },
    };
}

/** Each piece has a place to rest, so that the picture is festive without motion too. */
function confetti() {
    return Array.from({ length: CONFETTI }, (_, index) => {
        const piece = html("i", { class: "ants-confetti" });
        Object.assign(piece.style, {
            left: `${(index * 100) / CONFETTI}%`,
            top: `${Math.random() * 96}%`,
            rotate: `${Math.random()}turn`,
            background: `hsl(${index * 67} 90% 58%)`,
            animationDelay: `${0.7 + Math.random() * 1.5}s`,
        });
        return piece;
    });
}
