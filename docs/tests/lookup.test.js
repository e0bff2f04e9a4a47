import assert from "node:assert/strict";
import { test } from "node:test";
import { address } from "./book.js";
import { withPage } from "./browser.js";

test("a name in a chapter leads to its documentation, and that to its source", () =>
    withPage({}, async (page) => {
        await page.goto(address("ants/s10_bodyguard_ant.html"));
        await page.getByRole("link", { name: "container_mut", exact: true }).first().click();
        await page.waitForURL(/api\/ants\/.*trait\.AntKind\.html#method\.container_mut$/);
        const method = page.locator(":target");
        assert.match(await method.innerText(), /fn container_mut\(&mut self\)/);
        await method.getByRole("link", { name: "Source" }).click();
        await page.waitForURL(/provided\/ant\.rs\.html/);
        assert.match(await page.locator("pre.rust").innerText(), /pub trait AntKind/);
    }));

test("a private function leads to its line", () =>
    withPage({}, async (page) => {
        await page.goto(address("ants/tour.html"));
        await page.getByRole("link", { name: "ants_act", exact: true }).first().click();
        await page.waitForURL(/provided\/phases\.rs\.html#\d+$/);
        const lines = (await page.locator("pre.rust").textContent())?.split("\n") ?? [];
        assert.match(lines[Number(page.url().split("#")[1]) - 1], /fn ants_act/);
    }));

test("a track's documentation can be searched", () =>
    withPage({}, async (page) => {
        await page.goto(address("ants/index.html"));
        await page.getByRole("link", { name: "All the types and functions" }).click();
        await page.waitForURL(/api\/ants\/index\.html$/);
        await page.goto(`${page.url()}?search=hurt_bee`);
        const first = page.locator(".search-results.active a").first();
        assert.match(await first.innerText(), /Colony::\s*hurt_bee/);
        await page.evaluate(() => localStorage.setItem("mdbook-theme", "navy"));
        await page.goto(address("api/ants/trait.AntKind.html"));
        assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
        await page.locator(".to-the-book").click();
        await page.waitForURL(address("index.html"));
    }));

/** @type {[string, RegExp][]} what is typed, and what the first result's page says */
const SEARCHES = [
    ["E0308", /error\[E0308\]/],
    ["error[E0596]", /error\[E0596\]/],
    ["s05_fire_ant.rs", /src\/s05_fire_ant\.rs/],
    ["s05_fire_ant", /s05_fire_ant/],
    ["bodyguard", /bodyguard/i],
    ["heritage", /héritage/i],
];
for (const [words, expected] of SEARCHES) {
    test(`search finds ${words}`, () =>
        withPage({}, async (page) => {
            await page.goto(address("index.html"));
            await page.keyboard.press("s");
            await page.keyboard.type(words);
            const first = page.locator("#mdbook-searchresults a").first();
            await first.waitFor();
            // The same search from an address, as after the Back button.
            await page.reload();
            await first.click();
            await page.waitForURL(/highlight=/);
            // What is found is in sight, even in the answer to a prediction.
            await page.locator("main").getByText(expected).filter({ visible: true }).first().waitFor();
        }));
}
