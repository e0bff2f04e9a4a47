// The order in which a chain reaction is shown.

/** @import { View } from "./game.js" */

/** @param {string} symbol */
const isCovered = (symbol) => "#Fx".includes(symbol);

/**
 * For each cell that the last move uncovered, how many cells lie between it and the click, along
 * the way that the reaction can have taken.
 *
 * @param {string} before
 * @param {View} view
 * @returns {Map<number, number>}
 */
export function waves(before, { cells, columns, rows, origin }) {
    if (!origin) return new Map();
    const start = origin[1] * columns + origin[0];
    const found = new Map([[start, 0]]);
    // A map's iterator also visits what is added on the way, so it is its own queue.
    for (const [index, wave] of found) {
        if (index !== start && cells[index] !== ".") continue;
        const [column, row] = [index % columns, Math.floor(index / columns)];
        for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, rows - 1); y++) {
            for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, columns - 1); x++) {
                const other = y * columns + x;
                if (!found.has(other) && isCovered(before[other]) && !isCovered(cells[other])) found.set(other, wave + 1);
            }
        }
    }
    if (!isCovered(before[start]) || isCovered(cells[start])) found.delete(start);
    return found;
}
