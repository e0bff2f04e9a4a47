// What is wrong, above the game: a compile error, a crash, or a host that is gone.

/** @import { Step } from "./contract.js" */
/** @import { Cause, Crash, GameState, Notice } from "./link.js" */

import { button, html } from "./dom.js";

/** @type {Record<Cause, [string, string]>} what the code did, and what to look for */
const CAUSES = {
    panic: ["panicked", ""],
    time: ["did not end", "It was stopped after a few seconds. Look for a loop whose condition never changes."],
    memory: ["took memory without end", "Look for a loop that keeps adding to a list."],
    recursion: ["called itself too many times", "Look for a recursion that never stops, or use a loop in its place."],
    died: ["ended the program", ""],
};

export function lostNotice() {
    const advice = "Start the command again in your terminal, and open the new address that it prints.";
    return panel("The command has stopped", true, html("p", {}, advice));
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
 * @param {(path: "back" | "again") => void} recover
 */
export function gameNotices({ status, steps, notices }, recover) {
    const { crashed, refused = status.stop?.usage } = status.stop ?? {};
    const meanwhile = refused ? "Save a fix, and it is tried again." : "The game does without this code until you save a fix.";
    const all = notices.map((notice) => buildNotice(notice, meanwhile));
    if (refused) {
        const reason = html("p", { class: "lines" }, refused[0].toUpperCase() + refused.slice(1));
        all.push(panel("The game cannot start", false, reason, html("p", {}, "It tries again each time you save.")));
    }
    if (crashed) {
        const notice = crashNotice(crashed, steps);
        if (status.sound_actions !== null) {
            const back = button("Take that move back", () => recover("back"));
            notice.append(html("div", { class: "toolbar" }, back, button("Start again", () => recover("again"))));
        }
        all.push(notice);
    }
    if (status.dropped_actions > 0) {
        const text = "Playing all of it again would take too long, so it goes on from an earlier moment.";
        all.push(panel("This game is too long to replay", false, html("p", {}, text)));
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
    const who = step?.id ?? (solved ? `The solution of ${solved.id}` : isOwn ? file.split("/").pop() : "Some code");
    const [did, advice] = message.startsWith("not yet implemented") ? ["is not written yet", ""] : CAUSES[cause];
    return panel(
        `${who} ${did}`,
        true,
        at(place?.join(":") ?? null),
        quoted(message),
        advice && html("p", {}, advice),
        place && !isOwn && html("p", {}, "That file is not yours, so one of your steps may have given it a wrong value."),
        html(
            "p",
            {},
            "Save a fix, and your moves are played again on it. ",
            html("code", {}, `cargo xtask check ${step?.id ?? steps[0].id.split("/")[0]}`),
            " may say more.",
        ),
    );
}

/** @param {string | null} place */
function at(place) {
    return place && html("p", {}, "At ", html("code", {}, place));
}

/** @param {string} text */
function quoted(text) {
    return text && html("pre", { tabindex: 0 }, text);
}

/**
 * @param {string} title
 * @param {boolean} isFault
 * @param {(Node | string | null | false)[]} content
 */
function panel(title, isFault, ...content) {
    const attributes = { class: `panel notice ${isFault ? "is-fault" : ""}`, role: "alert" };
    return html("section", attributes, html("h2", {}, title), ...content);
}
