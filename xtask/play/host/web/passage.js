// A test's text, with its boards drawn and its differences marked.

/** @import { Boards } from "./contract.js" */
/** @typedef {{ isBoard: boolean, lines: string[] }} Run */

import { html } from "./dom.js";
import { tr } from "./text.js";

/** @param {string} text with its code between backticks */
export function sentence(text) {
    return html("p", {}, ...text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part)));
}

/**
 * @param {Boards} boards
 * @param {string} text
 * @param {string | null} other The text beside it.
 */
export function illustrated(boards, text, other) {
    const others = other === null ? null : runs(boards, other);
    const parts = runs(boards, text).flatMap(({ isBoard, lines }, index) => {
        const beside = others && (others[index]?.isBoard === isBoard ? others[index].lines : []);
        const picture = isBoard && boards.drawBoard(lines, beside?.length ? beside : null);
        const written = marked(lines, beside, isBoard);
        // A picture may leave out the very detail that differs, so the text stays under it.
        return picture ? [html("div", { class: "scrolls" }, picture), written] : [written];
    });
    return html("div", {}, ...(text.trim() ? parts : [html("p", { class: "faint" }, tr("(nothing)"))]));
}

/**
 * @param {Boards} boards
 * @param {string} text
 */
function runs(boards, text) {
    /** @type {Run[]} */
    const all = [];
    for (const line of text.replace(/\n$/, "").split("\n")) {
        const isBoard = boards.isRow(line);
        if (all.at(-1)?.isBoard !== isBoard) all.push({ isBoard, lines: [] });
        all.at(-1)?.lines.push(line);
    }
    return all;
}

/**
 * @param {string[]} lines
 * @param {string[] | null} others
 * @param {boolean} isBoard
 */
function marked(lines, others, isBoard) {
    const parts = lines.flatMap((line, index) => {
        if (!others || others[index] === line) return [`${line}\n`];
        // A mark inside a number would make it read as two.
        const [ours, theirs] = [line, others[index] ?? ""].map((text) => [...(text.match(/[\p{L}\d]+|[^]/gu) ?? [])]);
        const shortest = Math.min(ours.length, theirs.length);
        let [start, end] = [0, 0];
        while (start < shortest && ours[start] === theirs[start]) start++;
        while (start + end < shortest && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
        const cut = (/** @type {number} */ from, /** @type {number} */ to) => ours.slice(from, to).join("");
        const rest = ours.length - end;
        return [cut(0, start), html("mark", {}, cut(start, rest)), `${cut(rest, ours.length)}\n`];
    });
    return html("pre", { class: isBoard ? "faint" : "lines" }, ...parts);
}
