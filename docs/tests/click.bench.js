// How long a click takes to show in Minesweeper, beside a button that only changes its own text.
// `CLICKS=5` makes a short run.

import { test } from "node:test";
import { withPage } from "./browser.js";
import { median, timed } from "./timing.js";
import { serve } from "./xtask.js";

const CLICKS = Number(process.env.CLICKS ?? 41);
const GRIDS = {
    beginner: ["--preset", "beginner"],
    expert: ["--preset", "expert"],
    "1000 by 1000": ["--width", "1000", "--height", "1000"],
};

/** @type {Record<string, string | number>[]} */
const rows = [];

for (const [grid, options] of Object.entries(GRIDS)) {
    test(grid, async (t) => {
        const game = await serve(["play", "minesweeper", "--web", "--solutions", "--seed", "1", ...options]);
        t.after(() => game.stop());
        await withPage({ server: game.url }, async (page) => {
            // Routing would send each request through Node.
            await page.context().unrouteAll();
            await page.goto(game.url);
            const middle = page.locator(`#${await page.getByRole("grid").getAttribute("aria-activedescendant")}`);
            await page.evaluate(() => {
                const plain = Object.assign(document.createElement("button"), { id: "plain", textContent: "0" });
                plain.onclick = () => (plain.textContent = `${Number(plain.textContent) + 1}`);
                document.querySelector("header")?.append(plain);
            });
            /** @type {Record<string, number[]>} */
            const times = { "plain button": [], flag: [], "first click": [] };
            for (let round = 1; round <= CLICKS; round++) {
                times["plain button"].push(await timed(page.locator("#plain"), "left"));
                times.flag.push(await timed(middle, "right"), await timed(middle, "right"));
                times["first click"].push(await timed(middle, "left"));
                await page.getByRole("button", { name: "New game" }).click();
                await page.getByText(`seed ${round + 1}`).waitFor();
            }
            for (const [click, all] of Object.entries(times)) {
                const ratio = (median(all) / median(times["plain button"])).toFixed(1);
                rows.push({ grid, click, "median ms": Math.round(median(all)), "worst ms": Math.round(Math.max(...all)), ratio });
            }
        });
    });
}

test("the results", () => console.table(rows));
