// Shows what happened in a turn, in its order: the ants throw, and then the bees fly or sting.

import { html } from "../../host/web/dom.js";
import { image, thing } from "./art.js";
import { locate } from "./board.js";

/** @import { Board } from "./board.js" */
/** @import { At, Shot, View } from "./types.js" */

/** When shots land and when stings do, as parts of a turn's show. Bees glide after the first. */
const LANDING = 0.38;
const STING = 0.7;
/** What these ants throw in place of a leaf. */
const MISSILES = new Map([
    ["slow", "syrup"],
    ["stun", "bolt"],
]);

/**
 * Draws `after`, which is one turn later than the `before` that the board shows.
 *
 * @param {Board} board
 * @param {View} before
 * @param {View} after
 */
export function playTurn(board, before, after) {
    const length = Math.min(1200, 920 / after.paces[after.pace]);
    const stage = new Stage(board, length);
    const old = new Map([...board.bees].map(([id, element]) => [id, { element, spot: element.style.translate }]));
    board.draw(after.places, invaders(after));

    for (const [id, element] of board.bees) stage.glide(element, old.get(id)?.spot);
    for (const shot of after.shots) stage.fly(missile(board, before, shot), shot);
    const living = new Map(after.places.flatMap(({ bees }) => bees.map((bee) => [bee.id, bee])));
    const through = invaders(after).map(({ at }) => board.indexOf(at));
    for (const [index, { bees }] of before.places.entries()) {
        const events = after.events.filter(({ at }) => board.indexOf(at) === index);
        const time = events.some(({ what }) => what === "ant_died") ? STING : LANDING;
        for (const bee of bees) {
            const [drawn, now] = [old.get(bee.id), living.get(bee.id)];
            if (!drawn) continue;
            if (now) {
                if (now.armor < bee.armor) stage.float(`−${bee.armor - now.armor}`, drawn.spot, time);
                const stays = after.places[index].bees.includes(now);
                if (stays && !now.is_stunned && events.some(({ what }) => what === "stung")) stage.lunge(drawn.element);
            } else if (through.includes(index)) {
                through.splice(through.indexOf(index), 1);
            } else {
                stage.fall(drawn.element, time);
            }
        }
    }
    for (const { what, name, at } of after.events) {
        if (what === "stung") stage.shake(at);
        if (what !== "ant_died") continue;
        const { ant } = before.places[board.indexOf(at)];
        const kind = [ant, ant?.inner].find((one) => one?.kind.name === name)?.kind ?? { name, symbol: "" };
        const ghost = locate(image(board.art.ant(kind), "ants-ghost"), at, 0.02, 0.1);
        stage.fall(ghost, STING, name === "fire" ? "flames" : "puff");
    }
}

/**
 * For a player who wants no motion: each shot of the last turn stands still, near where it landed.
 *
 * @param {Board} board
 * @param {View} view
 */
export function stillShots(board, view) {
    board.air.querySelectorAll(".ants-shot").forEach((shot) => shot.remove());
    for (const shot of view.shots) {
        const [tunnel, place] = shot.to.map((end, axis) => end * 0.75 + shot.from[axis] * 0.25);
        board.air.append(locate(missile(board, view, shot), [tunnel, place], 0.3, 0.25));
    }
}

/** @param {View} view */
export function invaders(view) {
    return view.events.filter(({ what }) => what === "got_through");
}

/**
 * @param {Board} board
 * @param {View} view
 * @param {Shot} shot
 */
function missile(board, view, { from, symbol }) {
    const ant = view.places[board.indexOf(from)]?.ant;
    const name = MISSILES.get((ant?.inner ?? ant)?.kind.name ?? "") ?? "leaf";
    return html("div", { class: "ants-shot" }, symbol === null ? image(thing(name)) : html("small", {}, symbol));
}

class Stage {
    /**
     * @param {Board} board
     * @param {number} length of the whole show, in milliseconds
     */
    constructor(board, length) {
        this.board = board;
        this.length = length;
    }

    /**
     * Puts `element` in the air until its animation ends. `start` and `span` are parts of the show.
     *
     * @param {HTMLElement} element
     * @param {Keyframe[] | PropertyIndexedKeyframes} frames
     * @param {number} start
     * @param {number} span
     */
    #briefly(element, frames, start, span) {
        this.board.air.append(element);
        const timing = { delay: start * this.length, duration: span * this.length };
        const animation = element.animate(frames, { ...timing, fill: "both" });
        animation.onfinish = animation.oncancel = () => element.remove();
    }

    /**
     * @param {HTMLElement} element
     * @param {Shot} shot
     */
    fly(element, { from, to, symbol }) {
        const translate = [locate(element, from, 0.55, 0.3).style.translate, locate(element, to, 0.58, 0.22).style.translate];
        const arc = ["0", "-.14em", "-.19em", "-.14em", "0"];
        const transform = arc.map((rise, part) => `translateY(${rise}) rotate(${symbol === null ? part * 16 - 32 : 0}deg)`);
        this.#briefly(element, { translate, transform }, 0, LANDING);
        const thrower = this.board.cells[this.board.indexOf(from)]?.querySelector(".ants-inner, .ants-outer");
        thrower?.animate({ rotate: ["0deg", "10deg", "0deg"] }, this.length * 0.25);
    }

    /**
     * @param {string} text
     * @param {string} spot
     * @param {number} time
     */
    float(text, spot, time) {
        const label = html("div", { class: "ants-damage" }, html("small", {}, text));
        label.style.translate = spot;
        this.#briefly(label, { opacity: [0, 1, 1, 1, 0], transform: ["none", "translateY(-.3em)"] }, time, 0.6);
    }

    /**
     * Keeps an insect that is gone in sight until `time`, when it ends in a cloud.
     *
     * @param {HTMLElement} element
     * @param {number} time
     */
    fall(element, time, cloud = "puff") {
        const puff = image(thing(cloud), `ants-${cloud}`);
        puff.style.translate = element.style.translate;
        this.#briefly(element, { opacity: [1, 0], transform: ["none", "translateY(.25em) rotate(70deg)"] }, time, 0.3);
        this.#briefly(puff, { opacity: [0, 1, 1, 0], transform: ["scale(.4)", "scale(1.25)"] }, time, 0.45);
    }

    /**
     * @param {HTMLElement} bee
     * @param {string} [from] Without it, the bee comes out of the hive.
     */
    glide(bee, from) {
        if (from === bee.style.translate) return;
        const start = from ?? locate(html("div"), [0, this.board.length], -0.22, -0.9).style.translate;
        const frames = { translate: [start, bee.style.translate], opacity: [from ? 1 : 0, 1, 1, 1] };
        const timing = { delay: this.length * LANDING, duration: this.length * 0.55 };
        bee.animate(frames, { ...timing, easing: "ease-in-out", fill: "backwards" });
    }

    /** @param {HTMLElement} bee */
    lunge(bee) {
        const frames = { transform: ["none", "translate(-.2em, .12em) rotate(-20deg)", "none"] };
        bee.animate(frames, { delay: this.length * (STING - 0.15), duration: this.length * 0.3 });
    }

    /** @param {At} at */
    shake(at) {
        const ant = this.board.cells[this.board.indexOf(at)].querySelector(".ants-ant");
        const frames = { translate: ["0", "-.06em", ".04em", "-.02em", "0"] };
        ant?.animate(frames, { delay: this.length * STING, duration: this.length * 0.25 });
    }
}
