// Which picture each insect has: the student's own, or else ours, or else a default.

import { html } from "../../host/web/dom.js";
import { loadSheet } from "../../host/web/sprites.js";

/** @import { Kind } from "./types.js" */

const [ants, bees, things] = await Promise.all(
    ["ants", "bees", "things"].map((name) => loadSheet(new URL(`art/${name}.svg`, import.meta.url))),
);

export const thing = things.image;

/** @typedef {ReturnType<typeof makeArt>} Art */

/** @param {(name: string) => string | null} ownPicture */
export function makeArt(ownPicture) {
    /**
     * @param {typeof ants} sheet
     * @param {Kind} kind
     */
    function drawing(sheet, { name, symbol }) {
        if (sheet.has(name)) return sheet.image(name);
        // The name chooses the colour, so that an insect keeps it from one game to the next.
        const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
        return sheet.image("-other", { colour: `hsl(${hue} 62% 64%)`, letter: symbol });
    }
    return {
        /** @param {Kind} kind */
        ant: (kind) => ownPicture(kind.name) ?? drawing(ants, kind),

        /**
         * Its layers, from the back. A student's picture brings its own wings.
         *
         * @param {Kind} kind
         */
        bee(kind) {
            const own = ownPicture(kind.name);
            return own ? [own] : [bees.image("-wings"), drawing(bees, kind)];
        },
    };
}

/**
 * A picture that says nothing to a screen reader, since words stand beside it.
 *
 * @param {string} src
 * @param {string} [className]
 */
export function image(src, className) {
    return html("img", { src, alt: "", class: className, draggable: "false" });
}

/**
 * @param {Art} art
 * @param {Kind} kind
 */
export function beeFigure(art, kind) {
    return html("span", { class: "ants-figure" }, ...art.bee(kind).map((layer) => image(layer)));
}
