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

/**
 * @param {Element} control
 * @param {string} key
 */
function uses(control, key) {
    if (control.matches("button, summary, a, [type=checkbox], [type=file]")) return key === " " || key === "Enter";
    if (control.matches("[type=range], [type=radio], pre")) return /^(Arrow|Page|Home|End)/.test(key);
    return control.matches("input, select, textarea");
}

document.addEventListener("keydown", (event) => {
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
            return binding.run(key, event);
        }
    }
});
