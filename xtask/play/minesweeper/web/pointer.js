// The mouse and the finger.

/** @import { Cell, Grid } from "./grid.js" */

const LONG_PRESS_MS = 400;

/**
 * A click or a tap reveals. A right click or a long press flags.
 *
 * @param {Grid} grid
 * @param {(move: "reveal" | "flag", cell: Cell) => void} play
 */
export function listenToPointers(grid, play) {
    const { element } = grid;
    let timer = 0;
    let wasLong = false;
    let isMouse = true;
    const playAt = (/** @type {"reveal" | "flag"} */ move, /** @type {Event} */ { target }) => {
        const cell = grid.cellOf(target);
        if (cell) play(move, cell);
    };
    element.addEventListener("pointerdown", (event) => {
        clearTimeout(timer);
        wasLong = false;
        isMouse = event.pointerType === "mouse";
        if (isMouse || !event.isPrimary) return;
        timer = window.setTimeout(() => {
            wasLong = true;
            playAt("flag", event);
        }, LONG_PRESS_MS);
    });
    // A finger that starts to scroll is cancelled.
    for (const name of ["pointerup", "pointercancel"]) element.addEventListener(name, () => clearTimeout(timer));
    element.addEventListener("click", (event) => {
        // On macOS, Ctrl and a click is a right click, and Safari sends both.
        if (!wasLong && !event.ctrlKey) playAt("reveal", event);
    });
    element.addEventListener("contextmenu", (event) => {
        event.preventDefault();
        // Android also sends this for a long press.
        if (isMouse) playAt("flag", event);
    });
}
