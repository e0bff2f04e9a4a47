// One class is marked from start to end, so each test goes on from the one before it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PHONE, withPage } from "./browser.js";
import { BY_HOUR, Class, SORT, click, open, press, settled, type } from "./review-class.js";
import { serve } from "./xtask.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const REMARK = "Minutes count too: <b>8h05</b> & 8h30.";
const group = new Class();
/** @type {import("./xtask.js").Server} */
let server;

before(async () => {
    await group.grade();
    server = await serve(["review", group.out]);
});
after(() => server?.stop());

/** @param {(page: Page) => Promise<void>} use @param {BrowserContextOptions} options */
const marking = (use, options = {}) =>
    withPage({ server: server.url, ...options }, async (page) => {
        await open(page, `${server.url}?topic=sorting/sort_heures/times`);
        await use(page);
    });

/** @param {Page} page @param {string} selector */
const text = (page, selector) => page.locator(selector).innerText();

/** @param {Page} page @param {string} selector @param {string | RegExp} words */
async function follow(page, selector, words) {
    await page.locator(`${selector} a`, { hasText: words }).click();
    await settled(page);
}

const isStale = () => existsSync(join(group.out, "OUT-OF-DATE.txt"));

test("the same failures are one group, with the code highlighted beside the rule", () =>
    marking(async (page) => {
        const groups = await page.locator(".groups a").allInnerTexts();
        assert.equal(groups.length, 2);
        assert.match(groups[0], /^3 × wrong result/);
        assert.match(groups[1], /^1 × error: expected `;`/);
        assert.match(await text(page, "main dl.failure >> nth=0"), /to the minute/);
        const marked = (await page.locator("aside mark").allInnerTexts()).join("");
        assert.match(marked, /fn sort_heures.*<script>throw 1<\/script>/s);
        assert.doesNotMatch(marked, /sort_timetable/);
        await press(page, "l");
        assert.equal(await text(page, ".members [aria-current]"), "Cyd Charisse");
        await press(page, "j");
        assert.equal(await text(page, ".members [aria-current]"), "Dan <b>Bold");
        await page.goBack();
        await page.locator(".members [aria-current]", { hasText: "Cyd" }).waitFor();
    }));

test("hidden names are nowhere in the page, even in the code", () =>
    marking(async (page) => {
        await press(page, "a");
        for (const key of ["l", "l", "j", "J", "J", "j", "j", "j", "J", "a", "c", "j", "j", "j", "k"]) {
            assert.doesNotMatch(page.url() + (await page.content()), /Ada\b|ovelace|Noyce|Charisse|Bold|Curie/);
            if (await page.locator("input:focus").count()) await press(page, "Escape");
            await press(page, key);
        }
    }));

test("a bad number is refused, and what was typed stays", () =>
    marking(async (page) => {
        await type(page, "2,5", REMARK);
        await press(page, "Enter");
        assert.match(await text(page, "#error"), /Not saved: the points go from 0 to 2/);
        await press(page, "Escape", "j", "k");
        assert.equal(await page.inputValue("#remark"), REMARK);
        assert(!existsSync(join(group.out, "marking.toml")));
    }));

test("a group's mark passes by a student who has a correction, and a remark is reused", () =>
    marking(async (page) => {
        group.write("out/adjustments.csv", "id,correction,comment\nEve Curie,0.5,For the minutes\n");
        await page.getByText("2 of these 3").waitFor();
        await type(page, "1,25", REMARK);
        await press(page, "Enter");
        assert.match(group.read("out/marking.toml"), /points = 1.25\n/);
        assert.match(await text(page, "main .notice"), /correction of \+0.5.*For the minutes/);
        await press(page, "p", "ArrowDown", "Enter");
        assert.match(await text(page, "#undo"), /1.25 on sort_heures\/times for Eve Curie/);
        await press(page, "Control+z");
        assert.deepEqual(await page.locator(".members b").allInnerTexts(), ["1.25", "1.25"]);
        await press(page, "0", "Enter");
        assert.match(await text(page, "#undo"), /0 on sort_heures\/times for Eve Curie/);
    }));

test("a second tab does not overwrite what it has not seen", () =>
    marking(async (page) => {
        await follow(page, ".groups", "3 ×");
        await press(page, "l");
        const other = await page.context().newPage();
        await open(other, page.url());
        await press(page, "o");
        await type(page, "1.5", "First tab");
        await press(other, "o");
        await type(other, "0.5", "Second tab");
        await press(other, "Enter");
        await press(page, "Enter");
        assert.match(await text(page, "#error"), /in another tab/);
        assert.equal(await text(page, ".members [aria-current]"), "Cyd Charisse 0.5");
        await press(page, "Enter");
        await other.locator("#undo", { hasText: "1.5 on" }).waitFor();
        await follow(other, "#bar", "History");
        assert.match(await text(other, "#history"), /First tab.*Second tab/s);
    }));

