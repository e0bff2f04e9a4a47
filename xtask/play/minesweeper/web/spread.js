// The order in which a chain reaction is shown.

/** @import { View } from "./game.js" */

/** @param {string} symbol */
const isCovered = (symbol) => symbol === "#" || symbol === "F" || symbol === "x";

/**
 * The cells that the last move uncovered: their `count`, and for each its wave, which is how many cells lie between it
 * and the click, along the way that the reaction can have taken. Any other cell has no wave.
 *
 * @param {string | null} before
 * @param {View} view
 * @returns {{ count: number, waveOf: (index: number) => number | undefined }}
 */
export function waves(before, { cells, columns, rows, origin }) {
    if (before === null || !origin) return { count: 0, waveOf: () => undefined };
    const isOpened = (/** @type {number} */ index) => isCovered(before[index]) && !isCovered(cells[index]);
    const start = origin[1] * columns + origin[0];
    // One click may open a million cells, for which a `Map` is too slow.
    const [found, queue] = [new Int32Array(cells.length).fill(-1), new Int32Array(cells.length)];
    let length = 1;
    [found[start], queue[0]] = [0, start];
    for (let next = 0; next < length; next++) {
        const index = queue[next];
        if (index !== start && cells[index] !== ".") continue;
        const column = index % columns;
        const row = (index - column) / columns;
        for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, rows - 1); y++) {
            for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, columns - 1); x++) {
                const other = y * columns + x;
                if (found[other] >= 0 || !isOpened(other)) continue;
                found[other] = found[index] + 1;
                queue[length++] = other;
            }
        }
    }
    if (!isOpened(start)) found[start] = -1;
    return { count: length - Number(!isOpened(start)), waveOf: (index) => (found[index] < 0 ? undefined : found[index]) };
}
