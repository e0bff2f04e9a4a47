// The ants on offer with their costs, those that are missing, and the shovel.

import { button, html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { image, thing } from "./art.js";

/** @import { Shell } from "../../host/web/contract.js" */
/** @import { Art } from "./art.js" */
/** @import { Action, Offer, View } from "./types.js" */

const HABITS = new Map([
    ["harvester", tr("Brings 1 food a turn.")],
    ["thrower", tr("Throws a leaf at the nearest bee, up to 3 places ahead.")],
    ["wall", tr("Only stands in the way.")],
    ["hungry", tr("Eats a bee in its place, and then digests for 3 turns.")],
    ["fire", tr("When it dies, it burns every bee in its place.")],
    ["scuba", tr("A thrower that can stand in water.")],
    ["ninja", tr("Blocks no bee, and cuts all that fly past.")],
    ["bodyguard", tr("Shares a place with another ant, and takes its stings.")],
    ["queen", tr("Throws, swims, and doubles her neighbours' damage. No bee may reach her.")],
    ["short", tr("A thrower for bees that are near.")],
    ["long", tr("A thrower for bees that are far.")],
    ["slow", tr("Slows the bee that it hits for 3 turns.")],
    ["stun", tr("The bee that it hits loses one action.")],
]);

export class Palette {
    element = html("div", { class: "ants-palette", role: "group", "aria-label": tr("Ants") });
    /** @type {Offer[]} */
    #offers = [];
    /** @type {HTMLElement[]} One for each offer, and then the shovel. */
    #cards = [];
    /** @type {string | null | undefined} An ant's name, or null for the shovel. */
    #name;
    #shown = "";

    /**
     * @param {Shell<Action>} shell
     * @param {Art} art
     * @param {(hint: string) => void} say Is told about each card that is pressed.
     */
    constructor(shell, art, say) {
        this.shell = shell;
        this.art = art;
        this.say = say;
    }

    /** The chosen ant, or null for the shovel. */
    get chosen() {
        return this.#offers[this.#index] ?? null;
    }

    /** A save may take the chosen ant away. */
    get #index() {
        if (this.#name === null) return this.#offers.length;
        return Math.max(
            0,
            this.#offers.findIndex(({ kind }) => kind.name === this.#name),
        );
    }

    get hint() {
        if (!this.chosen) return tr("Shovel: removes the outer ant of a place, and gives no food back.");
        const { kind, cost, armor, damage } = this.chosen;
        const habit = HABITS.get(kind.name) ?? tr("An ant of your own.");
        return tr("{ant}: costs {cost}, armor {armor}, damage {damage}. {habit}", { ant: kind.name, cost, armor, damage, habit });
    }

    /** @param {number} index */
    choose(index) {
        if (index >= this.#cards.length) return;
        this.#name = this.#offers[index]?.kind.name ?? null;
        this.#mark();
        this.say(this.hint);
    }

    /** @param {number} by */
    turn(by) {
        this.choose((this.#index + by + this.#cards.length) % this.#cards.length);
    }

    /** @param {View} view */
    draw({ palette, missing, food }) {
        this.#offers = palette;
        const key = JSON.stringify([palette, missing, palette.map(({ kind }) => this.art.ant(kind))]);
        if (key !== this.#shown) {
            this.#shown = key;
            this.#cards = palette.map((offer, index) => this.#card(offer, index));
            const shovel = card(thing("shovel"), tr("remove"), () => this.choose(this.#offers.length));
            this.#cards.push(shovel);
            const handedOut = missing.filter(([, step]) => this.shell.steps().some(({ name }) => name === step));
            this.element.replaceChildren(...this.#cards, ...handedOut.map(([name, step]) => this.#gap(name, step)));
        }
        for (const [index, { kind, cost }] of palette.entries()) {
            this.#cards[index].classList.toggle("is-dear", cost > food);
            const offer = { ant: kind.name, cost };
            const label = cost > food ? tr("{ant}, costs {cost}, too dear", offer) : tr("{ant}, costs {cost}", offer);
            this.#cards[index].setAttribute("aria-label", label);
        }
        this.#mark();
    }

    #mark() {
        for (const [index, one] of this.#cards.entries()) one.setAttribute("aria-pressed", `${index === this.#index}`);
    }

    /**
     * @param {Offer} offer
     * @param {number} index
     */
    #card({ kind, cost }, index) {
        const made = card(this.art.ant(kind), kind.name, () => this.choose(index));
        made.append(html("span", { class: "ants-cost" }, image(thing("food")), `${cost}`));
        if (index < 10) made.append(html("span", { class: "ants-key" }, `${(index + 1) % 10}`));
        return made;
    }

    /**
     * @param {string} name
     * @param {string} step
     */
    #gap(name, step) {
        const why = () => {
            const reason = this.shell.whyMissing(step) ?? tr("The step {step} gives no ant of this name.", { step });
            return tr("The {ant} ant is missing. {reason}", { ant: name, reason });
        };
        const made = card(this.art.ant({ name, symbol: "" }), name, () => this.say(why()));
        made.classList.add("is-missing");
        made.append(html("span", { class: "ants-cost" }, tr("why?")));
        made.setAttribute("aria-label", tr("Why is the {ant} ant missing?", { ant: name }));
        return made;
    }
}

/**
 * @param {string} picture
 * @param {string} name
 * @param {() => void} run
 */
function card(picture, name, run) {
    const made = button(image(picture), run, { class: "ants-card", title: name });
    made.append(html("span", { class: "ants-name" }, name));
    return made;
}
