// Draws the fields that a test writes as text, such as `.W"S   sheep, lifespan 9   wolf, lifespan 10`.

import { html } from "../../host/web/dom.js";
import { drawingOf, sheet } from "./art.js";

/** @import { Look } from "./types.js" */

/** The cells, and then the state of the row's animals. */
const ROW = /^\s*([."A-Z]+)((?: {3}.*\S)?)\s*$/;

/** @type {Look[]} The notation has only a letter for each animal. */
const KNOWN = [
    { name: "sheep", letter: "S", colour: "plain", level: 1 },
    { name: "wolf", letter: "W", colour: "red", level: 2 },
    { name: "fast sheep", letter: "F", colour: "cyan", level: 1 },
    { name: "slow sheep", letter: "L", colour: "magenta", level: 1 },
];

/** @param {string} line */
export function isRow(line) {
    const [, cells, states] = ROW.exec(line) ?? [];
    // An animal always has its state after the row, so a word in capitals is no row.
    return cells !== undefined && /[A-Z]/.test(cells) === (states !== "");
}

/**
 * @param {string[]} rows
 * @param {string[] | null} other
 */
export function drawBoard(rows, other) {
    const [ours, theirs] = [rows, other].map((lines) => lines?.map((line) => ROW.exec(line)?.[1] ?? ""));
    if (!ours || ours.some((cells) => cells.length !== ours[0].length)) return null;
    const lines = ours.map((cells, y) => {
        const drawn = [...cells].map((sign, x) => drawCell(sign, Boolean(theirs && theirs[y]?.[x] !== sign)));
        return html("div", { role: "img", "aria-label": cells }, ...drawn);
    });
    return html("div", { class: "field-scene scrolls" }, ...lines);
}

/**
 * @param {string} sign
 * @param {boolean} differs
 */
function drawCell(sign, differs) {
    const cell = html("span", { class: differs && "differs" });
    if (sign === ".") return cell;
    const look = KNOWN.find(({ letter }) => letter === sign) ?? { name: "", letter: sign, colour: "yellow", level: 1 };
    cell.append(html("img", { src: sign === '"' ? sheet.image("-grass") : drawingOf(look, false), alt: "" }));
    return cell;
}
