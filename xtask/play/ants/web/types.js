// What `src/view.rs` gives, and what `src/web.rs` takes. This file holds only types.

/** @import { ClockAction, Time } from "../../host/web/clock.js" */

/**
 * @typedef {[tunnel: number, place: number]} At
 * @typedef {{ name: string, symbol: string }} Kind
 * @typedef {{ kind: Kind, cost: number, armor: number, damage: number }} Offer
 * @typedef {{ kind: Kind, armor: number, is_boosted: boolean, inner: Ant | null }} Ant
 * @typedef {{ id: string, kind: Kind, armor: number, is_slowed: boolean, is_stunned: boolean }} Bee
 * @typedef {{ from: At, to: At, symbol: string | null }} Shot
 * @typedef {{ what: "stung" | "ant_died" | "got_through", name: string, at: At }} Happening
 * @typedef {{ hive: string, tunnels: number, length: number, moat: number, food: number }} Colony
 * @typedef {Colony & { seed: string, is_auto: boolean, script: string | null }} Setup
 */

/**
 * @typedef {object} Place
 * @property {string} fill With `is_blue`, the floor as the student's `ground` gives it.
 * @property {boolean} is_blue
 * @property {Ant | null} ant
 * @property {string} picture That ant as the student's `picture` gives it.
 * @property {Bee[]} bees
 * @property {string} described
 */

/**
 * @typedef {object} Game
 * @property {Setup} setup
 * @property {number} turn
 * @property {number} food
 * @property {number} bees_left
 * @property {"won" | "lost" | "unfinished" | null} outcome
 * @property {Offer[]} palette
 * @property {[ant: string, step: string][]} missing
 * @property {[hive: string, step: string | null][]} hives
 * @property {{ turn: number, bees: [Kind, number][] }[]} waves
 * @property {Place[]} places Tunnel by tunnel.
 * @property {Shot[]} shots Those of the last turn, like `events`.
 * @property {Happening[]} events
 * @property {{ turn: number, tone: string, text: string }[]} log
 * @property {string | null} refusal
 * @property {string | null} stalled
 */

/** @typedef {Game & Time} View */

/**
 * @typedef {ClockAction
 *     | { do: "turn" | "again" }
 *     | { do: "deploy", ant: string, tunnel: number, place: number }
 *     | { do: "remove", tunnel: number, place: number }
 *     | { do: "choose", options: string, is_auto: boolean }
 *     | { do: "load", name: string, bytes: number[] }} Action
 */

export {};
