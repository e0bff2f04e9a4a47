// Making elements. A string always goes in as text, so a student's names and prints stay text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * An attribute that is `false` or null is left out, and so is such a child.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
    return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => void} run
 * @param {Attributes} attributes
 */
export function button(label, run, attributes = {}) {
    const made = html("button", { type: "button", ...attributes }, label);
    made.addEventListener("click", run);
    return made;
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
    }
    for (const child of children) {
        if (child) element.append(child);
    }
    return element;
}
