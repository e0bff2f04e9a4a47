// What is wrong, above the game: a compile error, a crash, or a host that is gone.

/** @import { Step } from "./contract.js" */
/** @import { Child } from "./dom.js" */
/** @import { Cause, Crash, GameState, Notice, Recovery } from "./link.js" */

import { button, html } from "./dom.js";
import { tr, trNodes } from "./text.js";

/**
 * What some code did, for each way of telling which code it was.
 *
 * @typedef {{ named: (name: string) => string, solution: (step: string) => string, unknown: string }} Headlines
 */

/** @type {Record<Cause | "unwritten", Headlines>} */
const HEADLINES = {
    unwritten: {
        named: (name) => tr("{name} is not written yet", { name }),
        solution: (step) => tr("The solution of {step} is not written yet", { step }),
        unknown: tr("Some code is not written yet"),
    },
    panic: {
        named: (name) => tr("{name} panicked", { name }),
        solution: (step) => tr("The solution of {step} panicked", { step }),
        unknown: tr("Some code panicked"),
    },
    time: {
        named: (name) => tr("{name} did not end", { name }),
        solution: (step) => tr("The solution of {step} did not end", { step }),
        unknown: tr("Some code did not end"),
    },
    memory: {
        named: (name) => tr("{name} took memory without end", { name }),
        solution: (step) => tr("The solution of {step} took memory without end", { step }),
        unknown: tr("Some code took memory without end"),
    },
    recursion: {
        named: (name) => tr("{name} called itself too many times", { name }),
        solution: (step) => tr("The solution of {step} called itself too many times", { step }),
        unknown: tr("Some code called itself too many times"),
    },
    died: {
        named: (name) => tr("{name} ended the program", { name }),
        solution: (step) => tr("The solution of {step} ended the program", { step }),
        unknown: tr("Some code ended the program"),
    },
};

/** @type {Partial<Record<Cause | "unwritten", string>>} */
const ADVICE = {
    time: tr("It was stopped after a few seconds. Look for a loop whose condition never changes."),
    memory: tr("Look for a loop that keeps adding to a list."),
    recursion: tr("Look for a recursion that never stops, or use a loop in its place."),
};

/** @type {Record<Recovery, string>} Each says all that it costs. */
const RECOVERIES = {
    skip: tr("Take that move back"),
    rewind: tr("Take back that move and all later ones"),
    restart: tr("Start again"),
    reset: tr("Leave this game for the one that the command starts"),
};

export function lostNotice() {
    const advice = tr("Start the command again in your terminal, and open the new address that it prints.");
    return panel(tr("The command has stopped"), true, html("p", {}, advice));
}

/**
 * @param {Notice} notice
 * @param {string} meanwhile
 */
export function buildNotice({ title, place, text }, meanwhile) {
    return panel(title, true, at(place), quoted(text), html("p", {}, meanwhile));
}

/**
 * @param {GameState} state
 * @param {(recovery: Recovery) => void} recover
 */
export function gameNotices({ status, steps, notices }, recover) {
    const { crashed, refused = status.stop?.usage } = status.stop ?? {};
    const meanwhile = refused ? tr("Save a fix, and it is tried again.") : tr("The game does without this code until you save a fix.");
    const all = notices.map((notice) => buildNotice(notice, meanwhile));
    if (refused) {
        const reason = html("p", { class: "lines" }, refused[0].toUpperCase() + refused.slice(1));
        all.push(panel(tr("The game cannot start"), false, reason, html("p", {}, tr("It tries again each time you save."))));
    }
    if (crashed) {
        const notice = crashNotice(crashed, steps);
        const buttons = status.recoveries.map((recovery) => button(RECOVERIES[recovery], () => recover(recovery)));
        notice.append(html("div", { class: "toolbar" }, ...buttons));
        all.push(notice);
    }
    if (status.is_cut_short) {
        const text = tr("Playing all of it again would take too long, so it goes on from an earlier moment, with your latest settings.");
        all.push(panel(tr("This game is too long to replay"), false, html("p", {}, text)));
    }
    return all;
}

/**
 * @param {Crash} crash
 * @param {Step[]} steps
 */
function crashNotice({ cause, message, at: place }, steps) {
    const file = place?.[0] ?? "";
    const step = steps.find((step) => step.file === file);
    const solved = steps.find((step) => step.file.replace("exercises/", "solutions/") === file);
    const isOwn = /^exercises\/[^/]+\/src\/[^/]+$/.test(file);
    const name = step?.id ?? (isOwn ? file.split("/").pop() : undefined);
    const kind = message.startsWith("not yet implemented") ? "unwritten" : cause;
    const [{ named, solution, unknown }, advice] = [HEADLINES[kind], ADVICE[kind]];
    const command = html("code", {}, `cargo xtask check ${step?.id ?? steps[0].id.split("/")[0]}`);
    return panel(
        name ? named(name) : solved ? solution(solved.id) : unknown,
        true,
        at(place?.join(":") ?? null),
        quoted(message),
        advice && html("p", {}, advice),
        place && !isOwn && html("p", {}, tr("That file is not yours, so one of your steps may have given it a wrong value.")),
        html("p", {}, ...trNodes("Save a fix, and your moves are played again on it. {command} may say more.", { command })),
    );
}

/** @param {string | null} place */
function at(place) {
    return place && html("p", {}, ...trNodes("At {place}", { place: html("code", {}, place) }));
}

/** @param {string} text */
function quoted(text) {
    return text && html("pre", { tabindex: 0 }, text);
}

/**
 * @param {string} title
 * @param {boolean} isFault
 * @param {Child[]} content
 */
function panel(title, isFault, ...content) {
    const attributes = { class: `panel notice ${isFault ? "is-fault" : ""}`, role: "alert" };
    return html("section", attributes, html("h2", {}, title), ...content);
}
