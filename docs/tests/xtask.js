// Runs `cargo xtask`, as a user does.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** The root of the kit. */
export const kit = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs a command to its end, and returns what it printed. It fails if the command does.
 * @param {string[]} args what follows `cargo xtask`
 */
export async function xtask(args) {
    const { stdout } = await promisify(execFile)("cargo", ["xtask", ...args], { cwd: kit });
    return stdout;
}

/**
 * @typedef {object} Server
 * @property {string} url its first page
 * @property {(signal?: NodeJS.Signals) => Promise<void>} stop ends it and all that it started, as
 *     Ctrl-C does unless another signal is given. It may be called twice.
 */

/**
 * Starts a command that serves pages, and waits for its address. Call `stop` in an `after` hook.
 *
 * @param {string[]} args what follows `cargo xtask`, without `--no-open`
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options] another kit, or other variables
 * @returns {Promise<Server>}
 */
export async function serve(args, { cwd = kit, env = process.env } = {}) {
    // In a process group of its own, so that one signal also reaches what it starts.
    const child = spawn("cargo", ["xtask", ...args, "--no-open"], {
        cwd,
        env,
        detached: true,
        stdio: ["ignore", "pipe", "pipe"],
    });
    const closed = once(child, "close");
    /** @param {NodeJS.Signals} signal */
    const send = (signal) => {
        const isRunning = child.exitCode === null && child.signalCode === null;
        if (child.pid !== undefined && isRunning) process.kill(-child.pid, signal);
    };
    process.once("exit", () => send("SIGKILL"));

    let printed = "";
    child.stderr.on("data", (text) => (printed += text));
    /** @type {string} */
    const url = await new Promise((resolve, reject) => {
        createInterface(child.stdout).on("line", (line) => {
            printed += `${line}\n`;
            const found = /^Open (http:\S+)/.exec(line);
            if (found) resolve(found[1]);
        });
        closed.then(() => reject(new Error(`\`${args.join(" ")}\` ended without an address:\n${printed}`)), reject);
    });
    return {
        url,
        async stop(signal = "SIGINT") {
            send(signal);
            await closed;
        },
    };
}
