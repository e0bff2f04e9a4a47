// The student's own pictures.

import { tr } from "./text.js";

const KINDS = /\.(svg|png|jpe?g|gif|webp)$/i;

/** @param {string} name */
function plain(name) {
    // macOS keeps an accent apart from its letter in the name of a file.
    return name.normalize().toLowerCase().replace(/[\s_-]/g, "");
}

export class Pictures {
    /** @type {Map<string, string>} The address of each file. It changes when the file is saved. */
    #addresses = new Map();
    /** @type {Set<string>} The addresses that the browser cannot draw. */
    #broken = new Set();
    /** @type {Set<string>} */
    #asked = new Set();
    #onBroken;

    /** @param {() => void} onBroken Hears that a picture which may have been drawn is none. */
    constructor(onBroken) {
        this.#onBroken = onBroken;
    }

    /**
     * Tells whether they differ from the last.
     *
     * @param {Record<string, string>} files Each file, with a text that changes when it is saved.
     */
    take(files) {
        const known = new Set(this.#addresses.values());
        const pairs = Object.entries(files);
        // In a style, a relative address would start from the folder of the style sheet.
        const folder = new URL("pictures/", location.href);
        this.#addresses = new Map(pairs.map(([file, stamp]) => [file, `${folder}${encodeURIComponent(file)}?saved=${stamp}`]));
        const fresh = [...this.#addresses.values()].filter((address) => !known.has(address));
        for (const src of fresh) {
            const onerror = () => {
                this.#broken.add(src);
                this.#onBroken();
            };
            Object.assign(new Image(), { onerror, src });
        }
        return fresh.length > 0 || known.size !== this.#addresses.size;
    }

    /** @param {string} name of an insect or a species */
    address(name) {
        this.#asked.add(plain(name));
        const isIt = (/** @type {string} */ file) => KINDS.test(file) && subject(file) === plain(name);
        return [...this.#addresses].find(([file, address]) => isIt(file) && !this.#broken.has(address))?.[1] ?? null;
    }

    /** A sentence for each file that is not shown. */
    problems() {
        return [...this.#addresses].flatMap(([file, address]) => {
            const why = this.#whyUnused(file, address);
            return why ? [tr("pictures/{file} is not used. {reason}", { file, reason: why })] : [];
        });
    }

    /**
     * @param {string} file
     * @param {string} address
     */
    #whyUnused(file, address) {
        if (!KINDS.test(file) || file.includes("/")) return tr("Put an SVG, PNG, JPEG, GIF or WebP file straight in that folder.");
        if (this.#broken.has(address)) {
            return /\.svg$/i.test(file)
                ? tr('The browser cannot draw it. Close every tag, and start with <svg xmlns="http://www.w3.org/2000/svg">.')
                : tr("The browser cannot draw it. Export it again.");
        }
        return this.#asked.has(subject(file)) ? null : tr("Nothing in this game has that name so far.");
    }
}

/** @param {string} file */
function subject(file) {
    return plain(file.replace(KINDS, ""));
}
