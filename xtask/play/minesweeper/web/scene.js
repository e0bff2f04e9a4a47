// The boards of a failing test.

/** @import { Boards } from "../../host/web/contract.js" */

import { html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { cellName, dress } from "./cell.js";

/** What the cells hold may stand beside what the player sees. */
const GAP = "   ";

/** @type {Boards["isRow"]} */
export const isRow = (line) => /^[#F.*1-8]+( {3}[#F.*1-8]+)?$/.test(line);

/** @type {Boards["drawBoard"]} */
export function drawBoard(rows, other) {
    // That is a count, and not a board.
    if (rows.length === 1 && /^\d+(\.\d+)?$/.test(rows[0])) return null;
    const boards = rows[0].split(GAP).map((_, side) => {
        const half = (/** @type {string} */ row) => row.split(GAP)[side] ?? "";
        return board(rows.map(half), other && other.map(half));
    });
    return html("div", { class: "test-boards" }, ...boards);
}

/**
 * @param {string[]} rows
 * @param {string[] | null} other
 */
function board(rows, other) {
    const lines = rows.map((symbols, row) => {
        const cells = [...symbols].map((symbol, column) => {
            const cell = html("div", { title: tr("column {column}, row {row}: {cell}", { column, row, cell: cellName(symbol) }) });
            dress(cell, symbol, column, row);
            cell.classList.toggle("differs", other !== null && other[row]?.[column] !== symbol);
            return cell;
        });
        return html("div", { class: "line" }, ...cells);
    });
    // The same board follows as text.
    return html("div", { class: "test-board", "aria-hidden": "true" }, ...lines);
}
