// A row for each population, with a plot of its own: lines that cross cannot be told apart without
// colour, and a few wolves would not show on the scale of the grass.

import { setText } from "../../host/web/clock.js";
import { button, html, svg } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { colourOf, drawingOf, sheet } from "./art.js";

/** @import { Shell } from "../../host/web/contract.js" */
/** @import { Action, Population, Species, View } from "./types.js" */

const PLOT_HEIGHT = 100;

export class Populations {
    element = html("div", { class: "field-populations" });
    /** @type {Species[]} */
    #species = [];
    /** @type {ReturnType<typeof makeRow>[]} The grass, and then each species. */
    #rows = [];
    /** @type {HTMLElement[]} */
    #choices = [];
    #name = "";
    #shown = "";

    /** @param {Shell<Action>} shell */
    constructor(shell) {
        this.shell = shell;
    }

    /** @returns {Species | undefined} What a click on the field adds. */
    get inHand() {
        return this.#species.find(({ name }) => name === this.#name) ?? this.#species[0];
    }

    /** @param {number} index */
    release(index) {
        if (index >= this.#species.length) return;
        this.#take(index);
        this.shell.send({ do: "release", species: this.#name });
    }

    /** @param {View} view */
    draw(view) {
        this.#species = view.species;
        const pictures = view.species.map((look) => this.shell.picture(look.name) ?? drawingOf(look, false));
        const missing = view.missing.map(([label, step]) => [tr("Missing: {species}.", { species: label }), this.shell.whyMissing(step)]);
        const key = JSON.stringify([view.species.map(({ name }) => name), pictures, missing]);
        if (key !== this.#shown) {
            this.#shown = key;
            this.#choices = view.species.map(({ name }, index) =>
                button(html("img", { src: pictures[index], alt: "" }), () => this.#take(index), {
                    title: tr("A click on the field adds one {species}", { species: name }),
                    "aria-label": tr("Add {species} by click", { species: name }),
                }),
            );
            const animals = view.species.map((look, index) => {
                const release = button(tr("Let in"), () => this.release(index), {
                    "aria-label": tr("Let in a herd: {species}", { species: look.name }),
                });
                return makeRow(look.name, colourOf(look), this.#choices[index], release);
            });
            this.#rows = [makeRow(tr("grass"), "#62bd47", html("img", { src: sheet.image("-grass"), alt: "" }), null), ...animals];
            const gaps = missing.map(([what, why]) => html("p", { class: "faint" }, html("b", {}, what), " ", why));
            this.element.replaceChildren(...this.#rows.map(({ element }) => element), ...gaps);
            this.#mark();
        }
        this.#rows[0].draw(view.grass, view.span, tr("none now"));
        for (const [index, { population, is_starter }] of view.species.entries()) {
            this.#rows[index + 1].draw(population, view.span, is_starter ? tr("none left") : tr("not let in"));
        }
    }

    /** @param {number} index */
    #take(index) {
        this.#name = this.#species[index].name;
        this.#mark();
    }

    #mark() {
        for (const [index, choice] of this.#choices.entries()) {
            choice.setAttribute("aria-pressed", `${this.#species[index] === this.inHand}`);
        }
    }
}

/**
 * @param {string} name
 * @param {string} colour
 * @param {HTMLElement} picture
 * @param {HTMLElement | null} release
 */
function makeRow(name, colour, picture, release) {
    const [count, note, top] = [html("span", { class: "figure" }), html("small", { class: "faint" }), html("small")];
    const [area, line] = [svg("path", { fill: colour }), svg("path", { class: "field-line" })];
    const plot = svg("svg", { preserveAspectRatio: "none" }, area, line);
    const frame = html("div", { class: "field-plot", "aria-hidden": "true" }, plot, top);
    const words = html("div", {}, html("span", {}, html("b", {}, name), " ", count), note);
    return {
        element: html("div", { class: "field-row", role: "group", "aria-label": name }, picture, words, frame, release),

        /**
         * @param {Population} population
         * @param {number} span
         * @param {string} absence What to say if there have been none all along the plot.
         */
        draw({ author, counts }, span, absence) {
            const most = Math.max(...counts);
            setText(count, `${counts.at(-1)}`);
            setText(note, most > 0 ? author : `${author}, ${absence}`);
            frame.hidden = most === 0;
            if (most === 0) return;
            const points = counts.map((value, step) => `${step} ${(PLOT_HEIGHT * (1 - (0.92 * value) / most)).toFixed(1)}`);
            plot.setAttribute("viewBox", `0 0 ${span - 1} ${PLOT_HEIGHT}`);
            line.setAttribute("d", `M${points.join("L")}`);
            area.setAttribute("d", `M0 ${PLOT_HEIGHT}L${points.join("L")}V${PLOT_HEIGHT}z`);
            setText(top, tr("top {count}", { count: most }));
        },
    };
}
