// mdBook's index splits text at spaces only, so it has `error[E0308]:` and no `E0308`, and has a
// file's path and not its name. This adds the parts of such words when the index arrives, and
// each word without its accents.

/**
 * The parts of elasticlunr, mdBook's search library, that are used here.
 * @typedef {object} SearchIndex
 * @property {{docs: Record<string, {body: string}>}} documentStore
 * @property {{run(words: string[]): string[]}} pipeline
 * @property {{body: {
 *     getDocs(word: string): Record<string, unknown>,
 *     addToken(word: string, found: {ref: string, tf: number}): void,
 * }}} index
 * @property {() => unknown} toJSON
 *
 * @typedef {object} SearchGlobals
 * @property {{index: unknown}} search
 * @property {{Index: {load(stored: unknown): SearchIndex}}} elasticlunr
 */

(() => {
    // `head.hbs` runs this before mdBook can ask for the index, as it does at once for an address
    // with `?search=`. mdBook runs it again at the end of the page.
    if (document.body) {
        // mdBook's own words for its search field have no translation.
        const field = document.querySelector("#mdbook-searchbar");
        if (field instanceof HTMLInputElement) field.placeholder = "Search this book";
        return showMatches();
    }

    document.addEventListener("load", onLoad, { capture: true });

    /** A match may be in a folded answer, or in a hidden line of an example. */
    function showMatches() {
        const main = document.querySelector("main");
        if (!main) return;
        const show = () => {
            for (const match of main.querySelectorAll("mark[data-markjs]")) {
                const folded = match.closest("details");
                if (folded) Object.assign(folded, { hidden: false, open: true });
                match.closest(".boring")?.closest("code")?.classList.remove("hide-boring");
            }
        };
        new MutationObserver(show).observe(main, { childList: true, subtree: true });
        show();
    }

    /** @param {Event} event */
    function onLoad({ target }) {
        if (!(target instanceof Element) || target.id !== "mdbook-search-index") return;
        const { search, elasticlunr } = /** @type {SearchGlobals & typeof window} */ (window);
        const index = elasticlunr.Index.load(search.index);
        for (const [ref, { body }] of Object.entries(index.documentStore.docs)) {
            for (const word of index.pipeline.run(parts(body))) {
                if (!(ref in index.index.body.getDocs(word))) {
                    index.index.body.addToken(word, { ref, tf: 1 });
                }
            }
        }
        search.index = index.toJSON();
    }

    /**
     * @param {string} text
     * @returns {string[]} the names, file names and error codes inside its longer words, and its
     *     accented words as they are typed with no accent
     */
    function parts(text) {
        const words = text.toLowerCase().split(/\s+/);
        const code = words.filter((word) => /\w\W+\w|[\d_]/.test(word)).join(" ");
        const patterns = [/\w+/g, /\w+\.(rs|toml|md|csv|json|zip)\b/g, /\w+\[e\d+/g];
        const accented = (words.join(" ").match(/\p{L}+/gu) ?? []).filter((word) => /\W/.test(word));
        const plain = accented.map((word) => word.normalize("NFD").replace(/\p{M}/gu, ""));
        return [...plain, ...patterns.flatMap((pattern) => code.match(pattern) ?? [])];
    }
})();
