// The line to the host. The game lives there, so a reload or another tab finds it as it was.

/** @import { Step } from "./contract.js" */

/**
 * @typedef {{ title: string, place: string | null, text: string }} Notice
 * @typedef {"panic" | "time" | "memory" | "recursion" | "died"} Cause
 * @typedef {{ cause: Cause, message: string, at: [string, number] | null }} Crash
 * @typedef {"skip" | "rewind" | "restart" | "reset"} Recovery
 *
 * @typedef {object} Status
 * @property {number} run
 * @property {number} played
 * @property {{ usage?: string, refused?: string, crashed?: Crash } | null} stop
 * @property {Recovery[]} recoveries
 * @property {boolean} is_held
 * @property {boolean} is_cut_short
 * @property {string[]} printed
 *
 * @typedef {object} Common
 * @property {number} version
 * @property {string} track
 * @property {string} title
 * @property {boolean} is_building
 * @property {Notice[]} notices
 * @property {Record<string, string>} pictures
 *
 * @typedef {Common & { status: Status, steps: Step[], view: unknown }} GameState
 */

const RETRY_MS = 1000;

/** @template {Common} State */
export class Link {
    #tab = Math.random().toString(36).slice(2);
    #version = 0;
    #isLost = false;
    /** @type {Promise<unknown>} */
    #queue = Promise.resolve();
    #onState;
    #onLost;

    /**
     * @param {(state: State) => void} onState Gets each newer state.
     * @param {(isLost: boolean) => void} onLost Hears when the host stops answering, or starts again.
     */
    constructor(onState, onLost) {
        this.#onState = onState;
        this.#onLost = onLost;
    }

    /** Follows the changes that come from the editor and from other tabs. */
    async listen() {
        for (;;) {
            // A browser has only six connections to a server, so a hidden tab gives up its own.
            const hiding = new AbortController();
            const { signal } = hiding;
            if (document.hidden && this.#version > 0) await nextEvent("visibilitychange");
            document.addEventListener("visibilitychange", () => hiding.abort(), { signal });
            const after = this.#isLost ? "" : this.#version;
            const state = await this.#fetch(`state?tab=${this.#tab}&after=${after}`, { signal });
            hiding.abort();
            this.#take(state);
            if (this.#isLost) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        }
    }

    /**
     * Changes the game, after all that was asked before.
     *
     * @param {"act" | "set" | "tick" | "recover"} path
     * @param {unknown} body
     * @param {Record<string, string>} [query]
     */
    async change(path, body, query) {
        this.#take(await this.ask(path, body, query));
    }

    /**
     * @param {string} path
     * @param {unknown} body
     * @param {Record<string, string>} [query]
     */
    ask(path, body, query) {
        const address = `${path}?${new URLSearchParams({ tab: this.#tab, ...query })}`;
        const request = { method: "POST", body: JSON.stringify(body) };
        const answer = this.#queue.then(() => this.#fetch(address, request));
        this.#queue = answer.catch(() => {});
        return answer;
    }

    /** @param {State | null} state */
    #take(state) {
        if (!state || state.version <= this.#version) return;
        this.#version = state.version;
        // A fault in drawing one state must not end the listening.
        try {
            this.#onState(state);
        } catch (error) {
            reportError(error);
        }
    }

    /**
     * @param {string} address
     * @param {RequestInit} request
     */
    async #fetch(address, request) {
        const response = await fetch(address, request).catch(() => null);
        const text = await response?.text().catch(() => undefined);
        if (request.signal?.aborted) return null;
        // Another command on the same port has another secret.
        const isLost = text === undefined || response?.status === 403;
        if (isLost !== this.#isLost) this.#onLost((this.#isLost = isLost));
        if (isLost) return null;
        if (!response?.ok) throw new Error(text);
        return JSON.parse(text);
    }
}

/** @param {string} name */
function nextEvent(name) {
    return new Promise((resolve) => document.addEventListener(name, resolve, { once: true }));
}

/**
 * The first state, and the module `name` of its track, once the track's styles are there too.
 *
 * @param {string} name
 */
export async function loadTrack(name) {
    /** @type {Common} */
    const { track, title } = await (await fetch("state")).json();
    const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${track}/web/game.css` });
    const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
    document.head.append(styles);
    const [module] = await Promise.all([import(`../../${track}/web/${name}`), styled]);
    return { title, module };
}
