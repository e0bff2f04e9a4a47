// A copy of the kit in which a test may edit the steps. Like a hand-out, it has no solutions to fall back on.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { kit } from "./xtask.js";

export class Student {
    root = mkdtempSync(join(tmpdir(), "kit d'été "));
    /** For `serve`. The copy shares the real kit's libraries, and stages its mixes in its own folder. */
    options = {
        cwd: this.root,
        env: {
            ...process.env,
            CARGO_TARGET_DIR: undefined,
            CARGO_BUILD_TARGET_DIR: resolve(kit, process.env.CARGO_TARGET_DIR ?? "target"),
        },
    };
    #track;

    /**
     * @param {string} track
     * @param {number} count How many of its first steps are written, and right.
     */
    constructor(track, count) {
        this.#track = track;
        // With the same times, cargo has nothing to build again.
        const copy = (/** @type {string} */ from, to = from) =>
            cpSync(join(kit, from), join(this.root, to), { recursive: true, preserveTimestamps: true });
        for (const part of [".cargo", "Cargo.toml", "Cargo.lock", "exercises", "solutions", "tests", "xtask"]) copy(part);
        for (const part of ["exercises", "tests"]) copy(`${part}/${track}`, `.pristine/${part}/${track}`);
        const steps = readdirSync(join(kit, `solutions/${track}/src`)).filter((name) => /^s\d\d_/.test(name));
        for (const name of steps.sort().slice(0, count)) copy(`solutions/${track}/src/${name}`, this.#file(name));
        for (const name of steps) rmSync(join(this.root, `solutions/${track}/src/${name}`));
    }

    /**
     * Saves the solution of a step with one change, and tells the file and the line of that change.
     *
     * @param {string} name the step's file
     * @param {string} old
     * @param {string} replacement
     */
    save(name, old = "", replacement = "") {
        const text = readFileSync(join(kit, `solutions/${this.#track}/src/${name}`), "utf8");
        assert(text.includes(old), `${name} has no ${old}`);
        writeFileSync(join(this.root, this.#file(name)), text.replace(old, () => replacement));
        return `${this.#file(name)}:${text.slice(0, text.indexOf(old)).split("\n").length}`;
    }

    remove() {
        rmSync(this.root, { recursive: true });
    }

    /** @param {string} name */
    #file(name) {
        return `exercises/${this.#track}/src/${name}`;
    }
}
