// Ants in a browser, for a student who has written the required steps and an ant of their own.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PHONE, withPage } from "./browser.js";
import { Student } from "./student.js";
import { serve } from "./xtask.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const MARKUP = "<img src=x><b>&#38;";
const OWN_ANT = `
use crate::{AntKind, AntMaker, Context, Food, Profile, maker};

#[derive(Default)]
struct Shouter;

impl AntKind for Shouter {
    fn profile(&self) -> Profile {
        Profile::new("${MARKUP}", '<', Food(1), 1)
    }

    fn action(&mut self, context: &mut Context) {
        assert!(context.here.place != 7, "too far");
        context.colony.log.write("said ${MARKUP}");
        context.colony.log.draw_shot(context.here, context.here, '&');
    }
}

pub fn ants() -> Vec<AntMaker> {
    vec![maker::<Shouter>]
}`;

const student = new Student("ants", 12);
const folder = join(student.root, "exercises/ants");
/** @type {import("./xtask.js").Server} */
let game;

before(async () => {
    student.save("s06_water.rs", "('~', Colour::Blue)", "('w', Colour::Blue)");
    student.save("s09_containing.rs", '"{}({})"', '"{}<{}>"');
    writeFileSync(join(folder, "src/my_ants.rs"), OWN_ANT);
    mkdirSync(join(folder, "pictures"));
    writeFileSync(join(folder, "pictures/Wall.svg"), '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>');
    game = await serve(["play", "ants", "--web"], student.options);
});

after(async () => {
    await game?.stop();
    student.remove();
});

/**
 * @param {string} options of a new game
 * @param {BrowserContextOptions} context
 * @param {(page: Page) => Promise<void>} use
 */
const playing = (options, context, use) =>
    withPage({ server: game.url, ...context }, async (page) => {
        await page.request.post(`${game.url}act?tab=test`, {
            data: { do: "choose", options: `--seed 1 ${options}`, is_auto: false },
        });
        await page.goto(game.url);
        await place(page, 0).waitFor();
        await use(page);
    });

/** @type {(page: Page, index: number) => import("playwright-core").Locator} */
const place = (page, index) => page.locator(".ants-place").nth(index);
/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name }).click();
/** @type {(page: Page, turn: number) => Promise<void>} */
const reaches = (page, turn) => page.getByText(`Turn ${turn}`, { exact: true }).waitFor();

test("a game is won with the mouse, and its script wins again as Notepad saves it", () =>
    playing("--food 7", {}, async (page) => {
        await press(page, /^thrower/);
        await place(page, 3).click();
        await place(page, 4).click();
        await page.getByText("Refused: too little food: it costs 4, and the colony has 3.").waitFor();
        await page.getByRole("button", { name: "thrower, costs 4, too dear" }).waitFor();
        await press(page, /^harvester/);
        await place(page, 0).click();
        await page.keyboard.type("nnn");
        await press(page, /^thrower/);
        await place(page, 2).click();
        await reaches(page, 3);
        await page.evaluate(() => {
            const animate = Element.prototype.animate;
            /** @param {Parameters<typeof animate>} rest */
            Element.prototype.animate = function (...rest) {
                document.body.dataset.moved += ` ${this.className}`;
                return animate.apply(this, rest);
            };
        });
        await page.keyboard.type("nnnnnnn");
        await page.getByRole("heading", { name: "You won!" }).waitFor();
        const moved = (await page.locator("body").getAttribute("data-moved")) ?? "";
        for (const name of ["ants-bee", "ants-shot", "ants-puff"]) assert(moved.includes(name), `${name} is not in ${moved}`);
        const log = await page.getByLabel("Log").textContent();

        const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("w")]);
        const script = readFileSync(await download.path(), "utf8");
        assert.match(script, /^# menagerie ants script 1: .* --food 7 --seed 1\n0 deploy thrower 0 3\n/);
        /** @type {(text: string) => Promise<void>} */
        const load = (text) =>
            page
                .locator("[type=file]")
                .setInputFiles({ name: "plan.txt", mimeType: "text/plain", buffer: Buffer.from(`\uFEFF${text}`, "utf16le") });
        await load("0 deploy dragon 0 0");
        await page.getByText(/line 1: there is no ant named `dragon`/).waitFor();
        await load(script.replaceAll("\n", "\r\n"));
        await reaches(page, 0);
        await page.keyboard.type("n".repeat(10));
        await page.getByRole("heading", { name: "You won!" }).waitFor();
        assert.equal(await page.getByLabel("Log").textContent(), log);
    }));

test("a game is chosen and lost with an AZERTY keyboard alone, and with no motion", () =>
    playing("", { reducedMotion: "reduce" }, async (page) => {
        await page.keyboard.press("g");
        await page.getByText(/No swarm hive: .*new_bees/).waitFor();
        // Past the four ready-made games, to a tunnel of 2 places and 9 food.
        for (const key of [...Array(6).fill("Tab"), "2", "Tab", "Tab", "9", "Enter"]) await page.keyboard.press(key);
        await page.getByText("Food 9").waitFor();
        await page.locator("body").dispatchEvent("keydown", { key: "é", code: "Digit2" });
        for (const key of ["ArrowRight", "Enter", "x", "ArrowLeft", "Enter", "n", "n", "n"]) await page.keyboard.press(key);
        await reaches(page, 3);
        assert.match(
            await page.getByLabel("Log").innerText(),
            /thrower removed from tunnel 0, place 1\s+0\s+thrower deployed at tunnel 0, place 0/,
        );
        assert.equal(await page.locator(".ants-shot").count(), 1);
        assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
        await page.keyboard.type("x>");
        await page.keyboard.press("Space");
        await page.getByRole("heading", { name: "You lost." }).waitFor();
        assert.equal(await page.locator(".ants-invader").count(), 1);
    }));

