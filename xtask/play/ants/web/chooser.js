// The dialog in which the player chooses a colony and a hive.

import { button, html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";

/** @import { Shell } from "../../host/web/contract.js" */
/** @import { Action, Colony, View } from "./types.js" */

/** @type {[string, string, Colony][]} */
const READY_MADE = [
    [tr("First steps"), tr("One tunnel, two bees"), { hive: "test", tunnels: 1, length: 8, moat: 0, food: 2 }],
    [tr("A real game"), tr("Three tunnels, 15 bees"), { hive: "full", tunnels: 3, length: 8, moat: 0, food: 4 }],
    [tr("The flood"), tr("The same, with water"), { hive: "full", tunnels: 3, length: 8, moat: 3, food: 4 }],
    [tr("The challenge"), tr("The insane hive"), { hive: "insane", tunnels: 3, length: 8, moat: 0, food: 2 }],
];

/** @type {["tunnels" | "length" | "moat" | "food", string, number, number][]} */
const FIGURES = [
    ["tunnels", tr("Tunnels"), 1, 20],
    ["length", tr("Places in a tunnel"), 1, 50],
    ["moat", tr("Moat (0 for none)"), 0, 50],
    ["food", tr("Food at the start"), 0, 2 ** 32 - 1],
];

/**
 * Opens the dialog, with the choices of the game that `view` shows.
 *
 * @param {Shell<Action>} shell
 * @param {View} view
 */
export function chooseGame(shell, { setup, hives }) {
    const dialog = html("dialog", { class: "ants-chooser", "aria-label": tr("A new game") });
    /** @type {Set<string>} Why some choices are closed. */
    const reasons = new Set();
    /**
     * @param {string | null} step
     * @param {(reason: string) => string} explain
     */
    function lacks(step, explain) {
        const reason = step && shell.whyMissing(step);
        if (reason) reasons.add(explain(reason));
        return Boolean(reason);
    }
    /**
     * @param {Record<string, string | number>} choices
     * @param {boolean} is_auto
     */
    function start(choices, is_auto) {
        // A game without a seed would be the same each time.
        const all = { ...choices, seed: choices.seed || Math.floor(Math.random() * 100_000) };
        const options = Object.entries(all).map(([name, value]) => `--${name} ${value}`);
        shell.send({ do: "choose", options: options.join(" "), is_auto });
        dialog.close();
    }

    const isDry = lacks("water", (reason) => tr("No water: {reason}", { reason }));
    const readyMade = READY_MADE.map(([title, detail, colony]) => {
        const made = button(html("b", {}, title), () => start(colony, false), { disabled: isDry && colony.moat > 0 });
        made.append(html("span", { class: "faint" }, detail));
        return made;
    });
    const option = (/** @type {View["hives"][number]} */ [name, step]) => {
        const disabled = lacks(step, (reason) => tr("No {hive} hive: {reason}", { hive: name, reason }));
        return html("option", { value: name, selected: name === setup.hive, disabled }, name);
    };
    const hive = html("select", {}, ...hives.map(option));
    const figures = FIGURES.map(([name, , min, max]) =>
        html("input", { type: "number", name, min, max, value: setup[name], required: true, disabled: isDry && name === "moat" }),
    );
    const seed = html("input", {
        type: "text",
        inputmode: "numeric",
        pattern: " *[0-9]{0,20} *",
        placeholder: tr("any"),
        title: tr("A whole number"),
    });
    const hasNoPlayer = lacks("strategy", (reason) => tr("No coded player: {reason}", { reason }));
    const auto = html("input", { type: "checkbox", checked: setup.is_auto, disabled: hasNoPlayer });
    const form = html(
        "form",
        {},
        html(
            "div",
            { class: "ants-choices" },
            html("label", {}, tr("Hive"), hive),
            ...figures.map((input, index) => html("label", {}, FIGURES[index][1], input)),
            html("label", {}, tr("Seed"), seed),
        ),
        html("p", {}, html("label", {}, auto, " ", tr("Let the player of the strategy step move"))),
        ...[...reasons].map((reason) => html("p", { class: "faint" }, reason)),
        html(
            "div",
            { class: "toolbar" },
            html("button", { class: "primary" }, tr("Play this colony")),
            button(tr("Cancel"), () => dialog.close()),
        ),
    );
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        const numbers = Object.fromEntries(figures.map((input) => [input.name, input.valueAsNumber]));
        start({ hive: hive.value, ...numbers, seed: seed.value.trim() }, auto.checked);
    });
    dialog.append(
        html("h2", {}, tr("A new game")),
        html("div", { class: "ants-ready" }, ...readyMade),
        html("h2", {}, tr("Or your own")),
        form,
    );
    dialog.addEventListener("close", () => dialog.remove());
    // Outside the game, so that a crash does not disable its Cancel.
    document.body.append(dialog);
    dialog.showModal();
}