test("a remark is changed for all who have it, and the history takes that back", () =>
    marking(async (page) => {
        await press(page, "p", "ArrowDown", "Enter", "K", "j", "o");
        assert(await page.getByLabel("all 2 who have this remark").isChecked());
        await type(page, "1", "On second thoughts");
        await press(page, "Enter");
        await follow(page, "#bar", "History");
        const last = page.locator("#history tr").first();
        assert.match(await last.innerText(), /1 on sort_heures\/times for a group of 2/);
        for (const name of ["Undo", "Redo", "Undo"]) {
            await last.getByRole("button", { name }).click();
            await settled(page);
        }
        await press(page, "Control+z");
        assert.equal(await page.locator("#history .undone").count(), 3);
    }));

test("an edit is judged in the sandbox, and wins its points less a deduction", () =>
    marking(async (page) => {
        const sent = "class/Dan Bold_4_assignsubmission_file/s02_sort_heures.rs";
        const original = group.read(sent);
        await press(page, "e");
        assert.equal(await page.inputValue("#code"), original);
        // It sorts only if it can read the rubric, as it could with the instructor's rights.
        const reads = `if std::fs::read(${JSON.stringify(join(group.folder, "rubric.toml"))}).is_ok() { all.sort() }`;
        await page.fill("#code", original.replace("= heures ", "= heures; ").replace("all.sort();", reads));
        await press(page, "Control+Enter");
        assert.deepEqual(await page.locator("#outcome td:last-child").allInnerTexts(), ["fails", "passes"]);
        await page.fill("#code", original.replace("= heures ", "= heures; "));
        await press(page, "Control+Enter");
        assert.match(await text(page, "main .card"), /Points that the edit wins: 4/);
        await page.fill("#remark", "One semicolon.");
        await press(page, "Enter");
        assert.match(await text(page, "main h1"), /^oral/);
        assert.equal(group.read(sent), original);
    }));

test("with names hidden, the editor has no comment, and an edit keeps it all the same", () =>
    marking(async (page) => {
        await follow(page, ".groups", "expected `;`");
        await press(page, "a", "e");
        const shown = await page.inputValue("#code");
        assert.doesNotMatch(shown, /Bold/);
        await page.fill("#code", shown.replace("= heures ", "= heures; "));
        await press(page, "Control+Enter");
        assert.deepEqual(await page.locator("#outcome td:last-child").allInnerTexts(), ["passes", "passes"]);
        await click(page, "Show names");
        assert.match(await page.inputValue("#code"), /= heures; \/\/ <\/textarea><b>Bold/);
    }));

test("partners share a report, which is in view, and each has an oral", () =>
    marking(async (page) => {
        await follow(page, "#topics", "oral");
        const report = await page.request.get(new URL((await page.getAttribute("iframe", "src")) ?? "", page.url()).href);
        assert.equal(report.headers()["content-type"], "application/pdf");
        assert.match(await report.text(), /Our report/);
        const frame = await page.locator("iframe").elementHandle();
        await press(page, "Escape", "o");
        await type(page, "2", "Clear answers.");
        await press(page, "Enter");
        assert(await frame?.evaluate((element) => element.isConnected));
        await type(page, "1");
        await press(page, "Enter", "Escape", "J");
        await type(page, "1.5");
        await press(page, "Enter");
    }));

test("the exports follow, and have every entry", () =>
    marking(async (page) => {
        await page.locator("#status.fresh").waitFor();
        assert(!isStale());
        assert.deepEqual(group.grades(), [6.75, 5.75, 3.5, 3.5, 2.5]);
        assert.match(group.read("out/worksheet.csv"), /sort_heures\/times: 1.25 \/ 2 by hand. Minutes count too: &lt;b&gt;/);
        assert.match(group.feedback("Ada"), /1.25 \/ 2.*&lt;b&gt;8h05/s);
        assert.match(group.feedback("Ada"), /Clear answers/);
        assert.doesNotMatch(group.feedback("Bob"), /Clear answers/);
        assert.match(group.feedback("Dan"), /One semicolon.*<del[^>]*> *let all = heures \/.*<ins[^>]*> *let all = heures; /s);
    }));

