// Minesweeper in a browser, and with it all that the games share. The tests share one game, in order.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, withPage } from "./browser.js";
import { Student } from "./student.js";
import { serve } from "./xtask.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** What a save may take to show, on a busy machine. */
const BUILD_MS = 90_000;
const SPREAD = "s03_case_vide_propagation.rs";
const END = "s07_game_end.rs";
const TOGGLE = "terrain.case_mut(position).toggle_flag();";
/** In place of that line: one fault for a flag in the first row, one for the second, one for the rest. */
const RUNAWAYS = [
    "fn deep(n: u64) -> u64 { std::hint::black_box(deep(n + 1)) + 1 } if position.row == 0 { deep(0); }",
    "let mut all = Vec::new(); while position.row == 1 { all.push([1_u8; 4096]); std::hint::black_box(&all); }",
    // This loop calls a function that has sound loops of its own.
    "while mines_left(terrain) > 0 {}",
];

/** Every step but `undo` is written. */
const student = new Student("minesweeper", 9);
/** @type {import("./xtask.js").Server} */
let game;

before(async () => {
    game = await serve(["play", "minesweeper", "--web", "--seed", "7"], student.options);
});

after(async () => {
    await game?.stop();
    student.remove();
});

/**
 * @param {BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use
 */
const playing = (options, use) =>
    withPage({ server: game.url, ...options }, async (page) => {
        page.setDefaultTimeout(BUILD_MS);
        await page.goto(game.url);
        await page.getByRole("grid").waitFor();
        await use(page);
    });

/** @type {(page: Page, index: number) => import("playwright-core").Locator} */
const cell = (page, index) => page.locator(`[data-index="${index}"]`);
/** @type {(page: Page, index: number, symbol: string) => Promise<void>} */
const shows = (page, index, symbol) => page.locator(`[data-index="${index}"][data-symbol="${symbol}"]`).waitFor();
/** @param {Page} page */
const board = (page) => page.locator("[data-symbol]").evaluateAll((cells) => cells.map((one) => one.dataset.symbol).join(""));
/** @type {(symbols: string, wanted: string) => number[]} */
const where = (symbols, wanted) => [...symbols].flatMap((symbol, index) => (wanted.includes(symbol) ? [index] : []));

/**
 * Clicks on cells of a grid of 9 by 9. It is much quicker than asking for each cell's place.
 *
 * @param {Page} page
 * @param {number[]} indices
 * @param {"left" | "right"} button
 */
async function clickAll(page, indices, button) {
    const box = await cell(page, 0).boundingBox();
    assert(box);
    for (const index of indices) {
        await page.mouse.click(box.x + ((index % 9) + 0.5) * box.width, box.y + (Math.floor(index / 9) + 0.5) * box.height, { button });
    }
}

/** @param {number} index in a grid of 9 by 9 */
function around(index) {
    const isNear = (/** @type {number} */ other) =>
        Math.abs((other % 9) - (index % 9)) <= 1 && Math.abs(Math.floor(other / 9) - Math.floor(index / 9)) <= 1;
    return [...Array(81).keys()].filter((other) => other !== index && isNear(other));
}

/**
 * Does something, and waits until the board has changed.
 *
 * @param {Page} page
 * @param {() => Promise<void>} act
 */
async function changing(page, act) {
    const old = await board(page);
    await act();
    const deadline = Date.now() + 30_000;
    while ((await board(page)) === old) assert(Date.now() < deadline, "the board does not change");
}

/** @type {number[]} where seed 7 has them, after a first click in the middle */
let mines;

test("a game is lost by keyboard, after a chain reaction in waves", () =>
    playing({}, async (page) => {
        await page.getByText("No undo. minesweeper/undo is not written yet.").waitFor();
        await changing(page, () => page.keyboard.press("Space"));
        const waits = await page.locator(".is-opening").evaluateAll((cells) => cells.map((one) => one.style.getPropertyValue("--wait")));
        assert.equal(waits.length, 81 - where(await board(page), "#").length);
        assert(new Set(waits).size > 2, `${waits}`);
        let at = 40;
        for (let symbols; !(symbols = await board(page)).includes("@"); ) {
            const to = symbols.indexOf("#");
            for (; at % 9 !== to % 9; at += at % 9 < to % 9 ? 1 : -1) await page.keyboard.press(at % 9 < to % 9 ? "ArrowRight" : "ArrowLeft");
            for (; at !== to; at += at < to ? 9 : -9) await page.keyboard.press(at < to ? "ArrowDown" : "ArrowUp");
            await changing(page, () => page.keyboard.press("Enter"));
        }
        await page.getByText("✗ You lost.").waitFor();
        mines = where(await board(page), "*@");
        assert.equal(mines.length, 10);
    }));

test("a panic names its step and line, and prints stay text", () =>
    playing({}, async (page) => {
        const lost = await board(page);
        const place = student.save(SPREAD, "let mut spreading", `println!("<b>hi</b>"); assert!(position.row == 4, "<i>no</i>"); let mut spreading`);
        const notice = page.getByRole("alert");
        await notice.getByText("minesweeper/case_vide_propagation panicked").waitFor();
        assert.match(await notice.innerText(), new RegExp(`${place}\\s+<i>no</i>`));
        assert.match(await page.locator(".prints").innerText(), /<b>hi<\/b>/);
        assert(where(await board(page), "#").length > where(lost, "#").length, "the board is as before the panic");
        await page.getByRole("button", { name: "Start again" }).click();
        await shows(page, 40, "#");
    }));

