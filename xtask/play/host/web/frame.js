// What surrounds a game or a test: the title, the news of builds, the notices and the dialogs.

import { button, html } from "./dom.js";
import { bind, keyTable } from "./keys.js";
import { lostNotice } from "./notices.js";
import { tr } from "./text.js";

const NEWS_MS = 4000;

export class Frame {
    main = html("main");
    /** @type {(Node | string)[]} */
    help = [];
    #news = html("span", { class: "faint news", role: "status" });
    #buttons = html("div", { class: "toolbar" });
    #lost = html("div");
    #notices = html("div");
    #voice = html("div", { class: "unseen", "aria-live": "polite" });
    #wasBuilding = false;
    #timer = 0;

    /** @param {string} title */
    constructor(title) {
        document.title = title;
        const showHelp = () => this.dialog(tr("Help"), ...this.help, keyTable());
        bind([{ keys: ["?"], does: tr("This help"), run: showHelp }]);
        this.#buttons.append(button(tr("Help"), showHelp, { "aria-keyshortcuts": "?" }));
        const top = html("header", { class: "top toolbar" }, html("h1", {}, title), this.#news, this.#buttons);
        document.body.append(top, this.#lost, this.#notices, this.main, this.#voice);
    }

    /** @param {HTMLElement} added */
    addButton(added) {
        this.#buttons.prepend(added);
    }

    /**
     * @param {string} title
     * @param {(Node | string)[]} content
     */
    dialog(title, ...content) {
        const close = button(tr("Close"), () => dialog.close(), { class: "primary" });
        // With the focus on the button, a long dialog would open at its end.
        const heading = html("h2", { tabindex: -1, autofocus: true }, title);
        const dialog = html("dialog", { "aria-label": title }, heading, ...content, close);
        dialog.addEventListener("close", () => dialog.remove());
        document.body.append(dialog);
        dialog.showModal();
    }

    /** @param {string} text */
    announce(text) {
        this.#voice.replaceChildren(html("p", {}, text));
    }

    /** @param {boolean} isLost */
    setLost(isLost) {
        this.#lost.replaceChildren(...(isLost ? [lostNotice()] : []));
    }

    /** @param {HTMLElement[]} notices */
    setNotices(notices) {
        // A screen reader would read out the same notices again.
        if (notices.map((notice) => notice.textContent).join("") === this.#notices.textContent) return;
        const hadFocus = this.#notices.contains(document.activeElement);
        this.#notices.replaceChildren(...notices);
        if (hadFocus) /** @type {HTMLElement | null} */ (this.main.querySelector("[tabindex='0']"))?.focus();
    }

    /**
     * @param {boolean} isBuilding
     * @param {string} done What to say when a build has just ended.
     */
    setBuilding(isBuilding, done) {
        if (isBuilding === this.#wasBuilding) return;
        this.#wasBuilding = isBuilding;
        this.#news.textContent = isBuilding ? tr("Building your code…") : done;
        clearTimeout(this.#timer);
        if (!isBuilding) this.#timer = window.setTimeout(() => this.#news.replaceChildren(), NEWS_MS);
    }
}
