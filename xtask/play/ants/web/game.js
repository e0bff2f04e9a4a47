// Ants vs. SomeBees in the page: joins the parts, and turns clicks and keys into actions.

import { makeClock, setText } from "../../host/web/clock.js";
import { button, html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { makeArt, thing } from "./art.js";
import { Board } from "./board.js";
import { chooseGame } from "./chooser.js";
import { invaders, playTurn, stillShots } from "./effects.js";
import { Palette } from "./palette.js";
import { makePanels, RESULTS } from "./panels.js";

/** @import { Mount } from "../../host/web/contract.js" */
/** @import { Action, At, View } from "./types.js" */

/** A script goes to the game as a list of numbers, and a request holds 4 MiB. */
const MOST_SCRIPT_BYTES = 500_000;

/** @type {Record<string, At>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** The sentences of each paragraph of the help. */
const RULES = [
    [
        tr("Bees fly in from the hive on the right, towards the queen's nest. Spend food on ants that stop them all."),
        tr("In each turn a wave enters, you move, the ants act, and then the bees."),
    ],
    [tr("Choose an ant, and then a place. A right click or the shovel removes an ant. You can move during a pause.")],
    [
        tr("The number on a bee, or in an ant's heart, is its armor. A snail marks a slowed bee, and stars a stunned one."),
        tr("×2 marks a boosted ant, and a dome a guarded one."),
        tr("The signs on the water come from the step water, and the sign under a guarded ant from the step containing."),
    ],
];

/** @type {Mount<View, Action>} */
export function mount(root, shell) {
    const art = makeArt(shell.picture);
    /** @type {View} */
    let view;
    /** @type {Board} */
    let board;
    /** The index of the place that the keys act on. */
    let cursor = 0;

    const stage = html("div", { class: "ants-stage" });
    const hint = html("p", { class: "ants-hint", role: "status" });
    const described = html("p", { class: "ants-described faint" });
    const stalled = html("div", { class: "panel notice", role: "alert", hidden: true });
    const file = html("input", { type: "file", hidden: true });
    const palette = new Palette(shell, art, say);
    const clock = makeClock(shell, stage, {
        label: tr("One turn"),
        key: "n",
        does: tr("play one turn"),
        run: () => shell.send({ do: "turn" }),
    });
    const again = () => shell.send({ do: "again" });
    const choose = () => chooseGame(shell, view);
    const panels = makePanels(art, [button(tr("Play again"), again, { class: "primary" }), button(tr("Another game"), choose)]);
    const menu = [button(tr("New game"), choose), button(tr("Save script"), save), button(tr("Replay script"), () => file.click())];
    root.append(
        html(
            "div",
            { class: "ants" },
            stalled,
            html(
                "div",
                { class: "ants-bar" },
                panels.figures,
                clock.element,
                html("div", { class: "toolbar ants-menu" }, ...menu, file),
            ),
            palette.element,
            hint,
            html("div", { class: "ants-scene" }, stage, panels.result),
            described,
            panels.below,
        ),
    );

    /** @param {string} text */
    function say(text, isRefusal = false) {
        setText(hint, text);
        hint.classList.toggle("is-refusal", isRefusal);
        const picture = palette.chosen ? art.ant(palette.chosen.kind) : thing("shovel");
        stage.style.setProperty("--chosen", `url(${JSON.stringify(picture)})`);
    }

    /** @param {string} reason */
    function refuse(reason) {
        say(tr("Refused: {reason}.", { reason }), true);
    }

    async function save() {
        const script = await shell.document("script");
        if (script === null) return;
        const name = `ants-${view.setup.hive}-${view.setup.seed}.txt`;
        shell.download(name, script);
        say(tr("Your browser saves the game as {file}. Replay it here, or with --script.", { file: name }));
    }

    file.addEventListener("change", async () => {
        const [chosen] = file.files ?? [];
        if (!chosen) return;
        if (chosen.size > MOST_SCRIPT_BYTES) {
            const kilobytes = MOST_SCRIPT_BYTES / 1000;
            say(tr("{file} is too large: a script may have {kilobytes} kB here.", { file: chosen.name, kilobytes }), true);
        } else {
            await shell.send({ do: "load", name: chosen.name, bytes: [...new Uint8Array(await chosen.arrayBuffer())] });
            if (!view.refusal) say(tr("{file} is loaded. Press Start to watch it.", { file: chosen.name }));
        }
        // The same file may be chosen again, after it is mended.
        file.value = "";
    });

    /** @param {number} index */
    function point(index) {
        board.cells[cursor]?.setAttribute("tabindex", "-1");
        cursor = index;
        board.cells[cursor].setAttribute("tabindex", "0");
        setText(described, view.places[cursor].described);
    }

    async function move(isRemoval = false) {
        const [tunnel, place] = board.at(cursor);
        const [ant, cell] = [isRemoval ? null : palette.chosen, board.cells[cursor]];
        await shell.send(ant ? { do: "deploy", ant: ant.kind.name, tunnel, place } : { do: "remove", tunnel, place });
        if (view.refusal) refuse(view.refusal);
        else say(palette.hint);
        if (shell.isStill()) return;
        if (view.refusal) cell.animate({ backgroundColor: ["#e5484d", "transparent"] }, 500);
        else cell.querySelector(".ants-ant")?.animate({ scale: [0.5, 1.12, 1] }, 220);
    }

    /** @param {At} by */
    function walk([down, right]) {
        const [tunnel, place] = board.at(cursor);
        const within = (/** @type {number} */ value, /** @type {number} */ count) => Math.min(Math.max(value, 0), count - 1);
        board.cells[board.indexOf([within(tunnel + down, board.tunnels), within(place + right, board.length)])].focus();
    }

    function makeBoard() {
        const hadFocus = stage.contains(document.activeElement);
        board = new Board(art, view.setup, "button");
        for (const [index, cell] of board.cells.entries()) {
            cell.addEventListener("focus", () => point(index));
            cell.addEventListener("pointerenter", () => setText(described, view.places[index].described));
            for (const type of ["click", "contextmenu"]) {
                cell.addEventListener(type, (event) => {
                    event.preventDefault();
                    // Safari gives no focus to a button that is clicked.
                    point(index);
                    move(type === "contextmenu");
                });
            }
        }
        board.sky.append(panels.soon);
        stage.replaceChildren(board.element);
        cursor = 0;
        if (hadFocus) walk([0, 0]);
    }

    shell.help(...RULES.map((sentences) => html("p", {}, sentences.join(" "))));
    shell.keys([
        {
            keys: [..."1234567890"],
            label: tr("1 to 9, 0"),
            does: tr("choose an ant"),
            run: (key) => {
                palette.choose((Number(key) + 9) % 10);
                walk([0, 0]);
            },
        },
        {
            keys: ["a"],
            does: tr("the next ant; with Shift, the one before"),
            run: (_, event) => {
                palette.turn(event.shiftKey ? -1 : 1);
                walk([0, 0]);
            },
        },
        { keys: Object.keys(ARROWS), label: tr("arrows"), does: tr("choose a place"), run: (key) => walk(ARROWS[key]) },
        { keys: ["Enter"], does: tr("deploy the ant there"), run: () => move() },
        { keys: ["x", "Delete", "Backspace"], does: tr("remove the outer ant"), run: () => move(true) },
        { keys: ["w"], does: tr("save the game as a script"), run: save },
        { keys: ["o"], does: tr("open a script and replay it"), run: () => file.click() },
        { keys: ["r"], does: tr("start again"), run: again },
        { keys: ["g"], does: tr("choose another game"), run: choose },
    ]);

    return (next, isNext) => {
        const last = /** @type {View | undefined} */ (view);
        view = next;
        if (!last || last.setup.tunnels !== view.setup.tunnels || last.setup.length !== view.setup.length) makeBoard();
        const isSameGame = isNext && last && JSON.stringify(last.setup) === JSON.stringify(view.setup);
        const isNextTurn = isSameGame && !last.outcome && (view.turn === last.turn + 1 || view.outcome !== null);
        if (isNextTurn && !shell.isStill()) {
            playTurn(board, last, view);
        } else {
            board.draw(view.places, invaders(view));
            if (shell.isStill()) stillShots(board, view);
        }
        point(cursor);
        palette.draw(view);
        panels.draw(view);
        clock.draw(view, view.outcome !== null || view.stalled !== null);
        stalled.hidden = view.stalled === null;
        setText(stalled, tr("Your game cannot go on: {reason}. Mend that and save, or choose a new game.", { reason: view.stalled ?? "" }));
        if (view.refusal && (view.refusal !== last?.refusal || view.turn === last.turn)) refuse(view.refusal);
        else if (!isSameGame || (last.refusal && !view.refusal)) say(palette.hint);
        if (isNextTurn) {
            const { outcome, turn, food, bees_left: bees } = view;
            shell.announce(outcome ? RESULTS[outcome].join(" ") : tr("Turn {turn}. Food {food}. Bees {bees}.", { turn, food, bees }));
        }
    };
}
