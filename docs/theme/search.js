// mdBook's index splits text at spaces only, so it has `error[E0308]:` and no `E0308`, and has a
// file's path and not its name. This adds the parts of such words when the index arrives.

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
    if (document.body) return;

    document.addEventListener("load", onLoad, { capture: true });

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
     * @returns {string[]} the names, file names and error codes inside its longer words
     */
    function parts(text) {
        const words = text.toLowerCase().split(/\s+/);
        const code = words.filter((word) => /\w\W+\w|[\d_]/.test(word)).join(" ");
        const patterns = [/\w+/g, /\w+\.(rs|toml|md|csv|json|zip)\b/g, /\w+\[e\d+/g];
        return patterns.flatMap((pattern) => code.match(pattern) ?? []);
    }
})();
