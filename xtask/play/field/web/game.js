// The field in the page: joins the parts, and turns clicks and keys into actions.

import { makeClock, setText } from "../../host/web/clock.js";
import { button, html } from "../../host/web/dom.js";
import { tr, trNodes } from "../../host/web/text.js";
import { drawingOf, stamp } from "./art.js";
import { makeParameters, makeWeather } from "./controls.js";
import { makeLandscape } from "./landscape.js";
import { FieldMap } from "./map.js";
import { Populations } from "./populations.js";

/** @import { Mount } from "../../host/web/contract.js" */
/** @import { Action, View } from "./types.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The sentences of each paragraph of the help. */
const RULES = [
    [
        tr("In each step animals eat, age, have young, and walk to the nearest food. A weak animal has no young."),
        tr("Where animals share a cell, the one highest in the food chain is drawn."),
    ],
    [
        tr("A click on the field adds one animal of the species whose picture is pressed. Each plot has its own scale."),
        tr("The chance is to grow or to breed, and the longest lifespan is endless."),
    ],
    [tr("A large field is drawn with dots: light ones for grazers, and dark ones for hunters. Zoom in to see the animals.")],
    [
        tr("The ground shows a drought, a bloom or snow when the weather changes the parameters as that ground does."),
        tr("In the parameters, → shows what the weather has changed."),
    ],
    [tr("Once the grass is your own, the field starts with your species alone.")],
];

/** @type {Mount<View, Action>} */
export function mount(root, shell) {
    const map = new FieldMap(shell.picture);
    const populations = new Populations(shell);
    const [parameters, weather] = [makeParameters(shell), makeWeather(shell)];
    const clock = makeClock(shell, map.element, {
        label: tr("One step"),
        key: "s",
        does: tr("play one step"),
        run: () => shell.send({ do: "step" }),
    });
    const again = () => shell.send({ do: "again" });
    const [step, seed, pointed] = [html("span", { class: "figure" }), html("span"), html("span", { class: "field-pointed" })];
    const landscape = makeLandscape(map.element);
    const refusal = html("p", { class: "panel notice is-fault", role: "alert", hidden: true });
    /**
     * @param {string} title
     * @param {HTMLElement} content
     */
    const panel = (title, content) => html("section", { class: "panel" }, html("h2", { class: "unseen" }, title), content);
    const zooms = html(
        "div",
        { class: "toolbar" },
        button(tr("Zoom in"), () => map.zoom(2)),
        button(tr("Zoom out"), () => map.zoom(0.5)),
    );
    root.append(
        html(
            "div",
            { class: "field" },
            html(
                "div",
                { class: "field-bar toolbar" },
                html("span", { class: "field-step" }, ...trNodes("Step {step}", { step })),
                clock.element,
                button(tr("Start again"), again),
            ),
            html(
                "div",
                { class: "field-main" },
                landscape.element,
                html("div", { class: "field-legend" }, ...legend(), seed, pointed, zooms),
            ),
            html(
                "div",
                { class: "field-side" },
                panel(tr("Populations"), populations.element),
                panel(tr("Parameters"), parameters.element),
                refusal,
                panel(tr("Weather"), weather.element),
            ),
        ),
    );

    function add() {
        const species = populations.inHand?.name;
        if (species !== undefined) shell.send({ do: "add", species, ...map.cursor });
    }

    map.element.firstElementChild?.addEventListener("click", (event) => {
        map.pointAt(/** @type {MouseEvent} */ (event));
        add();
    });
    shell.settings("tune", "weather");
    shell.help(...RULES.map((sentences) => html("p", {}, sentences.join(" "))));
    shell.keys([
        {
            keys: [..."123456789"],
            label: tr("1 to 9"),
            does: tr("let in a herd of that species"),
            run: (key) => populations.release(Number(key) - 1),
        },
        {
            keys: Object.keys(ARROWS),
            label: tr("arrows"),
            does: tr("choose a cell; with Shift, go ten cells"),
            run: (key, event) => {
                const [right, down] = ARROWS[key].map((by) => (event.shiftKey ? by * 10 : by));
                map.walk(right, down);
                setText(pointed, map.describe());
                shell.announce(map.describe());
            },
        },
        { keys: ["Enter"], does: tr("add one animal there"), run: add },
        { keys: ["z"], does: tr("zoom in; with Shift, zoom out"), run: (_, event) => map.zoom(event.shiftKey ? 0.5 : 2) },
        { keys: ["r"], does: tr("start again, with these parameters and the next seed"), run: again },
    ]);

    let isFirst = true;
    return (view) => {
        // The field runs from the start, which a player who wants no motion has not asked for.
        if (isFirst && shell.isStill() && !view.is_paused) shell.send({ do: "pause", is_paused: true });
        isFirst = false;
        landscape.draw(view);
        map.draw(view);
        populations.draw(view);
        parameters.draw(view);
        weather.draw(view);
        clock.draw(view);
        setText(step, `${view.step}`);
        setText(seed, tr("seed {seed}", { seed: view.seed }));
        setText(pointed, document.activeElement === map.element ? map.describe() : "");
        refusal.hidden = view.refusal === null;
        setText(refusal, tr("Refused: {reason}.", { reason: view.refusal ?? "" }));
    };
}

function legend() {
    const sheep = { name: "sheep", letter: "S", colour: "plain", level: 1 };
    return [false, true].map((isWeak) => {
        const entry = html("span", {}, isWeak ? tr("weak") : tr("healthy"));
        stamp(drawingOf(sheep, isWeak), 60, isWeak).then((picture) => entry.prepend(picture));
        return entry;
    });
}
