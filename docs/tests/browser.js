// Opens the built book in the system's Chromium, from files, as a student opens a hand-out's.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const built = fileURLToPath(new URL("../../target/menagerie/book", import.meta.url));
const book = resolve(process.env.BOOK ?? built);
assert(existsSync(join(book, "index.html")), `${book} has no book. Run \`cargo xtask book --build\`.`);

/** Every page that is written in Markdown, such as `ants/tour.html`. */
export const pages = readdirSync(book, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".html") && !/^(api\/|(404|toc|print)\.html)/.test(path));

export const PHONE = { viewport: { width: 390, height: 844 } };

/** @param {string} path from the book's root, with any `?` or `#` */
export function address(path) {
    return `${pathToFileURL(book)}/${path}`;
}

function findChromium() {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const names = ["google-chrome", "chromium", "chromium-browser"];
    const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
    const found = process.env.CHROMIUM ?? paths.find(existsSync);
    assert(found, "Chromium is not on the path. Install it, or set CHROMIUM to its program.");
    return found;
}

/** @type {Browser} */
let browser;

before(async () => {
    browser = await chromium.launch({
        executablePath: findChromium(),
        // Chromium cannot start its sandbox as root.
        chromiumSandbox: process.getuid?.() !== 0,
        args: ["--disable-gpu", "--disable-quic"],
    });
});

after(() => browser.close());

/**
 * Runs `use` on a new page. It fails if a script does, or if the page asks for anything that is not
 * one of its files.
 *
 * @param {BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use
 */
export async function withPage(options, use) {
    const context = await browser.newContext({ ...options, offline: true });
    try {
        const page = await context.newPage();
        /** @type {string[]} */
        const faults = [];
        page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
        page.on("requestfailed", (request) => {
            // Leaving a page aborts what it was still loading.
            if (request.failure()?.errorText !== "net::ERR_ABORTED") faults.push(request.url());
        });
        await use(page);
        assert.deepEqual(faults, []);
    } finally {
        await context.close();
    }
}
