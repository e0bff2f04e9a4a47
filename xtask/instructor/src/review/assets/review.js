// Follows links and sends forms without a reload. The server writes all the markup.

import { forget, hasUnsavedText, restore } from "./drafts.js";
import { catchUp, fill, press, untouch } from "./keys.js";

const STOPPED = "The command has stopped. Start `cargo xtask review` again, and open the address that it prints.";
const { body } = document;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Counts the user's moves, so that an answer that comes late is dropped. */
let moves = 0;
let isBusy = false;

/**
 * Runs one move. Keys and clicks wait for it, since they were meant for what it will show.
 * @param {() => Promise<void>} move
 * @param {string} refusal what to say first if the server is gone
 */
async function alone(move, refusal = "") {
    if (isBusy) return;
    isBusy = true;
    moves += 1;
    body.ariaBusy = "true";
    part("error").textContent = "";
    try {
        await move();
    } catch (error) {
        part("error").textContent = refusal + (error instanceof TypeError ? STOPPED : String(error));
    } finally {
        isBusy = false;
        catchUp(part("error").textContent !== "");
        body.ariaBusy = "false";
    }
}

/** @param {string} address */
async function load(address) {
    const response = await fetch(address);
    if (!response.ok) throw await response.text();
    return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * Makes `old` look like `fresh`. A report that is the same stays, since moving it would reload it.
 * @param {Element} old
 * @param {Element} fresh
 */
function swap(old, fresh) {
    const [open, wanted] = [old, fresh].map((region) => region.querySelector(":scope > iframe"));
    if (!open || !wanted || !open.isEqualNode(wanted)) return old.replaceChildren(...fresh.childNodes);
    const nodes = [...fresh.childNodes];
    for (const node of [...old.childNodes]) if (node !== open) node.remove();
    open.before(...nodes.slice(0, nodes.indexOf(wanted)));
    open.after(...nodes.slice(nodes.indexOf(wanted) + 1));
}

/** @param {Document} page */
function show(page) {
    const hasMoved = page.body.dataset.place !== body.dataset.place;
    // Opening or closing the form for a comment is no move: the code stays where it is.
    const isOnAnotherLine = page.body.dataset.address !== body.dataset.address;
    const focused = isOnAnotherLine ? "comment-text" : document.activeElement?.id;
    for (const fresh of page.querySelectorAll(".region")) {
        const old = part(fresh.id);
        if (hasMoved || old.innerHTML !== fresh.innerHTML) swap(old, fresh);
    }
    Object.assign(body.dataset, page.body.dataset);
    history.replaceState(null, "", body.dataset.address);
    restore();
    if (hasMoved) arrive();
    else if (focused) document.getElementById(focused)?.focus();
    if (isOnAnotherLine) document.getElementById("comment")?.scrollIntoView({ block: "nearest" });
}

/** Brings what matters into view, inside each part that scrolls. */
function arrive() {
    /** @type {[string, string][]} */
    const pairs = [["#topics", "[aria-current]"], [".members", "[aria-current]"], ["div.files", "mark"]];
    for (const [outer, inner] of pairs) {
        const box = document.querySelector(outer);
        const target = box?.querySelector(inner);
        if (!box || !target) continue;
        const [frame, place] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
        const isInView = place.top >= frame.top && place.bottom <= frame.bottom - frame.height / 3;
        if (!isInView) box.scrollTop += place.top - frame.top - frame.height / 3;
    }
    untouch();
    part("main").scrollTop = part("side").scrollTop = 0;
    const [first, editor] = [document.querySelector("[data-focus]"), document.getElementById("code")];
    if (first instanceof HTMLElement) press(first);
    else if (editor instanceof HTMLTextAreaElement) {
        const lines = editor.value.split("\n");
        const line = Number(editor.dataset.line ?? 1);
        const end = lines.slice(0, line).join("\n").length;
        editor.focus();
        editor.setSelectionRange(end, end);
        editor.scrollTop = (editor.scrollHeight * line) / lines.length - editor.clientHeight / 3;
    }
}

/** @param {string} address */
async function go(address) {
    const page = await load(address);
    if (page.body.dataset.address !== body.dataset.address) history.pushState(null, "", address);
    show(page);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
    const fields = JSON.stringify(Object.fromEntries(new FormData(form, button)));
    if (form.dataset.wait) tell("behind", form.dataset.wait);
    const response = await fetch(form.action, { method: "POST", body: fields });
    if (response.ok) {
        if (!form.dataset.wait) tell("behind", "Saved");
        forget(form);
        form.reset();
        untouch();
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
        // It is saved, whatever becomes of the next page.
        await go(await response.json()).catch(() => (part("error").textContent = STOPPED));
    } else {
        part("error").textContent = await response.text();
        show(await load(location.search));
    }
    askStatus();
}

/**
 * @param {string} state
 * @param {string} text
 */
function tell(state, text) {
    part("status").className = state;
    if (part("status").textContent !== text) part("status").textContent = text;
}

/** Shows where the exports stand, and says whether the page is behind. */
async function askStatus() {
    try {
        const { state, text, version } = await (await fetch(`status${location.search}`)).json();
        tell(state, text);
        return String(version) !== body.dataset.version;
    } catch {
        tell("failed", "The command has stopped");
        return false;
    }
}

/** Follows other tabs and regrades, but never while something is being typed: saving it will tell. */
async function keepUp() {
    const since = moves;
    const isIdle = () => !isBusy && moves === since && !hasUnsavedText();
    if (!document.hidden && !isBusy && (await askStatus()) && isIdle()) {
        const page = await load(location.search).catch(() => undefined);
        if (page && isIdle()) show(page);
    }
    setTimeout(keepUp, 1000);
}

document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target.closest('a[href^="?"]');
    if (link instanceof HTMLAnchorElement) {
        event.preventDefault();
        // Enter is then for the form, and not for this link again.
        link.blur();
        alone(() => go(link.search));
    }
    const button = event.target.closest("button");
    if (!button) return;
    // The second click of a double click lands on the next page, which nobody has read.
    if (isBusy || event.detail > 1) return event.preventDefault();
    if (!button.dataset.fill) return;
    fill(button);
    if ("saves" in button.dataset) button.form?.requestSubmit();
    else button.form?.querySelector("textarea")?.focus();
});

document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    alone(() => send(form, event.submitter), "Not saved. ");
});

addEventListener("popstate", () => alone(async () => show(await load(location.search || "?"))));
addEventListener("beforeunload", (event) => hasUnsavedText() && event.preventDefault());

history.replaceState(null, "", body.dataset.address);
arrive();
body.ariaBusy = "false";
keepUp();
