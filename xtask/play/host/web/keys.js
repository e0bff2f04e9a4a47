// The keyboard, on any layout.

/** @import { Binding } from "./contract.js" */

import { html } from "./dom.js";
import { tr } from "./text.js";

/** @type {Record<string, string>} */
const NAMES = {
    " ": "Space",
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
    PageUp: "Page Up",
    PageDown: "Page Down",
};

/** @type {Binding[]} */
const bindings = [];

/** @param {Binding[]} more */
export function bind(more) {
    bindings.push(...more);
}

export function keyTable() {
    const rows = bindings.map(({ keys, label, does }) => {
        const names = label ? [label] : keys.map((key) => NAMES[key] ?? key);
        const caps = names.flatMap((name) => [html("kbd", {}, name), " "]);
        return html("tr", {}, html("th", { scope: "row" }, ...caps), html("td", {}, does));
    });
    return html("table", { "aria-label": tr("Keys") }, ...rows);
}

/** @type {HTMLElement | null} It has the focus only because it was clicked, so keys are meant for the game. */
let clicked = null;

/**
 * @param {Element} control
 * @param {string} key
 */
function uses(control, key) {
    const [presses, moves] = [key === " " || key === "Enter", /^(Arrow|Page|Home|End)/.test(key)];
    if (control === clicked) return false;
    if (control.matches("button, summary, a, [type=checkbox], [type=file]")) return presses;
    if (control.matches("[type=range], [type=radio], pre")) return moves;
    if (control.matches("select")) return presses || moves;
    return control.matches("input, textarea");
}

document.addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? target.closest("button, select") : null;
});

document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = null;
    // On Windows, AltGr counts as Ctrl and Alt. AZERTY needs it for brackets.
    const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const target = event.target instanceof Element ? event.target : document.body;
    const typed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // On AZERTY, the top row types signs.
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    for (const key of digit ? [typed, digit] : [typed]) {
        const having = bindings.filter((binding) => binding.keys.includes(key));
        const binding =
            having.find(({ within }) => within?.contains(target)) ??
            having.find(({ within }) => !within && !uses(target, typed));
        if (binding) {
            event.preventDefault();
            // Firefox would still press the button when the key comes up.
            clicked?.blur();
            clicked = null;
            return binding.run(key, event);
        }
    }
});
