// Lets time pass in a game, at a steady pace.

export class Ticker {
    /** @type {unknown} */
    #action;
    #period = Infinity;
    /** When the last tick was due. */
    #last = 0;
    #timer = 0;
    #isWaiting = false;
    #send;

    /** @param {(action: unknown, period: number) => Promise<unknown>} send */
    constructor(send) {
        this.#send = send;
    }

    /**
     * @param {unknown} action
     * @param {number} perSecond
     */
    set(action, perSecond) {
        this.#action = action;
        if (this.#period === 1000 / perSecond) return;
        if (this.#period === Infinity) this.#last = performance.now();
        this.#period = 1000 / perSecond;
        this.#plan();
    }

    #plan() {
        clearTimeout(this.#timer);
        if (this.#period === Infinity || this.#isWaiting) return;
        // Counting from when the last one was due keeps a clock right. A slow game does not catch up.
        const due = Math.max(this.#last + this.#period, performance.now());
        this.#timer = window.setTimeout(() => this.#tick(due), due - performance.now());
    }

    /** @param {number} due */
    async #tick(due) {
        this.#last = due;
        this.#isWaiting = true;
        try {
            if (!document.hidden) await this.#send(this.#action, this.#period);
        } finally {
            this.#isWaiting = false;
            this.#plan();
        }
    }
}
