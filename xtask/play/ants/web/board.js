// The colony as it stands: the scenery, the places with their ants, and the bees above them.

import { html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { beeFigure, image, thing } from "./art.js";

/** @import { Art } from "./art.js" */
/** @import { Ant, At, Bee, Place } from "./types.js" */

/** The height of a tunnel with the earth under it. Lengths are in em, and a place is 1 em wide. */
const ROW = 1.2;
/** More bees than this keep their wings still, or a machine with no graphics card would stutter. */
const MOST_LIVELY = 8;

/** @type {(ems: number) => string} Between two pixels, a bee would be blurred. */
const whole = CSS.supports("top", "round(1em, 1px)") ? (ems) => `round(${ems}em, 1px)` : (ems) => `${ems}em`;

/**
 * Puts an element of the air over a place, `right` and `down` from that place's corner.
 *
 * @param {HTMLElement} element
 * @param {At} at
 */
export function locate(element, [tunnel, place], right = 0, down = 0) {
    element.style.translate = [place + right, tunnel * ROW + down].map(whole).join(" ");
    return element;
}

export class Board {
    /** @type {HTMLElement[]} Tunnel by tunnel. */
    cells = [];
    /** @type {Map<string, HTMLElement>} By the bee's id. */
    bees = new Map();
    sky = html("div", { class: "ants-surface" });
    /** Holds all that flies. */
    air = html("div", { class: "ants-air", "aria-hidden": "true" });
    /** @type {WeakMap<Element, string>} What each element shows, so that only changes are drawn. */
    #shown = new WeakMap();
    #invaders = html("div");

    /**
     * @param {Art} art
     * @param {{ tunnels: number, length: number }} shape
     * @param {"button" | "div"} tag What a place is.
     */
    constructor(art, { tunnels, length }, tag) {
        this.art = art;
        this.tunnels = tunnels;
        this.length = length;
        const numbers = (/** @type {number} */ count) => [...Array(count).keys()];
        const rows = numbers(tunnels).map((tunnel) => {
            const cells = numbers(length).map(() =>
                html(tag, { class: "ants-place", ...(tag === "div" ? { role: "img" } : { tabindex: -1 }) }),
            );
            this.cells.push(...cells);
            return html("div", { class: "ants-tunnel" }, html("small", { "aria-hidden": "true" }, `${tunnel}`), ...cells);
        });
        const ruler = numbers(length).map((place) => html("span", {}, html("small", {}, `${place}`)));
        const scenery = ["cloud", "cloud", "flowers", "mushroom", "flowers"].map((name) => image(thing(name)));
        this.sky.append(...scenery);
        this.air.append(this.#invaders);
        const colony = html(
            "div",
            { class: "ants-colony" },
            this.sky,
            html(
                "div",
                { class: "ants-earth" },
                html("div", { class: "ants-nest" }, image(thing("mound"), "ants-mound"), image(thing("nest"))),
                html(
                    "div",
                    { class: "ants-tunnels" },
                    html("div", { class: "ants-ruler", "aria-hidden": "true" }, ...ruler),
                    ...rows,
                    this.air,
                ),
                html("div", { class: "ants-shaft" }, image(thing("hive"))),
            ),
        );
        this.element = html("div", { class: "ants-world", role: "group", "aria-label": tr("The colony") }, colony);
        const style = this.element.style;
        style.setProperty("--tunnels", `${tunnels}`);
        style.setProperty("--length", `${length}`);
        for (const tile of ["turf", "soil", "waves", "heart"]) style.setProperty(`--${tile}`, `url("${thing(tile)}")`);
    }

    /** @param {At} at */
    indexOf([tunnel, place]) {
        return tunnel * this.length + place;
    }

    /**
     * @param {number} index
     * @returns {At}
     */
    at(index) {
        return [Math.floor(index / this.length), index % this.length];
    }

    /**
     * @param {Place[]} places
     * @param {{ name: string, at: At }[]} invaders The bees that have reached the queen.
     */
    draw(places, invaders) {
        const gone = new Map(this.bees);
        for (const [index, place] of places.entries()) {
            this.#drawPlace(this.cells[index], place);
            for (const [rank, bee] of place.bees.entries()) {
                gone.delete(bee.id);
                const element = this.bees.get(bee.id) ?? this.air.appendChild(html("div", { class: "ants-bee" }));
                this.bees.set(bee.id, element);
                this.#drawBee(element, bee);
                element.classList.toggle("is-in-crowd", place.bees.length > 2);
                locate(element, this.at(index), ...spotInCrowd(rank, place.bees.length));
            }
        }
        for (const [id, element] of gone) {
            element.remove();
            this.bees.delete(id);
        }
        this.element.classList.toggle("is-lively", this.bees.size <= MOST_LIVELY);
        this.#update(this.#invaders, invaders, () =>
            invaders.map(({ name, at }, rank) => {
                const bee = html("div", { class: "ants-bee ants-invader" }, beeFigure(this.art, { name, symbol: "" }));
                return locate(bee, at, -0.62, 0.2 + (rank % 3) * 0.12);
            }),
        );
    }

    /**
     * @param {HTMLElement} element
     * @param {Bee} bee
     */
    #drawBee(element, bee) {
        element.classList.toggle("is-held", bee.is_slowed || bee.is_stunned);
        this.#update(element, [bee, this.art.bee(bee.kind)], () => [
            beeFigure(this.art, bee.kind),
            bee.is_slowed && image(thing("snail"), "ants-slowed"),
            bee.is_stunned && image(thing("stars"), "ants-stunned"),
            html("small", { class: "ants-armor" }, `${bee.armor}`),
        ]);
    }

    /**
     * @param {HTMLElement} cell
     * @param {Place} place
     */
    #drawPlace(cell, { fill, is_blue, ant, picture, bees, described }) {
        if (cell.getAttribute("aria-label") !== described) cell.setAttribute("aria-label", described);
        cell.classList.toggle("is-blue", is_blue);
        const crowd = bees.length > 3 ? `×${bees.length}` : null;
        const images = ant && [ant, ant.inner ?? ant].map(({ kind }) => this.art.ant(kind));
        // The usual dry floor is drawn as earth. Any other sign shows, so that a wrong one can be seen.
        const signs = fill === "_" && !is_blue ? "" : fill.repeat(5);
        this.#update(cell, [signs, ant, picture, crowd, images], () => [
            ant && this.#antFigure(ant),
            html("span", { class: "ants-floor" }, html("small", {}, signs)),
            ant && html("small", { class: "ants-health" }, `${ant.armor}`),
            ant?.inner && picture ? html("small", { class: "ants-sign" }, picture) : null,
            crowd !== null && html("small", { class: "ants-crowd" }, crowd),
        ]);
    }

    /** @param {Ant} ant */
    #antFigure(ant) {
        const { inner } = ant;
        const isBoosted = (inner ?? ant).is_boosted;
        return html(
            "span",
            { class: `ants-ant${inner ? " is-guard" : ""}${isBoosted ? " is-boosted" : ""}` },
            inner && html("span", { class: "ants-dome" }),
            inner && image(this.art.ant(inner.kind), "ants-inner"),
            image(this.art.ant(ant.kind), "ants-outer"),
            isBoosted && html("small", { class: "ants-boost" }, "×2"),
        );
    }

    /**
     * @param {Element} element
     * @param {unknown} data All that `children` depends on.
     * @param {() => (Node | null | false)[]} children
     */
    #update(element, data, children) {
        const key = JSON.stringify(data);
        if (this.#shown.get(element) === key) return;
        this.#shown.set(element, key);
        element.replaceChildren(...children().flatMap((child) => child || []));
    }
}

/**
 * Where one of `count` bees hovers in its place. A crowd is spread like the seeds of a sunflower.
 *
 * @param {number} rank
 * @param {number} count
 * @returns {[number, number]}
 */
function spotInCrowd(rank, count) {
    if (count === 1) return [0.5, 0.12];
    if (count === 2) return [0.56 - rank * 0.08, rank * 0.42 - 0.04];
    const [radius, angle] = [Math.sqrt((rank + 0.6) / count), rank * 2.4];
    return [0.5 + 0.24 * radius * Math.cos(angle), 0.24 + 0.33 * radius * Math.sin(angle)];
}
