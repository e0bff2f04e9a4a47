// Every text for a student passes through here, so that there is one place to translate them.
//
// Give each function a whole sentence, label or heading, as one string literal, and never a piece
// of one: another language may order the words differently. For the same reason, every value is named.

/** @type {{language: string, entries: Record<string, string> | null}} */
const catalogue = await (await fetch(new URL("../../catalogue", import.meta.url))).json();
const entries = new Map(Object.entries(catalogue.entries ?? {}));
document.documentElement.lang = catalogue.language;

/**
 * The names that stand between braces in a text.
 *
 * @template {string} Text
 * @typedef {Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Names<Rest> : never} Names
 */

/**
 * `tr("Turn {turn}", { turn: 3 })`
 *
 * @template {string} Text
 * @param {Text} text
 * @param {Record<Names<Text>, string | number>} [values]
 */
export function tr(text, values) {
    return filled(text, values ?? {}).join("");
}

/**
 * The singular or the plural of a text, whichever suits `count`.
 *
 * @template {string} Text
 * @param {number} count
 * @param {Text} one
 * @param {Text} many
 * @param {Record<Names<Text>, string | number>} values
 */
export function trCount(count, one, many, values) {
    const limit = entries.get("@singular below");
    return tr((limit ? count < Number(limit) : count === 1) ? one : many, values);
}

/**
 * A text with elements in it, as the children to give its parent.
 *
 * @template {string} Text
 * @param {Text} text
 * @param {Record<Names<Text>, Node | string>} values
 * @returns {(Node | string)[]}
 */
export function trNodes(text, values) {
    return filled(text, values);
}

/**
 * Only `text` is searched for names, so braces in a student's own words stay as they are.
 *
 * @template Value
 * @param {string} text
 * @param {Record<string, Value>} values
 */
function filled(text, values) {
    return (entries.get(text) ?? text).split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
}
