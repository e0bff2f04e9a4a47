// The controls of a game in which time passes: start and pause, a single move, and the speed.

import { button, html } from "./dom.js";
import { tr } from "./text.js";

/** @import { Shell } from "./contract.js" */

/** @typedef {{ do: "tick" } | { do: "pause", is_paused: boolean } | { do: "pace", pace: number }} ClockAction */

/**
 * @typedef {object} Time
 * @property {boolean} is_paused
 * @property {number[]} paces Moves a second.
 * @property {number} pace An index into those.
 */

/**
 * @param {Pick<Shell<ClockAction>, "send" | "settings" | "isHeld" | "tick" | "keys">} shell
 * @param {Element} board Space pauses in here too, where it would otherwise press a button.
 * @param {{ label: string, key: string, does: string, run: () => void }} single The button and the key for one move.
 */
export function makeClock(shell, board, single) {
    /** @type {Time} */
    let time = { is_paused: true, paces: [], pace: 0 };
    const toggle = () => shell.send({ do: "pause", is_paused: !time.is_paused });
    /** @param {number} pace */
    const setPace = (pace) => shell.send({ do: "pace", pace: Math.max(0, pace) });

    const start = button("", toggle, { class: "primary clock-start" });
    const once = button(single.label, single.run);
    const speed = html("select", { "aria-label": tr("Speed") });
    speed.addEventListener("change", () => setPace(speed.selectedIndex));
    shell.settings("pace");
    shell.keys([
        { keys: [" "], does: tr("start or pause"), run: toggle },
        { keys: [single.key], does: single.does, run: single.run },
        { keys: ["<", ">"], does: tr("slower, faster"), run: (key) => setPace(time.pace + (key === "<" ? -1 : 1)) },
    ]);
    board.addEventListener("keydown", (event) => {
        if (/** @type {KeyboardEvent} */ (event).key !== " ") return;
        event.preventDefault();
        event.stopPropagation();
        toggle();
    });
    // Firefox presses a button when the key comes up.
    board.addEventListener("keyup", (event) => {
        if (/** @type {KeyboardEvent} */ (event).key === " ") event.preventDefault();
    });

    return {
        element: html("div", { class: "toolbar" }, start, once, speed),

        /**
         * @param {Time} now
         * @param {boolean} isOver
         */
        draw(now, isOver = false) {
            if (speed.length === 0) {
                const label = (/** @type {number} */ pace) =>
                    pace < 1 ? tr("Every {seconds} s", { seconds: 1 / pace }) : tr("{moves} a second", { moves: pace });
                speed.append(...now.paces.map((pace) => html("option", {}, label(pace))));
                speed.selectedIndex = now.pace;
            }
            // Setting it at each view would disturb a player who has the list open.
            if (now.pace !== time.pace) speed.selectedIndex = now.pace;
            time = now;
            // The host only ignores ticks. With a real pause, the next move does not start them again.
            if (shell.isHeld() && !now.is_paused) toggle();
            const isRunning = !now.is_paused && !shell.isHeld() && !isOver;
            setText(start, isRunning ? tr("Pause") : tr("Start"));
            start.disabled = once.disabled = isOver;
            shell.tick({ do: "tick" }, isRunning ? now.paces[now.pace] : 0);
        },
    };
}

/**
 * Leaves a text that is the same alone, which saves the browser work at each view.
 *
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}
