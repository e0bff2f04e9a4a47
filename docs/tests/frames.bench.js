// Frames a second in the field and in Ants, beside the same page at rest, and the time of a click
// while they run. `SPAN=2` measures for 2 seconds in place of 10.

import { test } from "node:test";
import { withPage } from "./browser.js";
import { median, timed } from "./timing.js";
import { serve } from "./xtask.js";

/** @import { Page } from "playwright-core" */

const SPAN = Number(process.env.SPAN ?? 10);
const CLICKS = 2 * SPAN + 1;

/**
 * @typedef {object} Scene
 * @property {string} options
 * @property {(page: Page) => Promise<unknown>} prepare
 * @property {string} counter The element that shows the step or the turn.
 * @property {(page: Page) => Promise<void>} [renew] Makes sure that the game outlasts the clicks.
 * @property {(page: Page) => Promise<number>} click
 */

/** @type {Omit<Scene, "options">} */
const FIELD = {
    prepare: (page) => page.getByLabel("Speed", { exact: true }).selectOption("50 a second"),
    counter: ".field-step .figure",
    async click(page) {
        const took = await timed(page.locator(".clock-start"), "left");
        await start(page);
        await page.waitForTimeout(100 + Math.random() * 100);
        return took;
    },
};

/** @type {Record<string, Scene>} */
const SCENES = {
    "default field": { options: "field --steps 0", ...FIELD },
    "600 by 400 field": { options: "field --steps 0 --width 600 --height 400 --sheep 20000 --wolves 2000", ...FIELD },
    "insane hive": {
        options: "ants --hive insane --tunnels 3 --moat 3 --food 9999",
        prepare: holdTheBees,
        async renew(page) {
            await page.keyboard.press("r");
            await page.getByText("Turn 0", { exact: true }).waitFor();
            await holdTheBees(page);
            await start(page);
        },
        counter: ".ants-figures > :last-child .figure",
        async click(page) {
            const corner = page.locator(".ants-place").first();
            const took = await timed(corner, "left");
            await timed(corner, "right");
            return took;
        },
    },
};

/**
 * Plays to turn 14 with ants that throw and hurt no bee, so that the whole hive is in the air.
 *
 * @param {Page} page
 */
async function holdTheBees(page) {
    /** @param {object} action */
    const act = (action) => page.request.post(`${page.url()}act?tab=bench`, { data: action });
    /** @param {[string, number][]} ants */
    const deploy = async (ants) => {
        for (const [ant, place] of ants) for (const tunnel of [0, 1, 2]) await act({ do: "deploy", ant, tunnel, place });
    };
    for (let turn = 0; turn < 14; turn++) {
        await deploy([
            ["slow", 2],
            ["stun", 3],
            ["bodyguard", 3],
            ["wall", 5],
            ["bodyguard", 5],
            ["wall", 6],
            ["bodyguard", 6],
        ]);
        await act({ do: "turn" });
    }
    await page.locator(".ants-figures", { hasText: "Turn 14" }).waitFor();
}

/** @param {Page} page */
async function start(page) {
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await page.getByRole("button", { name: "Pause" }).waitFor();
}

/**
 * The milliseconds between frames.
 *
 * @param {Page} page
 * @param {number} seconds
 */
function gaps(page, seconds) {
    return page.evaluate(async (span) => {
        /** @type {number[]} */
        const times = [];
        while (times.length < 2 || times[times.length - 1] - times[0] < span)
            times.push(await new Promise(requestAnimationFrame));
        return times.slice(1).map((time, index) => time - times[index]);
    }, seconds * 1000);
}

/** @param {number[]} all */
const rate = (all) => (1000 * all.length) / all.reduce((sum, gap) => sum + gap);

/**
 * The fewest frames in any one second. Bees move in only a part of each turn, which a mean would hide.
 *
 * @param {number[]} all
 */
function worstSecond(all) {
    let time = 0;
    const times = all.map((gap) => (time += gap));
    const starts = [0, ...times].filter((start) => start + 1000 <= time);
    return Math.min(...starts.map((start) => times.filter((one) => one > start && one <= start + 1000).length));
}

/** @type {Record<string, Record<string, string | number>>} */
const rows = {};

for (const [name, scene] of Object.entries(SCENES)) {
    test(name, async (t) => {
        const game = await serve(["play", ...scene.options.split(" "), "--web", "--solutions", "--seed", "1"]);
        t.after(() => game.stop());
        await withPage({ server: game.url, viewport: { width: 1280, height: 860 } }, async (page) => {
            // Watching the requests would slow each one.
            await page.context().unrouteAll();
            await page.goto(game.url);
            const count = async () => Number(await page.locator(scene.counter).textContent());
            await count();
            const atRest = rate(await gaps(page, SPAN / 2));
            await scene.prepare(page);
            await start(page);
            const [first, running, last] = [await count(), await gaps(page, SPAN), await count()];
            await scene.renew?.(page);
            const clicks = [];
            while (clicks.length < CLICKS && (await page.locator(".clock-start").isEnabled()))
                clicks.push(await scene.click(page));
            rows[name] = {
                "frames a second": rate(running).toFixed(1),
                "against rest": (rate(running) / atRest).toFixed(2),
                "in the worst second": worstSecond(running),
                "longest frame ms": Math.round(Math.max(...running)),
                "moves a second": ((last - first) / SPAN).toFixed(1),
                clicks: clicks.length,
                "median click ms": Math.round(median(clicks)),
                "worst click ms": Math.round(Math.max(...clicks)),
            };
        });
    });
}

test("the results", () => console.table(rows));
