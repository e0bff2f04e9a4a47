// The field in a browser, for a student who has written the required steps, the weather and species of their own.
// The tests share one run, in order.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PHONE, withPage } from "./browser.js";
import { Student } from "./student.js";
import { serve } from "./xtask.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const MARKUP = "<img src=x>";
const OWN_SPECIES = `
use crate::{AnimalParameters, Colour, Level, Look, Parameters, Species};

struct Own(&'static str);

impl Species for Own {
    fn look(&self) -> Look {
        Look { name: self.0, letter: '<', colour: Colour::Blue }
    }

    fn level(&self) -> Level {
        Level::SHEEP
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        AnimalParameters { head_count: 0, ..all.sheep }
    }
}

pub fn species() -> Vec<&'static dyn Species> {
    vec![&Own("${MARKUP}"), &Own("rabbit")]
}`;

const student = new Student("field", 8);
const folder = join(student.root, "exercises/field");
/** @type {import("./xtask.js").Server} */
let game;

before(async () => {
    student.save("s11_weather.rs");
    writeFileSync(join(folder, "src/my_species.rs"), OWN_SPECIES);
    mkdirSync(join(folder, "pictures"));
    writeFileSync(
        join(folder, "pictures/rabbit.svg"),
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="#f0f"/></svg>',
    );
    game = await serve(["play", "field", "--web", "--seed", "3", "--steps", "0"], student.options);
});

after(async () => {
    await game?.stop();
    student.remove();
});

/**
 * @param {BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use
 */
const watching = (options, use) =>
    withPage({ server: game.url, ...options }, async (page) => {
        await page.goto(game.url);
        await page.getByRole("application").waitFor();
        await use(page);
    });

/** @type {(page: Page, name: string, count: number) => Promise<void>} */
const counts = (page, name, count) => page.getByRole("group", { name }).getByText(`${name} ${count}`, { exact: true }).waitFor();

/**
 * Waits until the field has pixels of this colour.
 *
 * @param {Page} page
 * @param {number[]} colour
 * @param {number} least how many
 */
const shows = (page, colour, least = 1) =>
    page.waitForFunction(
        ([red, green, blue, least]) => {
            const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(".field-map canvas"));
            const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
            return data.filter((value, at) => at % 4 === 0 && value === red && data[at + 1] === green && data[at + 2] === blue).length >= least;
        },
        [...colour, least],
    );

test("the field runs, is drawn and plotted, and follows its parameters and its weather", () =>
    watching({ viewport: { width: 1366, height: 650 } }, async (page) => {
        await counts(page, "sheep", 200);
        const [wool, grass] = [
            [255, 253, 246],
            [143, 200, 96],
        ];
        await shows(page, grass);
        // With less wool than this on each, the sheep are too small to know.
        await shows(page, wool, 200 * 80);
        await page.getByLabel("Speed", { exact: true }).selectOption("50 a second");
        await page.getByRole("button", { name: "Start", exact: true }).click();
        await page.getByText(/^Step \d\d/).waitFor();
        const plot = await page.getByRole("group", { name: "wolf" }).locator(".field-line").getAttribute("d");
        assert(plot && plot.split("L").length > 10, `${plot}`);
        const together = page.locator(".field-map, .field-plot:visible, input:visible").or(page.getByRole("button", { name: "Pause" }));
        const covered = await together.evaluateAll((all) =>
            all.filter((one) => {
                const { left, width, bottom } = one.getBoundingClientRect();
                return !one.contains(document.elementFromPoint(left + width / 2, bottom - 2));
            }),
        );
        assert.equal(covered.length, 0, "the field, the plots, the sliders and Pause are in sight together");

        await page.getByLabel("grass chance").fill("100");
        await page.getByText(/^grass (1\d|2\d)\d\d$/).waitFor();
        await page.getByRole("button", { name: "Sun" }).click();
        await page.getByText("1.00 → 0.00").waitFor();
        await counts(page, "grass", 0);
        await page.getByText("sun, drought").waitFor();
        assert.match(await page.locator(".field-whole").evaluate((ground) => getComputedStyle(ground).backgroundImage), /cracks/);
        await page.getByRole("button", { name: "Rain" }).click();
        await page.locator('[data-sky="rain"]').waitFor();
        const falling = () => page.locator(".field-air").evaluate((air) => getComputedStyle(air, "::before").animationName);
        assert.equal(await falling(), "field-fall");
        await page.emulateMedia({ reducedMotion: "reduce" });
        assert.equal(await falling(), "none");
        await page.getByLabel("A letter for each step").fill("snow");
        await page.keyboard.press("Enter");
        await page.getByText(/Refused: .*s for sun/).waitFor();
    }));

test("on a phone with no motion it waits, takes AZERTY keys, and shows the student's species", () =>
    watching({ ...PHONE, reducedMotion: "reduce" }, async (page) => {
        await page.getByRole("button", { name: "Start", exact: true }).waitFor();
        await page.keyboard.press("r");
        await counts(page, "wolf", 20);
        await page.locator("body").dispatchEvent("keydown", { key: "é", code: "Digit2" });
        await counts(page, "wolf", 40);
        await page.getByRole("button", { name: "Add rabbit by click" }).press("Enter");
        for (const key of ["z", "z", "ArrowRight", "Enter"]) await page.keyboard.press(key);
        await page.locator(".field-legend").getByText("(31, 20): grass, rabbit").waitFor();
        await shows(page, [255, 0, 255]);

        await counts(page, MARKUP, 0);
        assert.equal(await page.locator('img[src="x"]').count(), 0);
        await page.getByText(/Missing: a hunter of wolves\. .*field\/predator/).waitFor();
        assert(await page.locator("html").evaluate((all) => all.scrollWidth <= all.clientWidth));
    }));

test("a test's field is drawn, with the cells that differ", () =>
    withPage({ server: game.url }, async (page) => {
        // Any address of the server will do, and this one starts no game.
        await page.goto(`${game.url}field/web/game.css`);
        const found = await page.evaluate(async (address) => {
            const { isRow, drawBoard } = await import(address);
            const row = '"W.S   sheep, lifespan 9   wolf, lifespan 10';
            /** @type {Element} */
            const board = drawBoard([row], [row.replace('"', ".")]);
            return {
                rows: [row, '."', "OK", "sheep, lifespan 3", ""].map((line) => isRow(line)),
                counts: ["img", ".differs"].map((selector) => board.querySelectorAll(selector).length),
            };
        }, `${game.url}field/web/scene.js`);
        assert.deepEqual(found, { rows: [true, true, false, false, false], counts: [3, 1] });
    }));

test("a picture that cannot be used is named, and the usual one takes its place", () =>
    watching({}, async (page) => {
        const unused = page.getByText("is not used");
        assert.equal(await unused.count(), 0);
        writeFileSync(join(folder, "pictures/rabbit.svg"), "<svg><circle r='4'/></svg>");
        writeFileSync(join(folder, "pictures/hen.svg"), '<svg xmlns="http://www.w3.org/2000/svg"/>');
        await unused.filter({ hasText: "cannot draw it" }).filter({ hasText: "hen.svg is not used. Nothing" }).waitFor();
        assert.match(await unused.innerText(), /rabbit.svg is not used. The browser cannot draw it.*xmlns/);
        assert.match((await page.getByRole("group", { name: "rabbit" }).locator("img").getAttribute("src")) ?? "", /^blob:/);
    }));
