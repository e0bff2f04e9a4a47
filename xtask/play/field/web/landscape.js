// The weather on the map. This names the sky and the ground, and `game.css` draws them.

import { setText } from "../../host/web/clock.js";
import { html } from "../../host/web/dom.js";
import { tr } from "../../host/web/text.js";
import { sheet } from "./art.js";

/** @import { View } from "./types.js" */

const SKIES = { sun: tr("sun"), rain: tr("rain"), frost: tr("frost") };
const GROUNDS = { drought: tr("drought"), bloom: tr("bloom"), snow: tr("snow"), deep_snow: tr("deep snow") };

/** @param {HTMLElement} map */
export function makeLandscape(map) {
    const [icon, words] = [html("img", { alt: "" }), html("span")];
    const label = html("div", { class: "field-sky" }, icon, words);
    const element = html("div", { class: "field-land" }, map, html("div", { class: "field-air" }), label);
    return {
        element,
        /** @param {View} view */
        draw({ width, height, sky, ground, is_paused }) {
            element.style.setProperty("--shape", `${width / height}`);
            element.classList.toggle("is-paused", is_paused);
            if (sky && sky !== element.dataset.sky) icon.src = sheet.image(`-${sky}`);
            Object.assign(element.dataset, { sky: sky ?? "", ground: ground ?? "" });
            label.hidden = sky === null;
            if (sky) setText(words, ground ? tr("{sky}, {ground}", { sky: SKIES[sky], ground: GROUNDS[ground] }) : SKIES[sky]);
        },
    };
}
