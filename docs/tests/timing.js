// What the benchmarks share.

/** @import { Locator } from "playwright-core" */

/**
 * Milliseconds from the mouse event to the end of the first frame in which `target` has changed.
 *
 * @param {Locator} target
 * @param {"left" | "right"} button
 */
export async function timed(target, button) {
    const watch = await target.evaluateHandle((element, name) => {
        let start = 0;
        addEventListener(name, (event) => (start = event.timeStamp), { once: true, capture: true });
        const took = new Promise((resolve) => {
            const observer = new MutationObserver(() => {
                // A running game may change it before the click.
                if (start === 0) return;
                observer.disconnect();
                requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
            });
            observer.observe(element, { attributes: true, childList: true });
        });
        return { took };
    }, button === "left" ? "click" : "contextmenu");
    await target.click({ button });
    return Number(await watch.evaluate(({ took }) => took));
}

/** @param {number[]} times */
export const median = (times) => [...times].sort((a, b) => a - b)[times.length >> 1];
