// A project on ants is marked by two assistants on machines of their own, and then by the lecturer.
// Each test goes on from the one before it.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, withPage } from "./browser.js";
import { click, open, press, settled } from "./review-class.js";
import { kit, serve, xtask } from "./xtask.js";

/** @import { Page } from "playwright-core" */

const RUBRIC = `scale = 20
[manual]
code = 3
oral = 2
[criteria]
code = [{ points = 2, text = "Names say <b>what</b> they hold." }, { points = 1, text = "Nothing is said twice." }]
`;
const COMMENT = "Say <i>why</i>, and drop the return.";
const folder = mkdtempSync(join(tmpdir(), "markers "));
after(() => rmSync(folder, { recursive: true }));

/** @param {string} path */
const read = (path) => readFileSync(join(folder, path), "utf8");

/** @param {string} path @param {string} text */
function write(path, text) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
}

/** @param {string} file */
const solution = (file) => readFileSync(join(kit, "solutions/ants/src", file), "utf8").replace(/^ *\/\/ (BEGIN|STUB|END).*\n/gm, "");

before(async () => {
    const names = ["Ada King", "Bob Roy", "Cyd Gall", "Dan Fox"];
    const rows = names.map((name, index) => `Participant ${index + 1},${name},,20,\n`);
    write("worksheet.csv", `Identifier,Full name,Grade,Maximum Grade,Feedback comments\n${rows.join("")}`);
    write("roster.csv", `name,group\n${names.map((name, index) => `${name},TP${index < 2 ? 1 : 2}\n`).join("")}`);
    write("rubric.toml", RUBRIC);
    // Cyd's wall takes its armor from a helper that is wrong. Dan's has the same mistake in the step.
    for (const [sender, armor] of [["Ada King_1", "4"], ["Cyd Gall_3", "crate::helpers::armor()"], ["Dan Fox_4", "3"]]) {
        const sent = `class/${sender}_assignsubmission_file`;
        for (const file of ["s01_food_costs.rs", "s02_harvester_ant.rs"]) write(`${sent}/${file}`, solution(file));
        const wall = solution("s03_wall_ant.rs");
        assert.match(wall, /Food\(4\), 4\)/);
        write(`${sent}/s03_wall_ant.rs`, wall.replace("Food(4), 4)", `Food(4), ${armor})`));
        write(`${sent}/my_ants.rs`, `${solution("my_ants.rs")}\npub fn mine() -> u32 {\n    return 1; // </code><script>throw 1</script>\n}\n`);
    }
    write("class/Cyd Gall_3_assignsubmission_file/helpers.rs", "pub fn armor() -> u32 {\n    3\n}\n");
    write("class/Cyd Gall_3_assignsubmission_file/build.rs", "fn main() {}\n");
    write("class/Ada King_1_assignsubmission_file/AUTHORS", "Ada King ada\nBob Roy bob\n");
    const [sent, ...files] = ["class", "rubric.toml", "worksheet.csv", "roster.csv", "out"].map((name) => join(folder, name));
    const options = ["--rubric", "--worksheet", "--roster", "--out"].flatMap((option, index) => [option, files[index]]);
    await xtask(["grade", sent, "--track", "ants", "--steps", "1-3", ...options]);
    for (const copy of ["alice", "boris"]) cpSync(join(folder, "out"), join(folder, copy), { recursive: true });
});

/** @param {string} results @param {string[]} options @param {(page: Page) => Promise<void>} use */
async function reviewing(results, options, use) {
    const server = await serve(["review", join(folder, results), ...options]);
    try {
        await withPage({ server: server.url, viewport: { width: 1366, height: 650 } }, async (page) => {
            await open(page, server.url);
            await use(page);
        });
    } finally {
        await server.stop();
    }
}

/** @param {Page} page @param {string} selector */
const text = (page, selector) => page.locator(selector).innerText();

/** Opens the form for a comment on the line that has `return`. @param {Page} page */
async function commentOnTheReturn(page) {
    await page.locator(".line", { hasText: "return 1;" }).locator("a").click();
    await settled(page);
}

/** @param {Page} page @param {string} keys typed one after another, with no wait for the page */
async function typeFast(page, keys) {
    await page.keyboard.type(keys);
    await settled(page);
}

test("an assistant reads all the code with its advice, comments on a line, and marks by criteria", () =>
    reviewing("alice", ["--as", "Alice", "--question", "code"], async (page) => {
        assert.deepEqual(await page.locator("#topics .topic span:first-child").allInnerTexts(), ["code"]);
        assert.match(await text(page, "h2.file >> nth=-1"), /my_ants.rs 1 warning; 1 item with no doc comment/);
        assert.match(await text(page, "details.note summary"), /unneeded return statement/);
        assert.match(await text(page, "p.note"), /fn mine has no doc comment/);
        assert.match(await text(page, ".criterion >> nth=0"), /Names say <b>what<\/b>/);
        await page.keyboard.type("2");
        await commentOnTheReturn(page);
        await page.keyboard.insertText(COMMENT);
        await press(page, "Enter");
        assert.equal(await text(page, ".comment"), COMMENT);
        assert(await page.locator(".comment").evaluate((note) => note.getBoundingClientRect().top < innerHeight));
        assert(await page.getByText("Not saved yet").isVisible());
        await press(page, "p", "Enter");
        assert.match(await text(page, "#error"), /the points for each criterion/);
        await page.fill("#criterion-1", "0,5");
        await press(page, "Enter");
        await commentOnTheReturn(page);
        await click(page, COMMENT);
        await press(page, "1", "Tab", "1", "Enter", "1", "Tab", "0", "Enter");
        assert.match(await text(page, "#left"), /All marked/);
    }));

