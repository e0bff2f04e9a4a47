// The built book, which is opened from files, as a student opens a hand-out's.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const built = fileURLToPath(new URL("../../target/menagerie/book", import.meta.url));
const book = resolve(process.env.BOOK ?? built);
assert(existsSync(join(book, "index.html")), `${book} has no book. Run \`cargo xtask book --build\`.`);

/** Every page that is written in Markdown, such as `ants/tour.html`. */
export const pages = readdirSync(book, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".html") && !/^(api\/|(404|toc|print)\.html)/.test(path));

/** @param {string} path from the book's root, with any `?` or `#` */
export function address(path) {
    return `${pathToFileURL(book)}/${path}`;
}
