// The class report and the feedback, on the sample class with a few more students.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, withPage } from "./browser.js";
import { kit, xtask } from "./xtask.js";

/** @import { Page } from "playwright-core" */

const ATTACK = "<img src=x onerror=alert(1)>";
const ABSENT = 991;
const folder = mkdtempSync(join(tmpdir(), "report-"));
const out = join(folder, "out");
const INDEX = pathToFileURL(join(out, "index.html")).href;

/** @type {(kind: "feedback" | "submissions", start: string) => string} */
const pageOf = (kind, start) => {
    const name = readdirSync(join(out, kind)).find((file) => file.startsWith(start));
    assert(name, `no page starts with ${start}`);
    return pathToFileURL(join(out, kind, name)).href;
};

/** @param {Page} page the names of the first students that the table shows */
const firstNames = (page, count = 5) =>
    page.$$eval(
        ".grid tbody:not([hidden]) th > div",
        (names, count) => names.slice(0, count).map((name) => name.firstChild?.textContent?.trim()),
        count,
    );

before(async () => {
    // Two students share one wrong answer, which has markup in it and prints some.
    const wrong = readFileSync(join(kit, "solutions/werewolf/src/s01_startup.rs"), "utf8")
        .replace(/out\.say\(.*;/, `println!("</pre>${ATTACK}"); out.say("${ATTACK}");`)
        .replace(/^ *\/\/ (BEGIN|END|STUB).*\n/gm, "");
    for (const name of [ATTACK, "Zoé"]) {
        mkdirSync(join(folder, "more", name), { recursive: true });
        writeFileSync(join(folder, "more", name, "s01_startup.rs"), wrong);
    }
    const sample = join(kit, "xtask/instructor/sample");
    const rows = Array.from({ length: ABSENT }, (_, n) => `Participant ${1000 + n},Student ${n},s${n}@example.org,,,100,Yes,-,-,\n`);
    writeFileSync(join(folder, "class.csv"), readFileSync(join(sample, "worksheet.csv"), "utf8") + rows.join(""));
    const inputs = [join(sample, "moodle.zip"), join(folder, "more"), "--worksheet", join(folder, "class.csv")];
    await xtask(["grade", ...inputs, "--track", "werewolf", "--rubric", join(sample, "rubric.toml"), "--out", out]);
});

after(() => rmSync(folder, { recursive: true }));

test("without scripts, the report ranks the steps and shows a pair as one", () =>
    withPage({ javaScriptEnabled: false }, async (page) => {
        await page.goto(INDEX);
        // No test fails in the worst step: it loses its points to a compile error.
        const worst = await page.locator(".ranking tbody tr").first().locator("> *").allInnerTexts();
        assert.deepEqual(worst.slice(0, 4), ["role_attach", "33% (2)", "1 / 3", "12"]);
        assert.match(worst[4], /1 not compiling\s+3 not started/);
        assert(await page.getByText("count the 6 submissions that could be judged").isVisible());
        // The two folders are the work of nobody in the worksheet, so they are held, and count no student.
        assert(await page.getByText("mean of 5 students").isVisible());
        assert.match(await page.locator("#held + p + *").innerText(), /<img src=x.*work of no student.*Zoé/s);
        assert.match(await page.locator(".team").innerText(), /Ada Lovelace.*\s+Charles Babbage/);
        assert.equal(await page.locator(".grid th > div").count(), 9 + ABSENT);
        assert(await page.locator("#controls").isHidden());
    }));

test("the class can be sorted and searched", () =>
    withPage({}, async (page) => {
        await page.goto(INDEX);
        const total = page.locator(".grid thead button", { hasText: "Total" });
        await total.click();
        assert.deepEqual(await firstNames(page, 4), [ATTACK, "Zoé", "Blaise Pascal", "Émilie du Châtelet"]);
        await total.press("Enter");
        assert.deepEqual(await firstNames(page, 3), ["Ada Lovelace", "Charles Babbage", "Sophie Germain"]);
        await page.locator("#reversed").uncheck();
        await page.locator("#order").selectOption("role_attach");
        assert((await firstNames(page, 4)).includes("Émilie du Châtelet"));

        await page.locator("#search").fill("CHATELET emi");
        assert.deepEqual(await firstNames(page), ["Émilie du Châtelet"]);
        await page.locator("#search").fill("cbabbage");
        assert.equal(await page.locator("#shown").innerText(), `2 of ${9 + ABSENT} students`);
        await page.locator(".grid tbody:visible .cell a").first().click();
        await page.waitForURL(/ada-lovelace.*#startup$/);
        await page.goBack();
        await page.locator("#shown", { hasText: /^2 of/ }).waitFor();
    }));

test("a search finds whole marks, a failure leads to who failed, and the way back keeps the search", () =>
    withPage({}, async (page) => {
        await page.goto(INDEX);
        const totals = () => page.locator(".grid tbody:not([hidden]) .number > div").allInnerTexts();
        const total = (await totals()).find((text) => /^\d\d+(\.\d+)?$/.test(text)) ?? "";
        await page.locator("#search").fill(total[0]);
        assert(!(await totals()).includes(total));
        await page.locator("#search").fill(Number(total).toFixed(2).replace(".", ","));
        const found = await totals();
        assert(found.includes(total) && found.length < 9);
        await page.locator(".grid tbody:visible th a").first().click();
        await page.getByRole("link", { name: "The class" }).click();
        await page.locator("#shown", { hasText: `${found.length} of` }).waitFor();
        assert(await page.locator("tr:target").evaluate((row) => row.getBoundingClientRect().top < innerHeight));
        const who = page.locator(".ranking .who").first();
        await who.locator("summary").click();
        await who.locator("a").click();
        await page.waitForURL(/emilie.*#role_attach$/);
    }));

test("a copy stands beside its source, on the instructor's page only", () =>
    withPage({}, async (page) => {
        await page.goto(INDEX);
        const row = page.locator(".copies tr", { hasText: "The code of the solutions" });
        await row.locator("a", { hasText: "Sophie Germain" }).click();
        await page.waitForURL(/sophie.*#copies$/);
        const sides = page.locator("#copies details[open] figure");
        assert.deepEqual(await sides.locator("figcaption").allInnerTexts(), ["Sophie Germain", "The solution"]);
        const [left, right] = await Promise.all([0, 1].map((side) => sides.nth(side).boundingBox()));
        assert(left && right && left.y === right.y && left.x + left.width <= right.x);
        await page.getByText("What the student sees").click();
        await page.waitForURL(/feedback/);
        assert.doesNotMatch((await page.locator("body").textContent()) ?? "", /same code|the solution|copy\?|copies/i);
    }));

test("the feedback highlights the wrong character, and the line that does not compile", () =>
    withPage({ javaScriptEnabled: false }, async (page) => {
        await page.goto(pageOf("feedback", "sophie"));
        const failure = page.locator("#startup > .failure");
        assert.deepEqual(await failure.locator("mark").allInnerTexts(), ["é", "e"]);
        assert.match(await failure.innerText(), /Line 1, column 7: expected é, found e\./);
        await page.goto(pageOf("feedback", "emilie"));
        assert.match(await page.locator("#role_attach .failure").innerText(), /cannot find value `slef`/);
        assert.equal((await page.locator("#role_attach mark:visible").innerText()).trim(), "slef.slots.push(slot);");
    }));

test("the feedback speaks to the student, and the remedy is the instructor's", () =>
    withPage({}, async (page) => {
        await page.goto(pageOf("feedback", "evariste"));
        const told = await page.locator(".notes").innerText();
        assert.match(told, /Your tp\.rar could not be read: it is a \.rar archive/);
        assert.doesNotMatch(told, /ask for|by hand/i);
        await page.goto(pageOf("submissions", "evariste"));
        assert.match(await page.locator(".notes").innerText(), /ask for a zip/);
    }));

test("on a phone every page fits, and a student's markup stays text", () =>
    withPage(PHONE, async (page) => {
        const others = ["sophie", "emilie", "img"].map((start) => pageOf("submissions", start));
        const [mine, theirs] = [pageOf("feedback", "img"), pageOf("submissions", "zoe")];
        for (const address of [INDEX, mine, theirs, ...others]) {
            await page.goto(address);
            await page.$$eval("details", (all) => all.forEach((folded) => (folded.open = true)));
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, address);
            assert.equal(await page.locator("img").count(), 0);
        }
        await page.goto(mine);
        assert.equal((await page.locator(".actual .differs").first().innerText()).trim(), ATTACK);
        await page.goto(theirs);
        assert.deepEqual(await page.locator("#copies figcaption").allInnerTexts(), ["Zoé", ATTACK]);
    }));
