// The keyboard. No key that was meant for a field can change a mark, because of four rules:
// - In a field, every character is text.
// - Outside one, a digit goes to the points, and a letter only moves or opens something.
// - Enter saves a form only once the marker has touched it, so a second Enter saves nothing.
// - What is typed while a page loads goes whole to its points, so `1.5` never arrives as `.5`.

import { hasUnsavedText, isField, keyOf, remember } from "./drafts.js";

const UNTOUCHED = "Nothing was typed, so Enter saved nothing. To save the form as it is, click Save.";
const NUMBER_KEY = /^[\d.,]$/;

/** The action of the form that the marker has touched since the last move. */
let touched = "";
/** What was typed while the page was loading. */
let typedAhead = "";

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function touch({ form, type }) {
    if (form && type !== "radio") touched = keyOf(form);
}

/** Call it after each save, and on arriving at another answer. */
export function untouch() {
    touched = "";
}

const firstNumberField = () => [...document.querySelectorAll("main input[inputmode]")].find(isField);

/** @param {HTMLElement} element */
export function press(element) {
    if (!isField(element)) return element.click();
    element.focus();
    if (!element.matches(".copy")) element.select();
}

/** Sets fields of a form, as if the marker had typed in them. @param {HTMLButtonElement} button with their values */
export function fill({ form, dataset }) {
    for (const [name, value] of Object.entries(JSON.parse(dataset.fill ?? "{}"))) {
        const field = form?.elements.namedItem(name);
        if (!isField(field)) continue;
        field.value = String(value);
        remember(field);
        touch(field);
    }
}

/**
 * Gives the points what was typed during a move. After a refusal it follows the text that is there,
 * with a space, which is no number.
 * @param {boolean} wasRefused
 */
export function catchUp(wasRefused) {
    const [field, text] = [firstNumberField(), typedAhead];
    typedAhead = "";
    if (!field || !text) return;
    field.focus();
    field.value = wasRefused ? `${field.value} ${text}` : text;
    remember(field);
    touch(field);
}

/** @param {KeyboardEvent} event */
function whileLoading(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || (isField(target) && target.matches(".copy"))) return;
    event.preventDefault();
    if (key === "Backspace") typedAhead = typedAhead.slice(0, -1);
    // A space stands for Enter and Tab, so that two marks never join into one number.
    else if (typedAhead && (key === "Enter" || key === "Tab")) typedAhead += " ";
    else if (key.length === 1 && (typedAhead || NUMBER_KEY.test(key))) typedAhead += key;
}

/** @param {KeyboardEvent} event @param {HTMLFormElement | null | undefined} form */
function enter(event, form) {
    event.preventDefault();
    if (!form || event.repeat) return;
    if (keyOf(form) === touched || form.matches("[data-ready], .editor")) form.requestSubmit();
    else document.getElementById("error")?.replaceChildren(UNTOUCHED);
}

/** Puts the next or the previous earlier remark in the form. @param {number} step */
function recall(step) {
    const all = [...document.querySelectorAll("#earlier button")].filter((one) => one instanceof HTMLButtonElement);
    const current = all.findIndex((button) => button.ariaCurrent);
    const next = all.at((current < 0 ? Math.min(step, 0) : current + step) % all.length);
    for (const button of all) button.ariaCurrent = button === next ? "true" : null;
    if (next) fill(next);
}

/** @param {KeyboardEvent} event @param {HTMLInputElement | HTMLTextAreaElement} field */
function inField(event, field) {
    const { key } = event;
    if (key === "Escape") field.blur();
    if (key === "Enter" && (field.matches(".copy") ? event.ctrlKey || event.metaKey : !event.shiftKey)) enter(event, field.form);
    if (field.id === "points" && (key === "ArrowDown" || key === "ArrowUp")) {
        event.preventDefault();
        recall(key === "ArrowDown" ? 1 : -1);
    }
}

/** Chooses the next of "the group", "only this one" and so on. */
function nextScope() {
    const choices = [...document.querySelectorAll("[name=scope]")].filter((one) => one instanceof HTMLInputElement);
    choices[(choices.findIndex((choice) => choice.checked) + 1) % choices.length]?.click();
}

/** @param {KeyboardEvent} event */
function outsideFields(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) {
        // With unsaved text, Ctrl-Z was meant for that text.
        const undoes = key === "z" && !event.altKey && !event.repeat && !hasUnsavedText();
        if (undoes) event.preventDefault();
        if (undoes) document.getElementById("undo")?.click();
        return;
    }
    if (key === "Enter") {
        const isNative = target instanceof Element && target.matches("a, button, summary");
        if (!isNative || event.repeat) enter(event, document.querySelector("main form.card")?.closest("form"));
        return;
    }
    const points = firstNumberField();
    // The browser then types the key into the field that has the focus.
    if (NUMBER_KEY.test(key)) return points && press(points);
    const element = /^[\w?]+$/.test(key) ? document.querySelector(`[data-key~="${key}"]`) : null;
    if (key !== "o" && !(element instanceof HTMLElement)) return;
    event.preventDefault();
    if (!(element instanceof HTMLElement)) return nextScope();
    if (isField(element)) touch(element);
    press(element);
}

document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.isComposing) return;
    if (document.body.ariaBusy !== "false") whileLoading(event);
    else if (isField(target) && target.type !== "radio") inField(event, target);
    else outsideFields(event);
});

document.addEventListener("input", ({ target }) => {
    if (!isField(target)) return;
    remember(target);
    touch(target);
});
document.addEventListener("pointerdown", ({ target }) => isField(target) && touch(target));
