// Minesweeper in a browser. The rules are the student's, behind `../src/web.rs`.

/** @import { Mount } from "../../host/web/contract.js" */
/** @import { Cell } from "./grid.js" */

import { button, html } from "../../host/web/dom.js";
import { tr, trCount } from "../../host/web/text.js";
import { cellName } from "./cell.js";
import { Grid } from "./grid.js";
import { listenToPointers } from "./pointer.js";
import { waves } from "./spread.js";

/**
 * @typedef {object} View
 * @property {number} columns
 * @property {number} rows
 * @property {string} cells
 * @property {Cell | null} origin
 * @property {string | null} preset
 * @property {string} seed
 * @property {"playing" | "won" | "lost"} status
 * @property {number} mines_left
 * @property {number} seconds
 * @property {boolean} is_clock_running
 *
 * @typedef {{ reveal: Cell } | { flag: Cell } | { new: string | null } | "undo" | "redo" | "second"} Action
 */

const PRESETS = [
    { id: "beginner", label: tr("Beginner") },
    { id: "intermediate", label: tr("Intermediate") },
    { id: "expert", label: tr("Expert") },
];
const OUTCOMES = {
    playing: null,
    won: { sign: "✓", words: tr("You won!") },
    lost: { sign: "✗", words: tr("You lost.") },
};
/** Milliseconds from one wave of a chain reaction to the next. */
const WAVE_MS = { usual: 45, slow: 400 };
const CONFETTI = 48;
/** @type {Record<string, Cell>} */
const STEPS = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
    Home: [-10, 0],
    End: [10, 0],
    PageUp: [0, -10],
    PageDown: [0, 10],
};
/** The steps that the game can do without, and what each brings. */
const EXTRAS = { safe_first_click: tr("The first click may be a mine."), chord: tr("No chords."), undo: tr("No undo.") };

