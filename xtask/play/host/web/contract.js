// What a track's `web/` folder and the shell give each other. This file holds only types.

/**
 * `game.js` exports a function of this type as `mount`. It is called once, when the first view has
 * come. `game.css` is loaded by then.
 *
 * @template View, Action
 * @typedef {(root: HTMLElement, shell: Shell<Action>) => Draw<View>} Mount
 */

/**
 * Draws a view. `isNext` is true if it is one action after the last view, so that what happened may
 * be animated and announced. It is false after a reload, a save, or a new picture.
 *
 * @template View
 * @typedef {(view: View, isNext: boolean) => void} Draw
 */

/**
 * @template Action
 * @typedef {object} Shell
 * @property {(action: Action) => Promise<void>} send Plays an action. Actions keep their order. It
 *     resolves when the view is drawn, or the action is dropped because the game has stopped.
 * @property {(...names: string[]) => void} settings Names the actions, by their `do`, that are
 *     settings. They are kept when a crash or a long replay costs the moves around them.
 * @property {() => boolean} isHeld Whether ticks are ignored until the next action, as after a crash.
 * @property {(action: Action, perSecond: number) => void} tick Sends `action` again and again, at
 *     most so often, and never before the last one is drawn. 0 stops it. It may be called at each
 *     view. Only one tab ticks, and none while it is hidden or the game has stopped.
 * @property {(bindings: Binding[]) => void} keys Adds keys, which the help lists. While the game
 *     has stopped, they and its controls are disabled.
 * @property {(...content: (Node | string)[]) => void} help Sets the rules that the help shows.
 * @property {(text: string) => void} announce Has a screen reader say this.
 * @property {() => Step[]} steps Whose code each step runs now.
 * @property {(name: string) => string | null} whyMissing Why the step `name` cannot run, as a
 *     sentence, or null if it can. A step that it builds on may be the reason.
 * @property {(name: string) => string | null} picture The address of the student's own picture
 *     `exercises/TRACK/pictures/NAME.svg` (or png, jpg, jpeg, gif, webp). Show it with `<img>`,
 *     `<image>` or a canvas. Letter case, spaces, `-` and `_` do not count in the name.
 * @property {(name: string) => Promise<string | null>} document What `WebGame::document` gives.
 * @property {(fileName: string, text: string) => void} download Has the browser save a file.
 * @property {() => boolean} isStill Whether the player has asked for reduced motion.
 */

/**
 * A key acts anywhere in the page, unless Ctrl, Alt or Meta is held, a dialog is open, or the focused
 * control uses it: a text field takes every key, a slider the arrows, a button Space and Enter, and a
 * list both. A button or a list that was reached with the pointer takes none. `?` is the shell's.
 *
 * @typedef {object} Binding
 * @property {string[]} keys Values of `KeyboardEvent.key`, with letters in lower case. A digit also
 *     stands for its key on the top row, whatever that types, unless that sign has a binding too.
 * @property {string} does A few words for the help.
 * @property {(key: string, event: KeyboardEvent) => void} run `key` is the one of `keys`.
 * @property {string} [label] What the help shows in place of `keys`, such as `1 to 9`.
 * @property {Element} [within] The keys act only while the focus is in here, even on a button.
 */

/**
 * @typedef {object} Step
 * @property {string} name As in track.toml.
 * @property {string} id For `cargo xtask check`.
 * @property {string} file The student's file.
 * @property {string[]} needs The names of the steps that it builds on.
 * @property {"Student" | "Reference" | "Unwritten"} author Who wrote the code that runs.
 * @property {"HasTodo" | "DoesNotCompile" | null} left_out Why the student's own is not in the game.
 */

/**
 * `scene.js` exports these two, for the page on a failing test. That page finds each run of lines
 * that are rows of a board, and has it drawn. It has already taken off a label such as
 * `after turn 3:`. `game.css` is loaded there too.
 *
 * @typedef {object} Boards
 * @property {(line: string) => boolean} isRow Whether a line is in the track's notation.
 * @property {(rows: string[], other: string[] | null) => Element | null} drawBoard `other` is the
 *     board beside it, if there is one: each cell that is not the same there gets the class
 *     `differs`. Null leaves the rows as text.
 */

export {};
