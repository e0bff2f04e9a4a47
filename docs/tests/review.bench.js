// Marks what is open in each folder of results that it is given, and times it. The benchmark `review` runs this.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.js";
import { open, settled, type } from "./review-class.js";
import { serve } from "./xtask.js";

/** @import { Page } from "playwright-core" */

/** As many as a class of 200 needs. */
const MOST_SAVES = 400;
/** The median save of each folder. @type {number[]} */
const saves = [];

/** @param {number[]} times */
const median = (times) => [...times].sort((a, b) => a - b)[times.length >> 1];

/** From the start of a load to the end of its scripts. @param {Page} page */
const loadTime = (page) => page.evaluate(() => performance.getEntriesByType("navigation")[0].duration);

/** From a key to the frame that shows its effect, as the page measures it. @param {Page} page @param {string} key */
async function keyTime(page, key) {
    const watch = await page.evaluateHandle(() => ({
        time: new Promise((resolve) => {
            let start = 0;
            addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
            const observer = new MutationObserver(() => {
                if (document.body.ariaBusy !== "false") return;
                observer.disconnect();
                requestAnimationFrame(() => resolve(performance.now() - start));
            });
            observer.observe(document.body, { attributeFilter: ["aria-busy"] });
        }),
    }));
    await page.keyboard.press(key);
    return Number(await watch.evaluate(({ time }) => time));
}

/** @param {string} out @param {import("node:test").TestContext} context */
async function mark(out, context) {
    const started = performance.now();
    const server = await serve(["review", out]);
    context.after(() => server.stop());
    console.log(`from the command to its address: ${Math.round(performance.now() - started)} ms`);

    /** @type {Record<string, number[]>} */
    const times = { "class report": [], "open the page": [], "next to mark": [], save: [], "save while exporting": [], export: [] };
    await withPage({}, async (page) => {
        for (let round = 0; round < 11; round += 1) {
            await page.goto(pathToFileURL(join(out, "index.html")).href);
            times["class report"].push(await loadTime(page));
        }
    });
    await withPage({ server: server.url }, async (page) => {
        for (let round = 0; round < 11; round += 1) {
            await open(page, server.url);
            times["open the page"].push(await loadTime(page));
            times["next to mark"].push(await keyTime(page, "n"));
        }
        for (let count = 1; count <= MOST_SAVES && (await page.locator("a#left").count()) > 0; count += 1) {
            await type(page, "0.25", `Remark ${count % 7}`);
            // The exports start after a pause of two seconds.
            const meetsAnExport = count % 25 === 0;
            if (meetsAnExport) await page.waitForTimeout(2400);
            times[meetsAnExport ? "save while exporting" : "save"].push(await keyTime(page, "Enter"));
            assert.equal(await page.locator("#error").innerText(), "");
        }
        await settled(page);
        const last = performance.now();
        await page.locator("#status.fresh").waitFor({ timeout: 120_000 });
        times.export.push(performance.now() - last);
    });
    for (const [name, all] of Object.entries(times).filter(([, all]) => all.length > 0)) {
        const [middle, worst] = [median(all), Math.max(...all)];
        const ratio = (middle / median(times["class report"])).toFixed(2);
        console.log(`${name} (${all.length}): median ${Math.round(middle)} ms, worst ${Math.round(worst)} ms, ${ratio} of opening the class report`);
    }
    saves.push(median(times.save));
    console.log(`a save, against the first folder's: ${(median(times.save) / saves[0]).toFixed(2)}`);
    await server.stop();
}

for (const out of process.argv.slice(2)) test(out, (context) => mark(out, context));