test("the student's drawings, ant and picture show on a phone, and their words stay text", () =>
    playing("--moat 3 --food 99", { ...PHONE, hasTouch: true }, async (page) => {
        const ants = [
            ["queen", 1],
            ["thrower", 2],
            ["bodyguard", 2],
            ["wall", 3],
            [MARKUP, 0],
        ];
        for (const [name, index] of ants) {
            await page.getByRole("button", { name: `${name}, costs` }).tap();
            await place(page, Number(index)).tap();
        }
        await press(page, "One turn");
        await page.getByLabel("Log").getByText(`said ${MARKUP}`).waitFor();
        assert.equal(await page.locator('img[src="x"], .ants-log b').count(), 0);
        assert.equal(await page.locator(".is-blue .ants-floor").first().textContent(), "wwwww");
        assert.equal(await place(page, 2).locator(".ants-sign").textContent(), "G<T>");
        assert.equal(await place(page, 2).locator(".is-boosted .ants-dome").count(), 1);

        const widths = await page
            .locator(".ants-card > img")
            .evaluateAll((all) =>
                Promise.all(
                    all
                        .map((one) => /** @type {HTMLImageElement} */ (one))
                        .map((one) => one.decode().then(() => [one.src, one.naturalWidth])),
                ),
            );
        assert.equal(new Set(widths.map(([src]) => src)).size, 15, "thirteen ants, the student's and the shovel");
        assert.deepEqual(widths.map(([, width]) => width).slice(0, 4), [100, 100, 7, 100]);

        await press(page, "Why is the stun ant missing?");
        await page.getByText(/The stun ant is missing\. .*ants\/s\w+_thrower_ant/).waitFor();
        for (const part of ["html", ".ants-world"]) {
            assert(await page.locator(part).evaluate((one) => one.scrollWidth <= one.clientWidth), `${part} is too wide`);
        }
    }));

test("keys reach the game after a click on a card or on the speed list", () =>
    playing("", {}, async (page) => {
        const speed = page.getByLabel("Speed");
        await speed.selectOption("Every 4 s");
        await press(page, /^wall/);
        await page.keyboard.press("Space");
        await page.getByRole("button", { name: "Pause" }).waitFor();
        await speed.dispatchEvent("pointerdown");
        await speed.focus();
        await page.keyboard.press("Space");
        await page.getByRole("button", { name: "Start", exact: true }).waitFor();
        await speed.focus();
        await page.keyboard.press("2");
        await page.getByRole("button", { name: /^thrower/, pressed: true }).waitFor();
        assert.equal(await speed.inputValue(), "Every 4 s");
    }));

test("a picture of the student's has a preview, and one that cannot be used has a notice in sight", () =>
    playing("", { viewport: { width: 1366, height: 650 } }, async (page) => {
        await press(page, /^wall/);
        await place(page, 1).hover();
        const preview = await place(page, 1).evaluate((one) => getComputedStyle(one, "::before").backgroundImage);
        assert(preview.includes(`${game.url}pictures/Wall.svg`), preview);
        const broken = join(folder, "pictures/fire.png");
        writeFileSync(broken, "no picture");
        const box = await page.getByText("fire.png is not used. The browser cannot draw it").boundingBox();
        assert(box && box.y + box.height < 200);
        rmSync(broken);
    }));

test("a panic in a running game disables it, and each way back pauses it and keeps the colony and the speed", () =>
    playing("--food 31 --tunnels 2", {}, async (page) => {
        await page.getByLabel("Speed").selectOption("2 a second");
        await press(page, `${MARKUP}, costs`);
        await place(page, 7).click();
        await page.getByText("Food 30").waitFor();
        const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("w")]);
        await page.locator("[type=file]").setInputFiles(await download.path());
        await page.getByText("is loaded").waitFor();
        for (const recovery of ["Take that move back", "Start again"]) {
            await page.getByRole("button", { name: "Start", exact: true }).click();
            await page.getByText("my_ants.rs panicked").waitFor();
            for (const name of ["Save script", "New game"]) assert(await page.getByRole("button", { name }).isDisabled());
            await press(page, recovery);
            await page.getByRole("button", { name: "Start", exact: true, disabled: false }).waitFor();
            const { view } = await (await page.request.get(`${game.url}state`)).json();
            assert.deepEqual([view.setup.tunnels, view.food, view.pace, view.turn], [2, 30, 3, 0]);
        }
    }));

test("a test's tunnels are drawn, with the places that differ", () =>
    withPage({ server: game.url }, async (page) => {
        // Any address of the server will do, and this one starts no game.
        await page.goto(`${game.url}ants/web/game.css`);
        const found = await page.evaluate(async (address) => {
            const { isRow, drawBoard } = await import(address);
            const row = "~ bodyguard:2[damage 1](thrower:1+) | W3[slow 3, skips 0][stuns 1] B5 | .";
            /** @type {Element} */
            const board = drawBoard([row], [`(a bee got through) ${row.replace("B5", "B4")}`]);
            const counts = [".is-blue", ".is-guard.is-boosted", ".ants-bee", ".ants-slowed", ".ants-stunned", ".differs"];
            return {
                rows: [row, "wall:4", "a | b", "cost 4, armor 4", ""].map((line) => isRow(line)),
                counts: counts.map((selector) => board.querySelectorAll(selector).length),
            };
        }, `${game.url}ants/web/scene.js`);
        assert.deepEqual(found, { rows: [true, true, false, false, false], counts: [1, 1, 2, 1, 1, 2] });
    }));
