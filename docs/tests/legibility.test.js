import assert from "node:assert/strict";
import { test } from "node:test";
import { address, pages } from "./book.js";
import { PHONE, withPage } from "./browser.js";

test("on a phone, no table, message, diagram or Rust code is cut or too small", () =>
    withPage(PHONE, async (page) => {
        const faults = [];
        for (const path of pages) {
            await page.goto(address(path));
            faults.push(...(await page.evaluate(unreadable)).map((fault) => `${path}: ${fault}`));
        }
        assert.deepEqual(faults, []);
    }));

test("on a phone, a board that is too wide keeps its lines, and says that it scrolls", () =>
    withPage(PHONE, async (page) => {
        await page.goto(address("ants/s10_bodyguard_ant.html"));
        const styles = await page.locator(".board.scrolls").first().evaluate((board) => {
            const note = getComputedStyle(board.parentElement ?? board, "::after").content;
            return `${getComputedStyle(board).whiteSpace} ${note}`;
        });
        assert.match(styles, /^pre "Scroll sideways/);
    }));

test("on a wide screen, tables keep their columns and diagrams are whole", () =>
    withPage({ viewport: { width: 1280, height: 800 } }, async (page) => {
        await page.goto(address("ants/tour.html"));
        assert(await page.locator("thead").first().isVisible());
        assert(await page.locator(".diagram").isVisible());
        assert.equal(await page.locator(".too-wide").count(), 0);
    }));

for (const theme of ["light", "rust", "coal", "navy", "ayu"]) {
    test(`links have AA contrast in the theme ${theme}`, () =>
        withPage({}, async (page) => {
            await page.addInitScript((name) => localStorage.setItem("mdbook-theme", name), theme);
            for (const path of ["ants/tour.html", "reference/troubleshooting.html?search=ant"]) {
                await page.goto(address(path));
                await page.locator(`html.${theme} .sidebar a.active`).waitFor();
                if (path.includes("?")) await page.locator("#mdbook-searchresults a").first().waitFor();
                const links = page.locator("main a, .sidebar a, #mdbook-searchresults a");
                assert.deepEqual(await links.evaluateAll(faint), []);
            }
        }));
}

for (const theme of ["light", "dark", "ayu"]) {
    test(`the documentation's links have AA contrast in the theme ${theme}`, () =>
        withPage({}, async (page) => {
            await page.addInitScript((name) => {
                localStorage.setItem("rustdoc-use-system-theme", "false");
                localStorage.setItem("rustdoc-theme", name);
            }, theme);
            await page.goto(address("api/ants/trait.AntKind.html"));
            await page.locator(`html[data-theme=${theme}]`).waitFor();
            assert.deepEqual(await page.locator("a:visible").evaluateAll(faint), []);
        }));
}

/** Runs in the page. It opens every answer, and lists what cannot be read. */
async function unreadable() {
    for (const folded of document.querySelectorAll("details")) {
        folded.hidden = false;
        folded.open = true;
    }
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

    const faults = [];
    const blocks = [...document.querySelectorAll("pre > code:not(.language-rust)")];
    const messages = blocks.filter((block) => /error(\[E\d+\])?:|✗/.test(block.textContent ?? ""));
    for (const box of [...document.querySelectorAll("main, .table-wrapper, .diagram-frame, .language-rust"), ...messages]) {
        if (box.scrollWidth > box.clientWidth || box.getBoundingClientRect().right > innerWidth) {
            faults.push(`cut: ${box.textContent?.trim().slice(0, 50)}`);
        }
    }
    for (const word of document.querySelectorAll("main svg text")) {
        const scale = /** @type {SVGTextElement} */ (word).getScreenCTM()?.a ?? 0;
        const size = parseFloat(getComputedStyle(word).fontSize) * scale;
        if (size < 11) faults.push(`${size.toFixed(1)} px: ${word.textContent}`);
    }
    return faults;
}

/**
 * Runs in the page. It lists the links whose contrast is below WCAG's 4.5.
 * @param {Element[]} links
 */
function faint(links) {
    /** @param {string} colour such as `rgb(1, 2, 3)` */
    const luminance = (colour) => {
        const [red, green, blue] = (colour.match(/[\d.]+/g) ?? []).map((text) => {
            const part = Number(text) / 255;
            return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
        });
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    };
    /** @type {(element: Element) => string} */
    const background = (element) => {
        const colour = getComputedStyle(element).backgroundColor;
        const isClear = colour === "rgba(0, 0, 0, 0)";
        return isClear && element.parentElement ? background(element.parentElement) : colour;
    };
    return links.flatMap((link) => {
        const text = link.querySelector("code") ?? link;
        const pair = [getComputedStyle(text).color, background(text)];
        const [dark, light] = pair.map(luminance).sort((a, b) => a - b);
        const contrast = (light + 0.05) / (dark + 0.05);
        return contrast >= 4.5 ? [] : [`${link.textContent}: ${pair.join(" on ")}`];
    });
}
