// Whose code runs, and why a step is missing.

/** @import { Step } from "./contract.js" */

import { html } from "./dom.js";

const AUTHORS = { Student: "✓ yours", Reference: "solution", Unwritten: "not in the game" };
const LEFT_OUT = { HasTodo: "still has a todo!()", DoesNotCompile: "does not compile" };

/** @param {Step[]} steps */
export function whoseCode(steps) {
    const count = steps.filter((step) => step.author === "Student").length;
    if (steps.every((step) => step.author === "Reference")) return "Solution code";
    return `${count} of ${steps.length} steps ${count === 1 ? "is" : "are"} yours`;
}

/** @param {Step[]} steps */
export function creditTable(steps) {
    const row = (/** @type {Step} */ { name, author, left_out }) => {
        const why = left_out ? `yours ${LEFT_OUT[left_out]}` : author === "Unwritten" && "not written yet";
        const whose = html("span", { class: author === "Student" ? "good figure" : "faint" }, AUTHORS[author]);
        return html("tr", {}, html("th", { scope: "row" }, html("code", {}, name)), html("td", {}, whose, why && `: ${why}`));
    };
    return html("table", { "aria-label": "Steps" }, ...steps.map(row));
}

/**
 * @param {Step[]} steps
 * @param {string} name
 */
export function whyMissing(steps, name) {
    const step = steps.find((step) => step.name === name);
    if (!step) return `The step ${name} is not handed out yet.`;
    const why = (/** @type {Step} */ { left_out }) => (left_out ? LEFT_OUT[left_out] : "is not written yet");
    if (step.author === "Unwritten") return `${step.id} ${why(step)}.`;
    const need = steps.find((other) => step.needs.includes(other.name) && other.author === "Unwritten");
    return need ? `${step.id} builds on ${need.id}, which ${why(need)}.` : null;
}
