// The parameters and the weather, which the player changes while the field runs.

import { setText } from "../../host/web/clock.js";
import { button, html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { sheet } from "./art.js";

/** @import { Shell } from "../../host/web/contract.js" */
/** @import { Action, Dial, View } from "./types.js" */

const SKIES = [
    { label: tr("No weather"), letters: "", drawing: null },
    { label: tr("Sun"), letters: "s", drawing: "-sun" },
    { label: tr("Rain"), letters: "r", drawing: "-rain" },
    { label: tr("Frost"), letters: "f", drawing: "-frost" },
];

/** @param {Shell<Action>} shell */
export function makeParameters(shell) {
    const element = html("table", { class: "field-parameters" });
    /** @type {((dial: Dial) => void)[]} */
    const drawers = [];

    /** @param {View} view */
    function build({ rows, columns, dials }) {
        const cells = rows.map(() => columns.map(() => html("td")));
        for (const { knob, least, most } of dials) {
            const slider = html("input", {
                type: "range",
                min: least,
                max: most,
                "aria-label": tr("{species} {parameter}", { species: columns[knob.column], parameter: rows[knob.row] }),
            });
            const value = html("span", { class: "figure", "aria-hidden": "true" });
            // Views that are still on their way would pull the slider back from under the hand.
            let unanswered = 0;
            slider.addEventListener("input", async () => {
                unanswered++;
                await shell.send({ do: "tune", knob, notch: slider.valueAsNumber });
                unanswered--;
            });
            cells[knob.row][knob.column].append(html("div", {}, slider, value));
            drawers.push(({ notch, text, weathered }) => {
                if (unanswered === 0 && slider.valueAsNumber !== notch) slider.valueAsNumber = notch;
                const words = weathered === null ? text : `${text} → ${weathered}`;
                if (value.textContent !== words) slider.setAttribute("aria-valuetext", words);
                setText(value, words);
            });
        }
        element.append(
            html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, name))),
            ...rows.map((name, row) => html("tr", {}, html("th", { scope: "row" }, name), ...cells[row])),
        );
    }

    return {
        element,
        /** @param {View} view */
        draw(view) {
            if (drawers.length === 0) build(view);
            view.dials.forEach((dial, index) => drawers[index](dial));
        },
    };
}

/** @param {Shell<Action>} shell */
export function makeWeather(shell) {
    const send = (/** @type {string} */ letters) => shell.send({ do: "weather", letters });
    const skies = SKIES.map(({ label, letters, drawing }) => {
        const made = button(label, () => send(letters));
        if (drawing) made.prepend(html("img", { src: sheet.image(drawing), alt: "" }));
        return made;
    });
    const input = html("input", {
        type: "text",
        placeholder: "sssrrf",
        maxlength: 1000,
        autocapitalize: "off",
        spellcheck: "false",
    });
    const form = html(
        "form",
        { class: "toolbar" },
        html("label", {}, tr("A letter for each step"), " ", input),
        html("button", {}, tr("Repeat")),
    );
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        send(input.value);
    });
    const choices = html("div", { class: "toolbar" }, ...skies, form);
    const note = html("p", { class: "faint" });
    let shown = /** @type {string | null} */ (null);
    return {
        element: html("div", { class: "field-weather" }, choices, note),
        /** @param {View} view */
        draw({ forecast }) {
            const why = shell.whyMissing("weather");
            choices.hidden = why !== null;
            note.hidden = why === null;
            setText(note, why ?? "");
            if (forecast === shown) return;
            shown = input.value = forecast;
            skies.forEach((sky, index) => sky.setAttribute("aria-pressed", `${SKIES[index].letters === forecast}`));
        },
    };
}
