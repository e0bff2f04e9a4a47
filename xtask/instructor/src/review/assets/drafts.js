// What was typed and not yet saved. It outlives a refusal, and a look at another answer.

/** @type {Map<string, Map<string, string>>} for each form's action, the value of each changed field */
const drafts = new Map();

/** @param {HTMLFormElement} form */
const keyOf = (form) => form.getAttribute("action") ?? "";

/** @param {unknown} element */
export function isField(element) {
    return element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function remember(field) {
    if (!field.form) return;
    const draft = drafts.get(keyOf(field.form)) ?? new Map();
    drafts.set(keyOf(field.form), draft.set(field.name, field.value));
}

/** @param {HTMLFormElement} form */
export function forget(form) {
    drafts.delete(keyOf(form));
}

/** Fills the page's forms in again. */
export function restore() {
    for (const form of document.forms) {
        for (const [name, value] of drafts.get(keyOf(form)) ?? []) {
            const field = form.elements.namedItem(name);
            if (field instanceof RadioNodeList || (isField(field) && field.type !== "radio")) field.value = value;
        }
    }
}

/** Whether a field of the page has text that is not saved. */
export function hasUnsavedText() {
    const fields = [...document.querySelectorAll("textarea, input[inputmode]")].filter(isField);
    return fields.some((field) => field.value !== field.defaultValue);
}