test("a compile error and code that runs away name their line, and the next save recovers", () =>
    playing({}, async (page) => {
        await changing(page, () => cell(page, 40).click());
        const notice = page.getByRole("alert");
        const place = student.save(END, TOGGLE, "terrain.oops();");
        await notice.getByText("minesweeper/game_end: does not compile").waitFor();
        assert.match(await notice.first().innerText(), new RegExp(`${place}[^]*no method named .oops.[^]* terrain.oops`));

        const [file, line] = student.save(END, TOGGLE, RUNAWAYS.join("\n")).split(":");
        await notice.first().waitFor({ state: "detached" });
        for (const [row, what] of ["called itself too many times", "took memory without end", "did not end"].entries()) {
            await cell(page, row < 2 ? row * 9 : mines[9]).click({ button: "right" });
            await notice.getByText(`minesweeper/game_end ${what}`).waitFor();
            assert.match(await notice.innerText(), new RegExp(`${file}:${Number(line) + row}\\s`));
            if (row === 2) break;
            await page.getByRole("button", { name: "Take that move back" }).click();
            await notice.waitFor({ state: "detached" });
        }

        student.save(END);
        student.save(SPREAD);
        await shows(page, mines[9], "F");
        assert.equal(await notice.count(), 0);
        await page.getByRole("button", { name: "9 of 10 steps are yours" }).click();
        assert.match(await page.getByRole("dialog").innerText(), /chord\s+✓ yours\s+undo\s+not in the game: not written yet/);
    }));

test("the game goes on after a reload and in a second tab, and is won with flags and a chord", () =>
    playing({ reducedMotion: "reduce" }, async (page) => {
        await shows(page, mines[9], "F");
        const other = await page.context().newPage();
        await other.emulateMedia({ reducedMotion: "no-preference" });
        await other.goto(game.url);
        await clickAll(page, mines.slice(0, 9), "right");
        await other.getByRole("img", { name: "0 mines left", exact: true }).waitFor();
        const tick = (/** @type {string} */ tab) => page.request.post(`${game.url}tick?tab=${tab}`, { data: '"second"' });
        const ticked = [await (await tick("a")).json(), await (await tick("b")).json()];
        assert(ticked.includes(null), "two tabs must not both make time pass");

        await page.reload();
        await shows(page, mines[0], "F");
        const symbols = await board(page);
        const number = where(symbols, "12345678").find((index) => around(index).some((near) => symbols[near] === "#"));
        assert(number !== undefined);
        await changing(page, () => cell(page, number).click());
        const chorded = await board(page);
        assert(around(number).every((near) => chorded[near] !== "#"));
        // The win must plant this flag again.
        await changing(page, () => clickAll(page, [mines[0]], "right"));
        await clickAll(page, where(chorded, "#"), "left");
        for (const tab of [page, other]) await tab.getByText("✓ You won!").waitFor();
        assert.deepEqual(where(await board(page), "F"), mines);
        assert.equal(await page.getByRole("img", { name: "mines left" }).innerText(), "0");
        assert.equal(await page.locator(".is-opening, .confetti i").count(), 0);
        assert(await other.locator(".confetti i").count());
        assert.notEqual(await page.getByRole("timer").innerText(), "0:00");
    }));

test("on a phone with AZERTY keys, a long press flags and the page fits", () =>
    playing({ ...PHONE, hasTouch: true }, async (page) => {
        await page.getByRole("grid").dispatchEvent("keydown", { key: '"', code: "Digit3" });
        await page.getByText("30 by 16, seed 8").waitFor();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
        const middle = 8 * 30 + 15;
        const box = await cell(page, middle).boundingBox();
        assert(box);
        const touch = await page.context().newCDPSession(page);
        // On a busy machine, a tap could last as long as a long press.
        await page.clock.pauseAt(Date.now() + 60_000);
        await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: box.x + 9, y: box.y + 9 }] });
        await page.clock.runFor(500);
        await shows(page, middle, "F");
        await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await cell(page, middle + 3).tap();
        await shows(page, middle + 3, ".");
        await shows(page, middle, "F");
    }));

test("a taken port and a wrong option are refused", async () => {
    const refused = (/** @type {string[]} */ ...more) => serve(["play", "minesweeper", "--web", ...more], student.options);
    await assert.rejects(refused("--port", new URL(game.url).port), /another program uses port/);
    await assert.rejects(refused("--width", "0"), /\nerror: a side goes from 1 to 1000 cells/);
});

test("Ctrl-C ends the server, and the page says so", () =>
    playing({}, async (page) => {
        await game.stop();
        await page.getByRole("alert").getByText("The command has stopped").waitFor();
    }));

test("a failing test is shown at its first difference, and passes after a save", async (t) => {
    student.save(SPREAD, "spreading.push_back(neighbour);", "");
    const film = await serve(["check", "case_vide_propagation", "--test", "with_any_board_the_spread_goes_as_far_as_it_can", "--web"], student.options);
    t.after(() => film.stop());
    await withPage({ server: film.url }, async (page) => {
        page.setDefaultTimeout(BUILD_MS);
        await page.goto(film.url);
        await page.getByRole("heading", { name: "the first difference" }).waitFor();
        const marked = (/** @type {string} */ name) =>
            page.getByRole("region", { name }).locator(".differs").evaluateAll((cells) => cells.map((one) => one.dataset.symbol).join(""));
        assert.match(await marked("Expected"), /^[.\d]+$/);
        assert.match(await marked("Actual"), /^[#F]+$/);
        await page.keyboard.press("ArrowLeft");
        await page.getByRole("heading", { name: "as expected" }).waitFor();
        assert.equal(await marked("Actual"), "");
        student.save(SPREAD);
        await page.getByText("✓ This test passes").waitFor();
    });
});
