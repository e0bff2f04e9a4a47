// The page of one test: each of its moments, expected beside actual.

/** @import { Common } from "./link.js" */

import { button, html } from "./dom.js";
import { Frame } from "./frame.js";
import { bind } from "./keys.js";
import { Link, loadTrack } from "./link.js";
import { buildNotice } from "./notices.js";
import { illustrated, sentence } from "./passage.js";
import { tr, trNodes } from "./text.js";

/**
 * As `report::Film` writes it.
 *
 * @typedef {object} Shot
 * @property {string} label
 * @property {{ text: string, given: string | null } | null} rule
 * @property {string | null} expected
 * @property {string | null} actual
 * @property {string} printed
 * @property {"same" | "differs" | "unchecked" | "stops"} outcome
 *
 * @typedef {object} Film
 * @property {string} title
 * @property {string | null} failure
 * @property {string | null} explanation
 * @property {string | null} place
 * @property {Shot[]} shots
 */

const OUTCOMES = {
    same: { sign: "✓", words: tr("as expected") },
    differs: { sign: "✗", words: tr("differs") },
    unchecked: { sign: "·", words: tr("not compared") },
    stops: { sign: "✗", words: tr("the test stops here") },
};

const { title, module: boards } = await loadTrack("scene.js");
const frame = new Frame(title);
const verdict = html("section", { class: "panel verdict" });
const strip = html("div", { class: "strip", role: "group", "aria-label": tr("Moments") });
const stage = html("section", { class: "stack stage" });
const previous = button(tr("← Back"), () => go(index - 1));
const next = button(tr("Next →"), () => go(index + 1));
const toFault = button(tr("First difference"), () => go(firstFault()), { class: "primary" });
const position = html("span", { class: "faint" });
const moves = html("nav", { class: "moves" }, html("div", { class: "toolbar" }, previous, next, toFault, position), strip);
frame.main.className = "stack";
frame.main.append(verdict, moves, stage);
frame.help = [html("p", {}, tr("This is one test, moment by moment. Dashes mark what differs. It runs again each time you save."))];
bind([
    { keys: ["ArrowLeft", "ArrowRight"], does: tr("One moment back or forward"), run: (key) => go(index + (key === "ArrowLeft" ? -1 : 1)) },
    { keys: ["Home", "End"], does: tr("The first or the last moment"), run: (key) => go(key === "Home" ? 0 : film.shots.length - 1) },
    { keys: ["d"], does: tr("The first difference"), run: () => go(firstFault()) },
]);

/** @type {Film} */
let film = { title, failure: null, explanation: null, place: null, shots: [] };
let index = 0;

/** @type {Link<Common & { film?: Film }>} */
const link = new Link(
    (state) => {
        frame.setNotices(state.notices.map((notice) => buildNotice(notice, tr("Below is the last run. The next save runs it again."))));
        frame.setBuilding(state.is_building, state.notices.length > 0 ? "" : tr("✓ Ran again on your new code"));
        if (state.film && JSON.stringify(state.film) !== JSON.stringify(film)) load(state.film);
    },
    (isLost) => frame.setLost(isLost),
);
link.listen();

function firstFault() {
    return film.shots.findIndex(({ outcome }) => outcome === "differs" || outcome === "stops");
}

/** @param {Film} loaded */
function load(loaded) {
    film = loaded;
    const { failure, place, shots } = film;
    const headline = failure ? tr("✗ This test fails: {failure}", { failure }) : tr("✓ This test passes");
    verdict.replaceChildren(
        html("h2", { class: failure ? "bad" : "good", role: "status" }, headline),
        html("p", {}, html("code", {}, film.title)),
        place ? html("p", { class: "faint" }, ...trNodes("Look at {place}", { place: html("code", {}, place) })) : "",
    );
    const stop = (/** @type {Shot} */ { label, outcome }, /** @type {number} */ at) => {
        const attributes = { class: `is-${outcome}`, "aria-label": caption(at), tabindex: -1 };
        return button(`${OUTCOMES[outcome].sign} ${label}`, () => go(at), attributes);
    };
    strip.replaceChildren(...shots.map(stop));
    strip.children[firstFault()]?.classList.add("is-first");
    moves.hidden = shots.length < 2;
    toFault.hidden = firstFault() < 0;
    go(firstFault() < 0 ? Math.min(index, shots.length - 1) : firstFault());
}

/** @param {number} at */
function caption(at) {
    const { label, outcome } = film.shots[at];
    const words = outcome === "differs" && at === firstFault() ? tr("the first difference") : OUTCOMES[outcome].words;
    return tr("{moment}: {outcome}", { moment: label, outcome: words });
}

/** @param {number} to */
function go(to) {
    const shot = film.shots[to];
    if (!shot) return;
    index = to;
    [...strip.children].forEach((stop, at) => stop.setAttribute("aria-pressed", `${at === index}`));
    const current = /** @type {HTMLElement} */ (strip.children[index]);
    strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
    previous.setAttribute("aria-disabled", `${index === 0}`);
    next.setAttribute("aria-disabled", `${index === film.shots.length - 1}`);
    position.textContent = tr("{number} of {total}", { number: index + 1, total: film.shots.length });
    stage.replaceChildren(...parts(shot));
    frame.announce(caption(index));
}

/** @param {Shot} shot */
function parts({ rule, expected, actual, printed, outcome }) {
    const part = (/** @type {string} */ name, /** @type {Node[]} */ ...content) =>
        html("section", { class: "panel", "aria-label": name }, html("h3", {}, name), ...content);
    const note = (/** @type {string} */ text) => html("p", { class: "faint lines" }, text);
    const sides = html(
        "div",
        { class: "sides" },
        part(tr("Expected"), expected === null ? note(tr("The test does not say.")) : illustrated(boards, expected, actual)),
        part(tr("Actual"), actual === null ? note(film.explanation ?? "") : illustrated(boards, actual, expected)),
    );
    const setting = html("div", { class: "sides" }, rule && part(tr("Rule"), sentence(rule.text)));
    if (rule?.given) setting.append(part(tr("Given"), illustrated(boards, rule.given, null)));
    const heading = html("h2", { class: `is-${outcome}` }, `${OUTCOMES[outcome].sign} ${caption(index)}`);
    // The comparison comes first, so that a laptop shows it without scrolling.
    return [heading, sides, setting, ...(printed ? [part(tr("What your code printed"), html("pre", {}, printed))] : [])];
}