test("no key that was meant for a field changes a mark", () =>
    reviewing("boris", ["--as", "Boris", "--group", "tp2"], async (page) => {
        const entries = () => read("boris/markers/boris.toml").match(/^points = .*/gm);
        // A draft for one member gives way to the mark that the group gets from another.
        await typeFast(page, "0.1");
        await press(page, "Escape", "l");
        await typeFast(page, "0.25\n\n");
        await press(page, "Enter");
        assert.match(await text(page, "#error"), /Nothing was typed/);
        assert.deepEqual(entries(), ["points = 0.25"]);
        await press(page, "Escape");
        await page.locator("#topics .topic").first().click();
        await settled(page);
        assert.equal(await page.inputValue("#points"), "0.25");
        await typeFast(page, "ux\n");
        assert.deepEqual(entries(), ["points = 0.25"]);

        await click(page, "oral");
        assert.deepEqual(await page.locator(".groups a span:first-child").allInnerTexts(), ["Cyd Gall", "Dan Fox"]);
        await press(page, "Escape", "j");
        await typeFast(page, "1 sur 2\n");
        assert.match(await text(page, "#error"), /not a number/);
        await page.fill("#points", "");
        // The next mark is begun before its page has come, and that page is the oral that is still open.
        await page.route(/\/mark\?/, (route) => page.waitForTimeout(300).then(() => route.continue()));
        await typeFast(page, "2\n1");
        await typeFast(page, ".5\n");
        assert.deepEqual(entries(), ["points = 0.25", "points = 2", "points = 1.5"]);

        await click(page, "code");
        await press(page, "2", "Tab", "1", "Enter");
    }));

test("a disagreement is held until the lecturer chooses, and then every entry is in the worksheet", async () => {
    for (const name of ["boris", "alice"]) write(`out/markers/${name}.toml`, read(`${name}/markers/${name}.toml`));
    assert.match(await xtask(["grade", "--out", join(folder, "out")]), /2 from Alice, 3 from Boris/);
    const grades = () => [...read("out/worksheet.csv").matchAll(/,"?([\d.]*)"?,20,/g)].map((found) => found[1]);
    assert.deepEqual(grades(), ["", "", "", "16.5"]);
    await reviewing("out", [], async (page) => {
        await click(page, "oral");
        const asked = [];
        for (const points of ["2", "1"]) {
            asked.push(...(await page.locator(".sheet > ol li").allInnerTexts()).slice(0, -1));
            assert.equal(await page.locator(".sheet .source").count(), 4);
            if (points === "2") await press(page, "Escape", "o");
            await page.fill("#points", points);
            await press(page, "Enter");
        }
        assert.equal(new Set(asked).size, 12);

        assert.match(await text(page, "main .warning"), /The markers disagree/);
        await page.locator(".opinions button", { hasText: "Boris" }).click();
        await press(page, "Enter");
        assert.match(await text(page, "#left"), /All marked/);
    });
    assert.deepEqual(grades(), ["19.5", "18.5", "18", "16.5"]);
    assert.match(read("out/worksheet.csv"), /Nothing is said twice \(0.5 \/ 1\).*my_ants.rs:\d+: Say &lt;i&gt;why/);
});

test("a mistake in the helpers can be fixed, and a flag settled beside it", () =>
    reviewing("out", [], async (page) => {
        await page.locator("#topics .topic").first().click();
        await settled(page);
        const flags = page.locator("main .flags tr");
        const count = await flags.count();
        await click(page, "Settle");
        assert.equal(await flags.count(), count - 1);
        await press(page, "e");
        await page.fill("#helpers", "pub fn armor() -> u32 {\n    4\n}\n");
        await press(page, "Control+Enter", "Enter");
        assert.match(read("out/marking.toml"), /new = \["    4"\], helpers = true/);
    }));

test("the student finds the comment under its line, and an oral's sheet prints with its answers apart", () =>
    withPage(PHONE, async (page) => {
        /** @type {{ id: string, feedback: string }} */
        const ada = JSON.parse(read("out/results.json")).students[0];
        const fits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
        await page.goto(pathToFileURL(join(folder, "out", ada.feedback)).href);
        assert.equal(await text(page, '.line:has-text("return 1;") + .comment'), COMMENT);
        assert.match(await text(page, ".by-hand"), /2 \/ 2 — Names say <b>what.*0.5 \/ 1/s);
        await fits();
        await page.goto(pathToFileURL(join(folder, "out/orals.html")).href);
        await page.getByRole("link", { name: "Ada King" }).click();
        assert.equal(await page.locator(".sheet:visible").count(), 1);
        assert(await page.locator(`#${ada.id} .answers ol`).isHidden());
        await fits();
        await page.emulateMedia({ media: "print" });
        assert(await page.locator(`#${ada.id} .answers ol`).evaluate((list) => list.checkVisibility()));
    }));
