// What was typed and not yet saved. It outlives a refusal, and a look at another answer.

/**
 * @typedef {object} Draft
 * @property {Map<string, string>} values the value of each changed field
 * @property {string} seen the server's hash of the marks that the form showed
 * @property {boolean} isOlderThanASave whether another form was saved since it was last shown
 */

/** @type {Map<string, Draft>} by each form's action */
const drafts = new Map();

/** @param {HTMLFormElement} form */
export const keyOf = (form) => form.getAttribute("action") ?? "";

/** @param {HTMLFormElement} form */
const seenBy = (form) => String(new FormData(form).get("seen"));

/** @param {unknown} element */
export function isField(element) {
    return element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function remember({ form, name, value }) {
    if (!form) return;
    const draft = drafts.get(keyOf(form)) ?? { values: new Map(), seen: seenBy(form), isOlderThanASave: false };
    draft.values.set(name, value);
    drafts.set(keyOf(form), draft);
    form.classList.toggle("edited", hasUnsavedText(form));
}

/** Drops the draft of a form that was saved. @param {HTMLFormElement} form */
export function forget(form) {
    drafts.delete(keyOf(form));
    for (const draft of drafts.values()) draft.isOlderThanASave = true;
}

/** Fills the page's forms in again, except one whose mark the marker has since given from another page. */
export function restore() {
    for (const form of document.forms) {
        const draft = drafts.get(keyOf(form));
        if (!draft) continue;
        if (draft.isOlderThanASave && draft.seen !== seenBy(form)) {
            drafts.delete(keyOf(form));
            continue;
        }
        Object.assign(draft, { seen: seenBy(form), isOlderThanASave: false });
        for (const [name, value] of draft.values) {
            const field = form.elements.namedItem(name);
            if (field instanceof RadioNodeList || (isField(field) && field.type !== "radio")) field.value = value;
        }
        form.classList.toggle("edited", hasUnsavedText(form));
    }
}

/** Whether a field has text that is not saved. @param {ParentNode} within */
export function hasUnsavedText(within = document) {
    const fields = [...within.querySelectorAll("textarea, input[inputmode]")].filter(isField);
    return fields.some((field) => field.value !== field.defaultValue);
}
