// Pictures from a sheet: an SVG file whose drawings share their parts. Each drawing has an id. One
// that starts with `-` is a part or a default, which no name from a game may choose.

import { svg } from "./dom.js";

/**
 * @typedef {object} Variant
 * @property {string} [colour] What `currentColor` is, unless the drawing sets it.
 * @property {string} [letter] What each `<text>` says.
 * @property {string} [without] A class to leave out.
 */

/** @param {URL} address */
export async function loadSheet(address) {
    const text = await (await fetch(address)).text();
    const sheet = new DOMParser().parseFromString(text, "image/svg+xml");
    /** @type {Map<string, string>} */
    const made = new Map();

    /**
     * @param {string} id
     * @param {Variant} variant
     */
    function make(id, { colour, letter = "", without }) {
        const copy = /** @type {Element} */ (sheet.documentElement.cloneNode(true));
        for (const label of copy.querySelectorAll("text")) label.textContent = letter;
        if (without) copy.querySelectorAll(`.${without}`).forEach((part) => part.remove());
        copy.append(svg("use", { href: `#${id}`, color: colour }));
        const file = new XMLSerializer().serializeToString(copy);
        return URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
    }

    return {
        /** @param {string} name */
        has: (name) => !name.startsWith("-") && sheet.getElementById(name) !== null,

        /**
         * The address of one drawing, as an image.
         *
         * @param {string} id
         * @param {Variant} variant
         */
        image(id, variant = {}) {
            const key = JSON.stringify([id, variant]);
            const image = made.get(key) ?? make(id, variant);
            made.set(key, image);
            return image;
        },
    };
}
