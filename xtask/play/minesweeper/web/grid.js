// The minefield. A large one has elements only for the cells that are in sight.

/** @import { View } from "./game.js" */
/** @typedef {[number, number]} Cell A column and a row. */

import { html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { cellName, dress } from "./cell.js";

const SIDES = { least: 22, most: 52 };
/** The page's height that is not the grid's. */
const AROUND = 230;
/** Cells are added so many rows or columns at a time. */
const BLOCK = 16;

export class Grid {
    /** @type {Cell} */
    cursor = [0, 0];
    element = html("div", { class: "minefield", role: "grid", "aria-label": tr("Minefield"), tabindex: 0 });
    #sheet = html("div", { class: "sheet", role: "rowgroup" });
    #ring = html("div", { class: "ring", "aria-hidden": "true" });
    /** @type {Map<number, HTMLElement>} */
    #cells = new Map();
    #window = "";
    #side = SIDES.most;
    /** @type {View} */
    #view;

    /** @param {View} view */
    constructor(view) {
        this.#view = view;
        this.element.append(this.#sheet);
        this.element.addEventListener("scroll", () => this.#fill());
        addEventListener("resize", () => this.#fit());
    }

    /**
     * @param {View} view
     * @param {(index: number) => number | undefined} delay After how many milliseconds a cell loses its cover.
     */
    draw(view, delay) {
        const isNewShape = !this.#window || view.columns !== this.#view.columns || view.rows !== this.#view.rows;
        this.#view = view;
        if (isNewShape) {
            this.#fit();
            return this.moveTo([view.columns >> 1, view.rows >> 1], true);
        }
        for (const [index, cell] of this.#cells) {
            if (cell.dataset.symbol === view.cells[index]) continue;
            this.#dress(cell, index);
            const wait = delay(index);
            if (wait === undefined) continue;
            cell.style.setProperty("--wait", `${wait}ms`);
            cell.classList.add("is-opening");
        }
    }

    /** @param {Cell} cell */
    symbolAt([column, row]) {
        return this.#view.cells[row * this.#view.columns + column];
    }

    /**
     * @param {EventTarget | null} target
     * @returns {Cell | null}
     */
    cellOf(target) {
        const index = target instanceof HTMLElement ? target.dataset.index : undefined;
        return index ? [Number(index) % this.#view.columns, Math.floor(Number(index) / this.#view.columns)] : null;
    }

    /**
     * @param {Cell} cell
     * @param {boolean} [centres]
     */
    moveTo([x, y], centres = false) {
        const within = (/** @type {number} */ value, /** @type {number} */ least, /** @type {number} */ most) =>
            Math.max(least, Math.min(value, most));
        const [column, row] = [within(x, 0, this.#view.columns - 1), within(y, 0, this.#view.rows - 1)];
        this.cursor = [column, row];
        const { element: box } = this;
        const [left, top] = [column * this.#side, row * this.#side];
        box.scrollLeft = centres ? left - box.clientWidth / 2 : within(box.scrollLeft, left + this.#side - box.clientWidth, left);
        box.scrollTop = centres ? top - box.clientHeight / 2 : within(box.scrollTop, top + this.#side - box.clientHeight, top);
        this.#fill();
        place(this.#ring, column, row);
        box.setAttribute("aria-activedescendant", `cell-${column}-${row}`);
    }

    #fit() {
        const { columns, rows } = this.#view;
        const width = (this.element.parentElement?.clientWidth ?? innerWidth) - 12;
        const fitting = Math.floor(Math.min(width / columns, (innerHeight - AROUND) / rows));
        this.#side = Math.max(SIDES.least, Math.min(fitting, SIDES.most));
        for (const [name, value] of Object.entries({ side: `${this.#side}px`, columns, rows })) {
            this.element.style.setProperty(`--${name}`, `${value}`);
        }
        this.element.setAttribute("aria-colcount", `${columns}`);
        this.element.setAttribute("aria-rowcount", `${rows}`);
        this.#fill();
    }

    #fill() {
        const { element: box } = this;
        const { columns, rows } = this.#view;
        const span = (/** @type {number} */ start, /** @type {number} */ length, /** @type {number} */ count) => {
            const block = BLOCK * this.#side;
            if (count <= 2 * BLOCK) return [0, count];
            return [Math.max(Math.floor(start / block) * BLOCK, 0), Math.min(Math.ceil((start + length) / block) * BLOCK, count)];
        };
        const [left, right] = span(box.scrollLeft, box.clientWidth, columns);
        const [top, bottom] = span(box.scrollTop, box.clientHeight, rows);
        const window = [columns, rows, left, right, top, bottom].join();
        if (window === this.#window) return;
        this.#window = window;
        this.#cells.clear();
        const lines = [];
        for (let row = top; row < bottom; row++) {
            const line = html("div", { class: "line", role: "row", "aria-rowindex": row + 1 });
            place(line, left, row);
            for (let column = left; column < right; column++) {
                const index = row * columns + column;
                const cell = html("div", { role: "gridcell", id: `cell-${column}-${row}`, "aria-colindex": column + 1, "data-index": index });
                this.#dress(cell, index);
                this.#cells.set(index, cell);
                line.append(cell);
            }
            lines.push(line);
        }
        this.#sheet.replaceChildren(...lines, this.#ring);
    }

    /**
     * @param {HTMLElement} cell
     * @param {number} index
     */
    #dress(cell, index) {
        const { cells, columns } = this.#view;
        dress(cell, cells[index], index % columns, Math.floor(index / columns));
        cell.setAttribute("aria-label", cellName(cells[index]));
    }
}

/**
 * @param {HTMLElement} element
 * @param {number} column
 * @param {number} row
 */
function place(element, column, row) {
    element.style.left = `calc(${column} * var(--side))`;
    element.style.top = `calc(${row} * var(--side))`;
}
