// The page of a game: it mounts the track's `game.js`, and gives it the shell.

/** @import { Draw, Shell } from "./contract.js" */
/** @import { GameState } from "./link.js" */

import { creditTable, whoseCode, whyMissing } from "./credits.js";
import { button, html } from "./dom.js";
import { Frame } from "./frame.js";
import { bind } from "./keys.js";
import { Link, loadTrack } from "./link.js";
import { gameNotices } from "./notices.js";
import { Pictures } from "./pictures.js";
import { tr } from "./text.js";
import { Ticker } from "./ticker.js";

const { title, module } = await loadTrack("game.js");
const frame = new Frame(title);
const root = html("div");
const printed = html("pre", { tabindex: 0 });
const prints = html("details", { class: "panel prints", open: true, hidden: true }, html("summary", {}, tr("What your code printed")), printed);
const credits = button("", showCredits);
const unused = html("p", { class: "lines" });
const pictureNotice = html("details", { class: "panel notice", open: true, hidden: true }, html("summary", {}, tr("Check your pictures")), unused);
/** Disables every control of a game that has stopped. */
const controls = html("fieldset", { class: "game" }, root);
frame.main.append(pictureNotice, controls, prints);
frame.addButton(credits);

/** @type {GameState} */
let state;
/** @type {Draw<unknown> | undefined} */
let draw;
let isLost = false;
/** @type {Set<unknown>} */
const settings = new Set();
const pictures = new Pictures(() => show(state, true));

/** @type {Link<GameState>} */
const link = new Link(show, (isNowLost) => {
    isLost = isNowLost;
    frame.setLost(isLost);
    showWhetherStopped();
});
const isStopped = () => isLost || state.status.stop !== null;
const ticker = new Ticker(async (action, period) => isStopped() || link.change("tick", action, { period: period.toFixed() }));

/** @type {Shell<unknown>} */
const shell = {
    send: (action) => link.change(settings.has(Object(action).do) ? "set" : "act", action),
    settings: (...names) => names.forEach((name) => settings.add(name)),
    isHeld: () => state.status.is_held,
    tick: (action, perSecond) => ticker.set(action, perSecond),
    keys: (bindings) => bind(bindings.map((binding) => ({ ...binding, run: (key, event) => isStopped() || binding.run(key, event) }))),
    help: (...content) => (frame.help = content),
    announce: (text) => frame.announce(text),
    steps: () => state.steps,
    whyMissing: (name) => whyMissing(state.steps, name),
    picture: (name) => pictures.address(name),
    document: (name) => link.ask("document", name),
    download(fileName, text) {
        const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
        html("a", { href, download: fileName }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    isStill: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
};

link.listen();

/**
 * @param {GameState} next
 * @param {boolean} hasLostAPicture
 */
function show(next, hasLostAPicture = false) {
    /** @type {GameState | undefined} */
    const last = state;
    state = next;
    const { status, view } = state;
    showWhetherStopped();
    frame.setNotices(gameNotices(state, (recovery) => link.change("recover", recovery)));
    frame.setBuilding(state.is_building, status.stop || state.notices.length > 0 ? "" : tr("✓ Replayed on your new code"));
    setText(credits, whoseCode(state.steps));
    prints.hidden = status.printed.length === 0;
    if (setText(printed, status.printed.join("\n"))) printed.scrollTop = printed.scrollHeight;
    if (view === null) return;
    const hasOtherPictures = pictures.take(state.pictures) || hasLostAPicture;
    const isSameRun = last?.status.run === status.run && !hasOtherPictures;
    if (draw && isSameRun && last.status.played === status.played) return;
    draw ??= module.mount(root, shell);
    draw?.(view, isSameRun && last.status.played + 1 === status.played);
    setText(unused, pictures.problems().join("\n"));
    pictureNotice.hidden = unused.textContent === "";
}

function showWhetherStopped() {
    controls.disabled = isStopped();
}

function showCredits() {
    const rule = tr("The game runs your finished steps, right or wrong. Each time you save, it plays the same moves on your new code.");
    frame.dialog(tr("Whose code runs"), html("p", {}, rule), creditTable(state.steps));
}

/**
 * Tells whether that changed it.
 *
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
    const isNew = element.textContent !== text;
    if (isNew) element.textContent = text;
    return isNew;
}
