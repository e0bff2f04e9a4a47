// A small class for the tests of `review`, and the moves of someone who marks it.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { kit, xtask } from "./xtask.js";

/** @import { Page } from "playwright-core" */

export const SORT = "heures.sort();";
export const BY_HOUR = "heures.sort_by_key(|heure| heure.hours());";

/** One page, on which a line of text stands. @param {string} text */
function pdf(text) {
    const stream = `BT /F1 24 Tf 60 760 Td (${text}) Tj ET`;
    const objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        `<</Length ${stream.length}>>stream\n${stream}\nendstream`,
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ];
    const body = objects.map((object, index) => `${index + 1} 0 obj${object}\nendobj\n`).join("");
    return `%PDF-1.4\n${body}trailer<</Root 1 0 R>>\n%%EOF\n`;
}

/** Only the second step of `sorting` is marked. Its two questions, a report and an oral are worth 2 each. */
export class Class {
    folder = mkdtempSync(join(tmpdir(), "marking "));
    out = join(this.folder, "out");

    constructor() {
        process.once("exit", () => rmSync(this.folder, { recursive: true, force: true }));
        const names = ["Ada Lovelace", "Bob Noyce", "Cyd Charisse", "Dan <b>Bold", "Eve Curie"];
        const rows = names.map((name, index) => `Participant ${index + 1},${name},,8,\n`);
        this.write("worksheet.csv", `Identifier,Full name,Grade,Maximum Grade,Feedback comments\n${rows.join("")}`);
        this.write("rubric.toml", "format = 1\nscale = 8\ngroup_size = 2\n[manual]\nreport = 2\noral = 2\n");
        this.hand("Ada Lovelace_1", `${BY_HOUR} // Ada Lovelace </textarea><script>throw 1</script>`);
        this.sign("Ada Lovelace_1");
        this.hand("Cyd Charisse_3", BY_HOUR);
        this.hand("Dan Bold_4", `let all = heures // </textarea><b>Bold\n    all.sort();`);
        this.hand("Eve Curie_5", BY_HOUR);
    }

    /** @param {string} path @param {string} text */
    write(path, text) {
        mkdirSync(dirname(join(this.folder, path)), { recursive: true });
        writeFileSync(join(this.folder, path), text);
    }

    /** @param {string} path */
    read(path) {
        return readFileSync(join(this.folder, path), "utf8");
    }

    /** Hands in the solutions, with `code` to sort the times. @param {string} sender @param {string} code */
    hand(sender, code) {
        for (const file of ["s01_heure_ord.rs", "s02_sort_heures.rs"]) {
            const text = readFileSync(join(kit, "solutions/sorting/src", file), "utf8");
            const answer = text.replace(/^ *\/\/ (BEGIN|STUB|END).*\n/gm, "").replace(SORT, code);
            this.write(`class/${sender}_assignsubmission_file/${file}`, answer);
        }
    }

    /** Adds the pair's names and their report. @param {string} sender */
    sign(sender) {
        this.write(`class/${sender}_assignsubmission_file/AUTHORS`, "Ada Lovelace alovelace\nBob Noyce bnoyce\n");
        this.write(`class/${sender}_assignsubmission_file/report.pdf`, pdf("Our report"));
    }

    /** Grades with `--provisional`, since some orals are never marked. @param {...string} more options */
    grade(...more) {
        const [sent, rubric, worksheet] = ["class", "rubric.toml", "worksheet.csv"].map((name) => join(this.folder, name));
        const options = ["--track", "sorting", "--steps", "2", "--rubric", rubric, "--worksheet", worksheet, "--provisional"];
        return xtask(["grade", sent, ...options, ...more, "--out", this.out]);
    }

    /** The grades of the filled worksheet, in the order of its rows. */
    grades() {
        return [...this.read("out/worksheet.csv").matchAll(/",([\d.]+),8,/g)].map((found) => Number(found[1]));
    }

    /** The feedback page of a student. @param {string} name its start */
    feedback(name) {
        /** @type {{ name: string, feedback: string }[]} */
        const students = JSON.parse(this.read("out/results.json")).students;
        return this.read(`out/${students.find((student) => student.name.startsWith(name))?.feedback}`);
    }
}

/** Waits until the page has done what it was asked. @param {Page} page */
export function settled(page) {
    return page.locator('body[aria-busy="false"]').waitFor({ timeout: 120_000 });
}

/** Presses each key, once the last has had its effect. @param {Page} page @param {...string} keys */
export async function press(page, ...keys) {
    for (const key of keys) {
        await page.keyboard.press(key);
        await settled(page);
    }
}

/** Clicks a control that no key presses. @param {Page} page @param {string} name */
export async function click(page, name) {
    await page.locator("a, button").getByText(name, { exact: true }).first().click();
    await settled(page);
}

/** Types a mark, without the mouse. It is saved by Enter. @param {Page} page @param {string} points */
export async function type(page, points, remark = "") {
    if (await page.locator("input:focus, textarea:focus").count()) await page.keyboard.press("Escape");
    await page.keyboard.press("p");
    await page.keyboard.insertText(points);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Control+a");
    await (remark ? page.keyboard.insertText(remark) : page.keyboard.press("Delete"));
}

/** @param {Page} page @param {string} url */
export async function open(page, url) {
    await page.goto(url);
    await settled(page);
}
