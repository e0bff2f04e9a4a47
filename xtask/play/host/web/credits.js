// Whose code runs, and why a step is missing.

/** @import { Step } from "./contract.js" */

import { html } from "./dom.js";
import { tr, trCount, trNodes } from "./text.js";

const AUTHORS = { Student: tr("✓ yours"), Reference: tr("solution"), Unwritten: tr("not in the game") };
const LEFT_OUT = { HasTodo: tr("yours still has a todo!()"), DoesNotCompile: tr("yours does not compile") };

/** @param {Step[]} steps */
export function whoseCode(steps) {
    const count = steps.filter((step) => step.author === "Student").length;
    if (steps.every((step) => step.author === "Reference")) return tr("Solution code");
    return trCount(count, "{count} of {total} steps is yours", "{count} of {total} steps are yours", { count, total: steps.length });
}

/** @param {Step[]} steps */
export function creditTable(steps) {
    const row = (/** @type {Step} */ { name, author, left_out }) => {
        const why = left_out ? LEFT_OUT[left_out] : author === "Unwritten" && tr("not written yet");
        const whose = html("span", { class: author === "Student" ? "good figure" : "faint" }, AUTHORS[author]);
        const credit = why ? trNodes("{author}: {reason}", { author: whose, reason: why }) : [whose];
        return html("tr", {}, html("th", { scope: "row" }, html("code", {}, name)), html("td", {}, ...credit));
    };
    return html("table", { "aria-label": tr("Steps") }, ...steps.map(row));
}

/**
 * @param {Step[]} steps
 * @param {string} name
 */
export function whyMissing(steps, name) {
    const step = steps.find((step) => step.name === name);
    if (!step) return tr("The step {step} is not handed out yet.", { step: name });
    if (step.author === "Unwritten") return whyUnwritten(step);
    const need = steps.find((other) => step.needs.includes(other.name) && other.author === "Unwritten");
    return need ? whyHeldBack(step, need) : null;
}

/** @param {Step} step */
function whyUnwritten({ id: step, left_out }) {
    if (left_out === "HasTodo") return tr("{step} still has a todo!().", { step });
    if (left_out === "DoesNotCompile") return tr("{step} does not compile.", { step });
    return tr("{step} is not written yet.", { step });
}

/**
 * @param {Step} step
 * @param {Step} need
 */
function whyHeldBack({ id: step }, { id: need, left_out }) {
    if (left_out === "HasTodo") return tr("{step} builds on {need}, which still has a todo!().", { step, need });
    if (left_out === "DoesNotCompile") return tr("{step} builds on {need}, which does not compile.", { step, need });
    return tr("{step} builds on {need}, which is not written yet.", { step, need });
}
