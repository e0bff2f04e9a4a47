import assert from "node:assert/strict";
import { test } from "node:test";
import { address, pages } from "./book.js";
import { withPage } from "./browser.js";

// The example in the authors' manual. Its answer is 2.
const EXAMPLE = address("authors/steps.html");

test("a wrong answer is corrected, and only then is the reason shown", () =>
    withPage({}, async (page) => {
        await page.goto(EXAMPLE);
        const [check, verdict] = [page.getByText("Check my answer"), page.getByRole("status")];
        const why = page.locator(".predict details p");
        await check.click();
        assert.equal(await verdict.innerText(), "Choose an answer first.");
        assert(await page.locator(".predict summary").isHidden());

        await page.getByRole("group", { name: /A loaf costs/ }).getByLabel("360").check();
        assert(await why.isHidden());
        await check.click();
        assert.equal(await verdict.innerText(), "No: you chose 3, and the answer is 2.");
        assert.equal(await page.locator(".wrong").innerText(), "360");
        assert.equal(await page.locator(".correct").innerText(), "240");
        assert(await why.isVisible());

        await page.getByLabel("120", { exact: true }).check();
        assert.equal(await page.locator(".correct, .wrong, [role=status]:not(:empty)").count(), 0);
    }));

test("the keyboard is enough, and its arrows do not turn the page", () =>
    withPage({}, async (page) => {
        await page.goto(EXAMPLE);
        await page.getByRole("radio").first().focus();
        for (const key of ["Space", "ArrowRight", "Tab", "Enter"]) await page.keyboard.press(key);
        assert.equal(await page.getByRole("status").innerText(), "Right.");
        assert.equal(await page.locator(".wrong").count(), 0);
        assert.equal(page.url(), EXAMPLE);
    }));

test("without scripts, the choices are a list and the answer unfolds", () =>
    withPage({ javaScriptEnabled: false }, async (page) => {
        await page.goto(EXAMPLE);
        assert.deepEqual(await page.locator(".predict li").allInnerTexts(), ["120", "240", "360"]);
        assert(await page.locator(".predict details p").isHidden());
        await page.locator(".predict summary").click();
        assert(await page.locator(".predict details p").isVisible());
    }));

test("each chapter asks what the game will do, and accepts its own answers", () =>
    withPage({}, async (page) => {
        const chapters = pages.filter((path) => /\/s\d\d_/.test(path));
        assert(chapters.length > 0);
        const faulty = [];
        for (const chapter of chapters) {
            await page.goto(address(chapter));
            const verdicts = await page.locator(".predict").evaluateAll((predictions) =>
                predictions.map((prediction) => {
                    const answer = Number(prediction.querySelector("details")?.dataset.answer);
                    prediction.querySelectorAll("input")[answer - 1]?.click();
                    prediction.querySelector("form")?.requestSubmit();
                    return prediction.querySelector("[role=status]")?.textContent;
                }),
            );
            const hasGame = (await page.locator(".predict.game").count()) > 0;
            if (!hasGame || verdicts.some((verdict) => verdict !== "Right.")) faulty.push(chapter);
        }
        assert.deepEqual(faulty, []);
    }));
