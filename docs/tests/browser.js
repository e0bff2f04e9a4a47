// The system's Chromium, started once for each test file that imports this one.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const PHONE = { viewport: { width: 390, height: 844 } };

function findChromium() {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const names = ["google-chrome", "chromium", "chromium-browser"];
    const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
    const found = process.env.CHROMIUM ?? paths.find(existsSync);
    assert(found, "Chromium is not on the path. Install it, or set CHROMIUM to its program.");
    return found;
}

/** @type {Promise<Browser> | undefined} */
let started;

/** It starts on first use, so that a missing book or a failed fixture leaves none behind. */
function browser() {
    return (started ??= chromium.launch({
        executablePath: findChromium(),
        // Chromium cannot start its sandbox as root.
        chromiumSandbox: process.getuid?.() !== 0,
        args: ["--disable-gpu", "--disable-quic"],
    }));
}

after(async () => (await started)?.close());

/**
 * Runs `use` on a new page. It fails if a script does, in that page or in another tab, or if one
 * breaks its Content-Security-Policy or asks for anything that is not its own.
 *
 * @param {BrowserContextOptions & { server?: string }} options `server` is a URL on 127.0.0.1,
 *     from whose port the pages come. Without it, they come from files.
 * @param {(page: Page) => Promise<void>} use
 */
export async function withPage({ server, ...options }, use) {
    const home = server === undefined ? undefined : new URL(server);
    assert(!home || home.hostname === "127.0.0.1", `${server} is not on this machine.`);
    const context = await (await browser()).newContext({ ...options, offline: !home });
    try {
        /** @type {string[]} */
        const faults = [];
        context.on("weberror", (fault) => faults.push(`${fault.page()?.url()}: ${fault.error().message}`));
        context.on("console", (message) => {
            if (/Content.Security.Policy/.test(message.text())) faults.push(message.text());
        });
        if (home) {
            // A request to the server itself may fail: a test can stop it on purpose.
            const isForeign = (/** @type {URL} */ url) => /^https?:$/.test(url.protocol) && url.origin !== home.origin;
            await context.route(isForeign, (route) => {
                faults.push(route.request().url());
                return route.abort();
            });
        } else {
            context.on("requestfailed", (request) => {
                // Leaving a page aborts what it was still loading.
                if (request.failure()?.errorText !== "net::ERR_ABORTED") faults.push(request.url());
            });
        }
        await use(await context.newPage());
        assert.deepEqual(faults, []);
    } finally {
        await context.close();
    }
}
