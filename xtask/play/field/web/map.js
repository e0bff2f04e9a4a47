// Draws the field on a canvas: with pictures if the cells are large enough, and else with dots. When
// it is zoomed, only the part in sight is drawn.

import { html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { colourOf, drawingOf, penOf, sheet, stamp } from "./art.js";

/** @import { Look, View } from "./types.js" */

/** In `cells`, grass adds 1 to this. An animal adds 4 times its species' rank, and 2 if it is weak. */
const BARE = "0".charCodeAt(0);
/** Bare ground and grass as dots. Both are darker than a grazer and lighter than a hunter. */
const DOTS = ["#a9c274", "#5fa845"];
/** The least side of a cell that has pictures, in the screen's own pixels. A finer screen needs more. */
const LEAST_FOR_PICTURES = devicePixelRatio > 1 ? 9 : 6;
/** In CSS pixels. */
const LARGEST_CELL = 72;
/** An animal is this many cells wide, since at one it would be too small to know. */
const ANIMAL_SIZE = 2.3;
/** In CSS pixels. From this size on, an animal grows only to fill its cell. */
const LARGE_ANIMAL = 40;
/** @type {Look} A species that is in no list. */
const STRAY = { name: "", letter: "?", colour: "plain", level: 1 };

export class FieldMap {
    #canvas = html("canvas");
    #marker = html("div", { class: "field-cursor" });
    #whole = html("div", { class: "field-whole" }, this.#canvas, this.#marker);
    element = html("div", { class: "field-map", tabindex: 0, role: "application" }, this.#whole);
    /** The cell that the keys act on. */
    cursor = { x: 0, y: 0 };
    #zoom = 1;
    /** The side of a cell, in CSS pixels. */
    #cell = 1;
    #room = { width: 0, height: 0 };
    /** @type {View | undefined} */
    #view;
    /** @type {Map<string, HTMLCanvasElement | null>} Null while one is being made. */
    #stamps = new Map();
    #dots = html("canvas");
    #isDue = false;

    /** @param {(name: string) => string | null} ownPicture */
    constructor(ownPicture) {
        this.ownPicture = ownPicture;
        this.element.addEventListener("scroll", () => this.#paintSoon());
        new ResizeObserver(() => this.#fit()).observe(this.element);
    }

    /** @param {View} view */
    draw(view) {
        const isFirst = !this.#view;
        this.#view = view;
        if (isFirst) {
            this.cursor = { x: view.width >> 1, y: view.height >> 1 };
            this.element.setAttribute(
                "aria-label",
                tr("The field, {width} by {height} cells. Arrows choose a cell, and Enter adds an animal.", {
                    width: view.width,
                    height: view.height,
                }),
            );
            this.#fit();
        }
        this.#paintSoon();
    }

    /** @param {MouseEvent} event */
    pointAt({ clientX, clientY }) {
        const { left, top } = this.#whole.getBoundingClientRect();
        this.#moveTo(Math.floor((clientX - left) / this.#cell), Math.floor((clientY - top) / this.#cell));
    }

    /**
     * @param {number} right
     * @param {number} down
     */
    walk(right, down) {
        this.#moveTo(this.cursor.x + right, this.cursor.y + down);
        this.element.focus();
        this.#marker.scrollIntoView({ block: "nearest", inline: "nearest" });
    }

    /**
     * Zooms around the cursor.
     *
     * @param {number} factor
     */
    zoom(factor) {
        if (factor > 1 && this.#cell * factor > LARGEST_CELL) return;
        this.#zoom = Math.max(1, this.#zoom * factor);
        this.#fit();
        const { x, y } = this.cursor;
        this.element.scrollTo((x + 0.5) * this.#cell - this.#room.width / 2, (y + 0.5) * this.#cell - this.#room.height / 2);
    }

    /** The cell under the cursor, in words. */
    describe() {
        if (!this.#view) return "";
        const { x, y } = this.cursor;
        const code = this.#view.cells.charCodeAt(y * this.#view.width + x) - BARE;
        const contents = [code & 1 ? tr("grass") : tr("bare")];
        if (code >= 4) {
            const species = lookOf(this.#view, code).name;
            contents.push(code & 2 ? tr("weak {species}", { species }) : species);
        }
        return tr("({x}, {y}): {contents}", { x, y, contents: contents.join(", ") });
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    #moveTo(x, y) {
        if (!this.#view) return;
        const within = (/** @type {number} */ value, /** @type {number} */ count) => Math.min(Math.max(value, 0), count - 1);
        this.cursor = { x: within(x, this.#view.width), y: within(y, this.#view.height) };
        const [left, top, side] = [this.cursor.x, this.cursor.y, 1].map((cells) => `${cells * this.#cell}px`);
        Object.assign(this.#marker.style, { left, top, width: side, height: side });
    }

    #fit() {
        const { element } = this;
        if (!this.#view || element.clientWidth === 0) return;
        element.classList.toggle("is-zoomed", this.#zoom > 1);
        const { width, height } = this.#view;
        this.#cell = Math.min(element.offsetWidth / width, element.offsetHeight / height) * this.#zoom;
        Object.assign(this.#whole.style, { width: `${width * this.#cell}px`, height: `${height * this.#cell}px` });
        this.#room = {
            width: Math.min(element.clientWidth, width * this.#cell),
            height: Math.min(element.clientHeight, height * this.#cell),
        };
        Object.assign(this.#canvas.style, { width: `${this.#room.width}px`, height: `${this.#room.height}px` });
        this.#canvas.width = Math.max(1, Math.round(this.#room.width * devicePixelRatio));
        this.#canvas.height = Math.max(1, Math.round(this.#room.height * devicePixelRatio));
        this.#stamps.clear();
        this.#moveTo(this.cursor.x, this.cursor.y);
        this.#paintSoon();
    }

    /** Views may come faster than the screen can show them. */
    #paintSoon() {
        if (this.#isDue) return;
        this.#isDue = true;
        requestAnimationFrame(() => {
            this.#isDue = false;
            if (this.#view) this.#paint(this.#view);
        });
    }

    /** @param {View} view */
    #paint(view) {
        const pen = penOf(this.#canvas);
        const cell = this.#cell * devicePixelRatio;
        const [left, top] = [this.element.scrollLeft, this.element.scrollTop].map((offset) =>
            Math.round(offset * devicePixelRatio),
        );
        if (cell < LEAST_FOR_PICTURES) {
            this.#paintDots(view);
            // Without smoothing, dots that are smaller than a pixel would be dropped.
            pen.imageSmoothingEnabled = cell < 1;
            pen.drawImage(this.#dots, -left, -top, view.width * cell, view.height * cell);
            return;
        }
        // The ground is the page's, and shows through.
        pen.clearRect(0, 0, this.#canvas.width, this.#canvas.height);

        const inSight = (/** @type {number} */ start, /** @type {number} */ length, /** @type {number} */ count) => [
            Math.max(0, Math.floor(start / cell) - 1),
            Math.min(count, Math.ceil((start + length) / cell) + 1),
        ];
        const [[x0, x1], [y0, y1]] = [
            inSight(left, this.#canvas.width, view.width),
            inSight(top, this.#canvas.height, view.height),
        ];
        /**
         * Where a picture starts, along one axis. At the field's edge it is moved in, to stay whole.
         *
         * @type {(index: number, count: number, size: number) => number}
         */
        const start = (index, count, size) => Math.round(Math.max(0, Math.min((index + 0.5) * cell - size / 2, count * cell - size)));
        /** @param {(code: number) => HTMLCanvasElement | null | undefined} stampOf */
        const layer = (stampOf) => {
            for (let y = y0; y < y1; y++) {
                for (let x = x0; x < x1; x++) {
                    const picture = stampOf(view.cells.charCodeAt(y * view.width + x) - BARE);
                    if (!picture) continue;
                    pen.drawImage(picture, start(x, view.width, picture.width) - left, start(y, view.height, picture.height) - top);
                }
            }
        };
        const tuft = this.#stamp(sheet.image("-grass"), cell * 1.3, false);
        layer((code) => (code & 1 ? tuft : null));
        const size = Math.max(cell, Math.min(cell * ANIMAL_SIZE, LARGE_ANIMAL * devicePixelRatio));
        const animals = [...view.species, STRAY].flatMap((look) =>
            [false, true].map((isWeak) => this.#stamp(drawingOf(look, isWeak), size, isWeak, this.ownPicture(look.name))),
        );
        // Pictures overlap, and a flock would hide the few hunters in it.
        for (const hunts of [false, true]) {
            layer((code) => (code >= 4 && lookOf(view, code).level > 1 === hunts ? animals[(code >> 1) - 2] : null));
        }
    }

    /**
     * One pixel for each cell. Grazers are light and hunters dark, so that they differ without
     * colour. A weak animal is fainter.
     *
     * @param {View} view
     */
    #paintDots(view) {
        const grounds = DOTS.map(rgb);
        const colours = [...grounds, ...grounds];
        for (const look of [...view.species, STRAY]) {
            const own =
                look.level > 1 ? mix(rgb(colourOf(look)), [0, 0, 0], 0.62) : mix(rgb(colourOf(look)), [255, 255, 255], 0.5);
            const weak = mix(own, grounds[0], 0.3);
            colours.push(own, own, weak, weak);
        }
        const palette = new Uint32Array(new Uint8Array(colours.flatMap((colour) => [...colour, 255])).buffer);
        const image = new ImageData(view.width, view.height);
        const pixels = new Uint32Array(image.data.buffer);
        for (let index = 0; index < pixels.length; index++) pixels[index] = palette[view.cells.charCodeAt(index) - BARE];
        penOf(Object.assign(this.#dots, { width: view.width, height: view.height })).putImageData(image, 0, 0);
    }

    /**
     * @param {string} drawing
     * @param {number} size
     * @param {boolean} isWeak
     * @param {string | null} own
     */
    #stamp(drawing, size, isWeak, own = null) {
        const key = `${drawing} ${own} ${size} ${isWeak}`;
        if (!this.#stamps.has(key)) {
            this.#stamps.set(key, null);
            stamp(own ?? drawing, Math.round(size), isWeak, drawing).then((made) => {
                this.#stamps.set(key, made);
                this.#paintSoon();
            });
        }
        return this.#stamps.get(key);
    }
}

/**
 * @param {View} view
 * @param {number} code
 */
function lookOf(view, code) {
    return view.species[(code >> 2) - 1] ?? STRAY;
}

/** @param {string} colour as `#rrggbb` */
function rgb(colour) {
    return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

/**
 * @param {number[]} colour
 * @param {number[]} other
 * @param {number} part of `other`
 */
function mix(colour, other, part) {
    return colour.map((value, index) => Math.round(value + (other[index] - value) * part));
}
