// Draws the tunnels that a test writes as text, such as `wall:4 B3 | . | ~ scuba:1+`.

import { tr } from "../../host/web/text.js";
import { makeArt } from "./art.js";
import { Board } from "./board.js";

/** @import { Ant, At, Place } from "./types.js" */

/** A note in parentheses before the first tunnel says that a bee got through. */
const THROUGH = /^\s*\([^)]*\) /;
const NOTE = /\[[^\]]*\]/g;
const BEE = /^(\p{Lu})(\d+)$/u;
const ANT = /^([^\s:()]+):(\d+)(\+?)(?:\((.+)\))?$/;
/** The notation has only the first letter of a bee's name. */
const BEES = new Map([
    ["B", "bee"],
    ["W", "wasp"],
    ["D", "dodger"],
    ["M", "mutant"],
]);

const art = makeArt(() => null);

/** @param {string} line */
export function isRow(line) {
    const places = texts(line);
    return places.every((text) => readPlace(text, 0)) && (places.length > 1 || places[0] !== ".");
}

/**
 * @param {string[]} rows
 * @param {string[] | null} other
 */
export function drawBoard(rows, other) {
    const grid = rows.map(texts);
    const length = grid[0].length;
    const places = grid.flat().flatMap((text, index) => readPlace(text, index) ?? []);
    if (grid.some((row) => row.length !== length) || places.length !== rows.length * length) return null;

    const board = new Board(art, { tunnels: rows.length, length }, "div");
    const isThrough = (/** @type {string[]} */ lines) => THROUGH.test(lines[0]);
    board.draw(places, isThrough(rows) ? [{ name: "bee", at: /** @type {At} */ ([0, 0]) }] : []);
    board.element.classList.add("is-scene");
    if (other) {
        const theirs = other.map(texts);
        for (const [index, text] of grid.flat().entries()) {
            const [tunnel, place] = board.at(index);
            board.cells[index].classList.toggle("differs", theirs[tunnel]?.[place] !== text);
        }
        board.element.querySelector(".ants-nest")?.classList.toggle("differs", isThrough(rows) !== isThrough(other));
    }
    return board.element;
}

/** @param {string} row */
function texts(row) {
    return row
        .replace(THROUGH, "")
        .split("|")
        .map((text) => text.trim());
}

/**
 * @param {string} text
 * @param {number} index
 * @returns {Place | null}
 */
function readPlace(text, index) {
    /** @type {Place} */
    const place = { fill: "_", is_blue: false, ant: null, picture: "", bees: [], described: text === "." ? tr("empty") : text };
    const words = text.match(/(?:\s*\[[^\]]*\]|[^\s[])+/g);
    for (const word of words ?? []) {
        const bare = word.replace(NOTE, "").replace(/\s/g, "");
        const [bee, ant] = [BEE.exec(bare), readAnt(bare)];
        if (bare === "~") {
            Object.assign(place, { fill: "~", is_blue: true });
        } else if (bee) {
            place.bees.push({
                id: `${index} ${place.bees.length}`,
                kind: { name: BEES.get(bee[1]) ?? bee[1], symbol: bee[1] },
                armor: Number(bee[2]),
                is_slowed: /slow [1-9]/.test(word),
                is_stunned: /stuns [1-9]/.test(word),
            });
        } else if (ant && !place.ant) {
            place.ant = ant;
        } else if (bare !== ".") {
            return null;
        }
    }
    return words && place;
}

/**
 * @param {string} word
 * @returns {Ant | null}
 */
function readAnt(word) {
    const [, name, armor, boost, inside] = ANT.exec(word) ?? [];
    const inner = inside ? readAnt(inside) : null;
    if (!name || (inside && !inner)) return null;
    return { kind: { name, symbol: [...name][0].toUpperCase() }, armor: Number(armor), is_boosted: boost === "+", inner };
}
