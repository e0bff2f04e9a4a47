// One cell, from its character in a view or in a test.

import { tr } from "../../host/web/text.js";

/** @type {Record<string, [string, string]>} its class, and its name for a screen reader */
const KINDS = {
    "#": ["is-covered", tr("hidden")],
    F: ["is-covered has-flag", tr("flag")],
    x: ["is-covered has-wrong-flag", tr("wrong flag")],
    ".": ["", tr("empty")],
    "*": ["has-mine", tr("mine")],
    "@": ["has-blast", tr("exploded mine")],
};

/** @param {string} symbol */
export function cellName(symbol) {
    return KINDS[symbol]?.[1] ?? symbol;
}

/**
 * @param {HTMLElement} cell
 * @param {string} symbol
 * @param {number} column
 * @param {number} row
 */
export function dress(cell, symbol, column, row) {
    const kind = KINDS[symbol]?.[0] ?? `number-${symbol}`;
    const hasTuft = symbol === "#" && (column * 7 + row * row * 3 + column * row) % 5 === 0;
    cell.className = `cell ${kind} ${(column + row) % 2 ? "is-odd" : ""} ${hasTuft ? "has-tuft" : ""}`;
    cell.textContent = symbol in KINDS ? "" : symbol;
    cell.dataset.symbol = symbol;
}
