// Sorts and searches the table of the class. Without this script, it is in the order of the names.

const table = /** @type {HTMLTableElement} */ (document.querySelector("table.grid"));
const controls = /** @type {HTMLElement} */ (document.getElementById("controls"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const order = /** @type {HTMLSelectElement} */ (document.getElementById("order"));
const reversed = /** @type {HTMLInputElement} */ (document.getElementById("reversed"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const headers = [...table.rows[0].cells];

/** @param {string} text without accents or capitals, so that `zoe` finds `Zoé` */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const teams = [...table.tBodies].map((body, place) => ({
    body,
    place,
    words: plain([...body.querySelectorAll("th, .number, .faint")].map((cell) => cell.textContent).join(" ")),
    totals: [...body.querySelectorAll(".number > div")].map((total) => Number(total.textContent)),
    students: body.querySelectorAll("th > div").length,
}));

function filter() {
    const wanted = plain(search.value).split(/\s+/);
    let [found, all] = [0, 0];
    for (const { body, words, totals, students } of teams) {
        // A short number is a whole mark, so that 6 does not find 16.5. A longer one may be a login.
        const has = (/** @type {string} */ word) =>
            /^\d{1,3}([.,]\d*)?$/.test(word) ? totals.includes(Number(word.replace(",", "."))) : words.includes(word);
        body.hidden = !wanted.every(has);
        found += body.hidden ? 0 : students;
        all += students;
    }
    shown.value = `${found} of ${all} students`;
}

function sort() {
    const [column, sign] = [Number(order.value), reversed.checked ? -1 : 1];
    const keyed = teams.map(({ body, place }) => ({
        body,
        key: column === 0 ? place : Number(body.rows[0].cells[column]?.dataset.value),
    }));
    // Those who have no mark come last, in either direction.
    const isBlank = (/** @type {number} */ key) => Number(Number.isNaN(key));
    keyed.sort((a, b) => isBlank(a.key) - isBlank(b.key) || sign * (a.key - b.key) || 0);
    table.append(...keyed.map(({ body }) => body));
    headers.forEach((header, index) => {
        header.ariaSort = index !== column ? null : reversed.checked ? "descending" : "ascending";
    });
}

headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    button.addEventListener("click", () => {
        reversed.checked = Number(order.value) === column && !reversed.checked;
        order.value = String(column);
        sort();
    });
});
search.addEventListener("input", filter);
order.addEventListener("change", sort);
reversed.addEventListener("change", sort);
addEventListener("pagehide", () => sessionStorage.setItem(location.pathname, JSON.stringify([search.value, order.value, reversed.checked])));
// After the Back button, the browser fills the controls in again. A submission's page links back to
// its row, and then the tab's storage has them.
addEventListener("pageshow", () => {
    const row = location.hash.startsWith("#row-") ? document.getElementById(location.hash.slice(1)) : null;
    const kept = row && sessionStorage.getItem(location.pathname);
    if (kept) [search.value, order.value, reversed.checked] = JSON.parse(kept);
    filter();
    if (order.value !== "0" || reversed.checked) sort();
    row?.scrollIntoView();
});
controls.hidden = false;
