// How each species is drawn: with the student's own picture, or else ours, or else a default.

import { loadSheet } from "../../host/web/sprites.js";

/** @import { Look } from "./types.js" */

export const sheet = await loadSheet(new URL("art/animals.svg", import.meta.url));

/** The values of `Colour`. */
const COLOURS = new Map([
    ["plain", "#fffdf6"],
    ["red", "#f0564f"],
    ["yellow", "#ffc933"],
    ["blue", "#6aa5f5"],
    ["magenta", "#e58ae0"],
    ["cyan", "#7fe0e8"],
]);

/** @param {Look} look */
export function colourOf({ colour }) {
    return COLOURS.get(colour) ?? "#fffdf6";
}

/**
 * @param {Look} look
 * @param {boolean} isWeak
 */
export function drawingOf(look, isWeak) {
    const name = look.name.replaceAll(" ", "-");
    const id = sheet.has(name) ? name : look.level > 1 ? "-hunter" : "-grazer";
    const letter = isWeak ? look.letter.toLowerCase() : look.letter;
    return sheet.image(id, { colour: colourOf(look), letter, without: isWeak ? "well" : "weak" });
}

/**
 * A canvas of `size` pixels a side with this picture on it, once that has loaded. A weak animal is
 * smaller and lower, with a drop of sweat, so that it shows on a student's picture too.
 *
 * @param {string} address
 * @param {number} size
 * @param {boolean} isWeak
 * @param {string} [fallback] Is drawn if `address` is no picture.
 */
export async function stamp(address, size, isWeak, fallback = address) {
    const picture = await load(address).catch(() => load(fallback));
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const pen = penOf(canvas);
    // An SVG file may have no size of its own.
    const [width, height] = [picture.naturalWidth || 1, picture.naturalHeight || 1];
    const scale = (size * (isWeak ? 0.88 : 1)) / Math.max(width, height);
    const top = (size - height * scale) / 2 + (isWeak ? size * 0.06 : 0);
    pen.drawImage(
        picture,
        (size - width * scale) / 2,
        isWeak ? top + size * 0.12 : top,
        width * scale,
        height * scale * (isWeak ? 0.86 : 1),
    );
    if (isWeak) pen.drawImage(await load(sheet.image("-drop")), size * 0.1, 0, size * 0.9, size * 0.9);
    return canvas;
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {string} src */
async function load(src) {
    const picture = Object.assign(new Image(), { src });
    await picture.decode();
    return picture;
}