/** @type {Mount<View, Action>} */
export function mount(root, shell) {
    /** @type {Grid} */
    let grid;
    /** @type {View | undefined} */
    let last;
    const presets = PRESETS.map(({ id, label }) => button(label, () => shell.send({ new: id })));
    const history = [button(tr("Undo"), () => shell.send("undo")), button(tr("Redo"), () => shell.send("redo"))];
    const slow = button(tr("Slow spread"), toggleSlow, { "aria-pressed": "false" });
    const counter = html("span", { class: "figure gauge mines", role: "img" });
    const timer = html("span", { class: "figure gauge clock", role: "timer", "aria-label": tr("Time") });
    const outcome = html("strong", { class: "outcome" });
    const party = html("div", { class: "confetti", "aria-hidden": "true" });
    const field = html("div", { class: "field" }, party);
    const notes = html("div", { class: "faint notes" });
    const again = button(tr("New game"), () => shell.send({ new: null }), { class: "primary" });
    root.classList.add("minesweeper", "stack");
    root.append(
        html("div", { class: "toolbar" }, ...presets),
        html("div", { class: "toolbar" }, counter, outcome, timer),
        field,
        html("div", { class: "toolbar" }, again, ...history, slow),
        notes,
    );

    const isSlow = () => slow.getAttribute("aria-pressed") === "true";

    function toggleSlow() {
        slow.setAttribute("aria-pressed", `${!isSlow()}`);
    }

    /**
     * @param {"reveal" | "flag"} move
     * @param {Cell} cell
     */
    function play(move, cell) {
        grid.moveTo(cell);
        shell.send(move === "reveal" ? { reveal: cell } : { flag: cell });
    }

    /** @param {View} view */
    function setUp(view) {
        grid = new Grid(view);
        field.append(grid.element);
        listenToPointers(grid, play);
        const walk = (/** @type {string} */ key) => {
            grid.element.focus({ preventScroll: true });
            grid.moveTo([grid.cursor[0] + STEPS[key][0], grid.cursor[1] + STEPS[key][1]]);
        };
        // The ring is for the keyboard.
        grid.element.classList.toggle("by-pointer", matchMedia("(pointer: coarse)").matches);
        addEventListener("pointerdown", () => grid.element.classList.add("by-pointer"));
        addEventListener("keydown", () => grid.element.classList.remove("by-pointer"));
        shell.keys([
            { keys: Object.keys(STEPS).slice(0, 4), does: tr("Move"), run: walk },
            { keys: Object.keys(STEPS).slice(4), does: tr("Move by ten"), run: walk, within: grid.element },
            { keys: [" ", "Enter"], does: tr("Reveal, or chord on a number"), run: () => play("reveal", grid.cursor) },
            { keys: ["f"], does: tr("Plant or remove a flag"), run: () => play("flag", grid.cursor) },
            { keys: ["u", "r"], does: tr("Undo, redo"), run: (key) => shell.send(key === "u" ? "undo" : "redo") },
            { keys: ["n"], does: tr("New game"), run: () => again.click() },
            { keys: ["1", "2", "3"], does: tr("Beginner, intermediate, expert"), run: (key) => presets[Number(key) - 1].click() },
            { keys: ["s"], does: tr("Spread slowly, to watch the chain reaction"), run: toggleSlow },
        ]);
        shell.help(
            html("p", {}, tr("Reveal every cell that has no mine. A number counts the mines in the eight cells around it.")),
            html("p", {}, tr("A click or a tap reveals a cell. A right click or a long press plants a flag.")),
            html("p", {}, tr("A click on a number whose flags are all planted is a chord: it reveals all around it.")),
        );
        grid.element.focus({ preventScroll: true });
    }

    return (view, isNext) => {
        if (!last) setUp(view);
        const before = isNext && last && last.cells !== view.cells ? last.cells : null;
        const spread = waves(before, view);
        const pace = isSlow() ? WAVE_MS.slow : WAVE_MS.usual;
        grid.draw(view, (index) => {
            const wave = spread.waveOf(index);
            return wave === undefined || shell.isStill() ? undefined : wave * pace;
        });

        presets.forEach((preset, index) => preset.setAttribute("aria-pressed", `${PRESETS[index].id === view.preset}`));
        history.forEach((control) => (control.disabled = shell.whyMissing("undo") !== null));
        slow.hidden = shell.isStill();
        const mines = view.mines_left;
        counter.textContent = `${mines}`;
        counter.setAttribute("aria-label", trCount(mines, "{count} mine left", "{count} mines left", { count: mines }));
        timer.textContent = `${Math.floor(view.seconds / 60)}:${`${view.seconds % 60}`.padStart(2, "0")}`;
        const ending = OUTCOMES[view.status];
        outcome.textContent = ending ? `${ending.sign} ${ending.words}` : "";
        root.dataset.status = view.status;
        if (view.status !== "won") party.replaceChildren();
        else if (last?.status === "playing" && !shell.isStill()) party.replaceChildren(...confetti());
        if (!isNext || view.seed !== last?.seed) {
            const missing = Object.entries(EXTRAS).map(([step, loss]) => shell.whyMissing(step) && `${loss} ${shell.whyMissing(step)}`);
            const { columns, rows, seed } = view;
            const lines = [tr("{columns} by {rows}, seed {seed}", { columns, rows, seed }), ...missing];
            notes.replaceChildren(...lines.flatMap((line) => (line ? [html("p", {}, line)] : [])));
        }
        if (before !== null) {
            const opened = spread.count > 1 ? tr("{count} cells opened", { count: spread.count }) : cellName(grid.symbolAt(grid.cursor));
            shell.announce(view.seed !== last?.seed ? tr("New game") : (ending?.words ?? opened));
        }
        shell.tick("second", view.is_clock_running ? 1 : 0);
        last = view;
    };
}

/** Scraps of paper, each with its own flight. */
function confetti() {
    return Array.from({ length: CONFETTI }, () => {
        const scrap = html("i");
        for (const name of ["--across", "--late", "--hue"]) scrap.style.setProperty(name, `${Math.random()}`);
        return scrap;
    });
}