test("a flag is settled with one click, and an undo brings it back", () =>
    marking(async (page) => {
        await press(page, "f");
        const row = page.locator(".flags tr", { hasText: "Eve Curie" }).filter({ hasText: "It has no report" });
        await row.getByRole("button", { name: "Settle" }).click();
        await settled(page);
        assert.equal(await row.count(), 0);
        assert.match(group.read("out/marking.toml"), /settles = "files-/);
        await press(page, "Control+z", "f");
        assert.equal(await row.count(), 1);
    }));

test("it fits a phone", () =>
    marking(async (page) => {
        for (const key of ["Escape", "e", "Escape", "c", "Escape", "J", "J", "Escape", "f"]) {
            await press(page, key);
            assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), page.url());
        }
    }, PHONE));

test("a kill and an editor's older file lose nothing, and the folder says that it is behind", () =>
    marking(async (page) => {
        const older = group.read("out/marking.toml");
        // While this cell is wrong, marking goes on and no export can be written.
        const typed = group.read("out/adjustments.csv");
        group.write("out/adjustments.csv", typed.replace("0.5", "half"));
        await follow(page, "#topics", "report");
        await type(page, "2");
        await press(page, "Enter");
        await page.locator("#status.failed", { hasText: "`half` is not a number" }).waitFor();
        await server.stop("SIGKILL");
        assert(isStale());
        await type(page, "1");
        await press(page, "Enter");
        assert.match(await text(page, "#error"), /Not saved. The command has stopped/);
        group.write("out/marking.toml", older);
        group.write("out/adjustments.csv", typed);
        server = await serve(["review", group.out]);
    }));

test("a regrade keeps the marks, and flags those whose code or verdict has changed", () =>
    marking(async (page) => {
        group.hand("Cyd Charisse_3", SORT);
        group.hand("Ada Lovelace_1", BY_HOUR);
        // Bob now hands in his own copy. His oral follows him, and the two copies are marked as one.
        group.hand("Bob Noyce_2", BY_HOUR);
        group.sign("Bob Noyce_2");
        assert.match(await group.grade(), /was marked by hand/);
        // The pair's marks are held until the mark for their changed code is confirmed.
        assert.deepEqual(group.grades(), [6, 3.5, 2.5]);
        await page.locator(".groups", { hasText: "passes now" }).waitFor();
        await follow(page, ".groups", "3 ×");
        assert.match(await text(page, "main .warning"), /The code has changed since. Your points still count/);
        await press(page, "o", "p", "Enter");
        assert.match(await text(page, "main .warning"), /yours are not counted/);
        await click(page, "Remove the mark");
        assert.equal(await page.locator(".flagged").count(), 0);
    }));

test("Ctrl-C writes the last exports", async () => {
    await server.stop();
    assert(!isStale());
    assert.doesNotMatch(group.read("out/grades.csv"), /was marked by hand/);
    assert.deepEqual(group.grades(), [6.75, 5.75, 6, 3.5, 2.5]);
});

/** Mends Dan's semicolon, with `code` to sort the times. @param {Page} page @param {string} code */
async function tryEdit(page, code) {
    const original = group.read("class/Dan Bold_4_assignsubmission_file/s02_sort_heures.rs");
    await follow(page, ".groups", "expected `;`");
    await press(page, "e");
    await page.fill("#code", original.replace("= heures ", "= heures; ").replace("all.sort();", code));
    await press(page, "Control+Enter");
}

test("an edit is judged only with the class's tests, hidden ones included, and with its rights", async () => {
    const hidden = `mod times { #[test] fn many() {
        let mut times = ["9h00"; 100].map(crate::support::heure);
        times[99] = crate::support::heure("8h00");
        let rule = harness::Rule::of("sort_heures", "A long list is sorted too.");
        sorting::s02_sort_heures::sort_heures(&mut times);
        rule.text(crate::support::spaced(&times[..1]), "08h00");
    } }`;
    group.write("hidden/s02_sort_heures.rs", hidden);
    group.write("rubric.toml", `hidden_tests = "hidden"\n${group.read("rubric.toml")}`);
    server = await serve(["review", group.out]);
    await marking(async (page) => {
        await tryEdit(page, "all.sort();");
        assert.match(await text(page, "#error"), /Not tried: the tests or the kit have changed/);
    });
    await group.grade();
    await marking(async (page) => {
        await tryEdit(page, "if all.len() != 100 { all.sort() }");
        assert.deepEqual(await page.locator("#outcome td:last-child").allInnerTexts(), ["fails", "passes"]);
        assert.match(await text(page, "body"), /A long list is sorted too/);
    });
    await group.grade("--unconfined");
    await marking(async (page) => {
        await tryEdit(page, "all.sort();");
        assert.match(await text(page, "#error"), /Not tried: this class was graded with `--unconfined`/);
    });
});
