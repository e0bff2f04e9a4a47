// The dialog in which the player chooses a colony and a hive.

import { button, html } from "../../host/web/dom.js";

/** @import { Shell } from "../../host/web/contract.js" */
/** @import { Action, Colony, View } from "./types.js" */

/** @type {[string, string, Colony][]} */
const READY_MADE = [
    ["First steps", "One tunnel, two bees", { hive: "test", tunnels: 1, length: 8, moat: 0, food: 2 }],
    ["A real game", "Three tunnels, 15 bees", { hive: "full", tunnels: 3, length: 8, moat: 0, food: 4 }],
    ["The flood", "The same, with water", { hive: "full", tunnels: 3, length: 8, moat: 3, food: 4 }],
    ["The challenge", "The insane hive", { hive: "insane", tunnels: 3, length: 8, moat: 0, food: 2 }],
];

/** @type {["tunnels" | "length" | "moat" | "food", string, number, number][]} */
const FIGURES = [
    ["tunnels", "Tunnels", 1, 20],
    ["length", "Places in a tunnel", 1, 50],
    ["moat", "Moat (0 for none)", 0, 50],
    ["food", "Food at the start", 0, 2 ** 32 - 1],
];

/**
 * Opens the dialog, with the choices of the game that `view` shows.
 *
 * @param {HTMLElement} root
 * @param {Shell<Action>} shell
 * @param {View} view
 */
export function chooseGame(root, shell, { setup, hives }) {
    const dialog = html("dialog", { class: "ants-chooser", "aria-label": "A new game" });
    /** @type {Set<string>} Why some choices are closed. */
    const reasons = new Set();
    /**
     * @param {string} what
     * @param {string | null} step
     */
    function lacks(what, step) {
        const reason = step && shell.whyMissing(step);
        if (reason) reasons.add(`${what}: ${reason}`);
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

    const isDry = lacks("No water", "water");
    const readyMade = READY_MADE.map(([title, detail, colony]) => {
        const made = button(html("b", {}, title), () => start(colony, false), { disabled: isDry && colony.moat > 0 });
        made.append(html("span", { class: "faint" }, detail));
        return made;
    });
    const option = (/** @type {View["hives"][number]} */ [name, step]) =>
        html("option", { selected: name === setup.hive, disabled: lacks(`No ${name} hive`, step) }, name);
    const hive = html("select", {}, ...hives.map(option));
    const figures = FIGURES.map(([name, , min, max]) =>
        html("input", { type: "number", name, min, max, value: setup[name], required: true, disabled: isDry && name === "moat" }),
    );
    const seed = html("input", {
        type: "text",
        inputmode: "numeric",
        pattern: " *[0-9]{0,20} *",
        placeholder: "any",
        title: "A whole number",
    });
    const auto = html("input", { type: "checkbox", checked: setup.is_auto, disabled: lacks("No coded player", "strategy") });
    const form = html(
        "form",
        {},
        html(
            "div",
            { class: "ants-choices" },
            html("label", {}, "Hive", hive),
            ...figures.map((input, index) => html("label", {}, FIGURES[index][1], input)),
            html("label", {}, "Seed", seed),
        ),
        html("p", {}, html("label", {}, auto, " Let the player of the strategy step move")),
        ...[...reasons].map((reason) => html("p", { class: "faint" }, reason)),
        html(
            "div",
            { class: "toolbar" },
            html("button", { class: "primary" }, "Play this colony"),
            button("Cancel", () => dialog.close()),
        ),
    );
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        const numbers = Object.fromEntries(figures.map((input) => [input.name, input.valueAsNumber]));
        start({ hive: hive.value, ...numbers, seed: seed.value.trim() }, auto.checked);
    });
    dialog.append(
        html("h2", {}, "A new game"),
        html("div", { class: "ants-ready" }, ...readyMade),
        html("h2", {}, "Or your own"),
        form,
    );
    dialog.addEventListener("close", () => dialog.remove());
    root.append(dialog);
    dialog.showModal();
}
