// What `src/view.rs` gives, and what `src/web.rs` takes. This file holds only types.

/** @import { ClockAction, Time } from "../../host/web/clock.js" */

/**
 * @typedef {{ author: string, counts: number[] }} Population
 * @typedef {{ name: string, letter: string, colour: string, level: number }} Look
 * @typedef {Look & { is_starter: boolean, population: Population }} Species
 * @typedef {{ row: number, column: number }} Knob
 * @typedef {{ knob: Knob, notch: number, least: number, most: number, text: string, weathered: string | null }} Dial
 */

/**
 * @typedef {object} Run
 * @property {number} width
 * @property {number} height
 * @property {string} seed
 * @property {number} step
 * @property {string} cells A character for each cell, which `map.js` reads.
 * @property {number} span How many steps a plot shows.
 * @property {Population} grass
 * @property {Species[]} species
 * @property {[label: string, step: string][]} missing
 * @property {string} forecast
 * @property {"sun" | "rain" | "frost" | null} sky
 * @property {"drought" | "bloom" | "snow" | "deep_snow" | null} ground
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {Dial[]} dials
 * @property {string | null} refusal
 */

/** @typedef {Run & Time} View */

/**
 * @typedef {ClockAction
 *     | { do: "step" | "again" }
 *     | { do: "tune", knob: Knob, notch: number }
 *     | { do: "weather", letters: string }
 *     | { do: "release", species: string }
 *     | { do: "add", species: string, x: number, y: number }} Action
 */

export {};
