// Making elements. Whatever comes from a machine or a run is set as text, never as markup.
"use strict";

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Element} parent @param {Child[]} children */
function fill(parent, ...children) {
    parent.replaceChildren(...children.flatMap(child => child ? [child] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {Child[]} children
 */
function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    fill(element, ...children);
    return element;
}

/** @param {string} label @param {string} title @param {() => void} action */
function button(label, title, action, className = "") {
    const element = Object.assign(make("button", className, label), {type: "button", title});
    element.addEventListener("click", action);
    return element;
}

/** Hands over a box's text at Enter. It is cleared if it was sound, and nothing was typed since.
 * @param {HTMLElement} element @param {(text: string) => Promise<unknown>} take */
function takeLines(element, take) {
    const box = /** @type {HTMLInputElement} */ (element);
    box.addEventListener("keydown", ({key}) => {
        const text = box.value;
        if (key !== "Enter" || !text.trim()) return;
        void take(text.trim()).then(isSound => isSound && box.value === text && (box.value = ""));
    });
}

/** Redraws a panel if it has changed, and gives the focus back to the button that had it. A click
 * is lost if its button is replaced between the press and the release.
 * @param {HTMLElement} panel @param {Child[]} children */
function refill(panel, ...children) {
    const fresh = make("div", "", ...children);
    if (fresh.innerHTML === panel.innerHTML) return;
    const focused = panel.contains(document.activeElement) ? document.activeElement : null;
    const place = [...panel.querySelectorAll("button")].findIndex(old => old === focused);
    fill(panel, ...fresh.childNodes);
    const buttons = [...panel.querySelectorAll("button")];
    if (place >= 0) {
        (buttons.find(other => other.textContent === focused?.textContent) ??
            buttons[Math.min(place, buttons.length - 1)])?.focus({preventScroll: true});
    }
}

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {number} count @param {string} noun */
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A length of time in the largest unit that suits it; from ten minutes on, as a clock.
 * @param {number} microseconds */
function duration(microseconds) {
    if (microseconds === 0) return "0 s";
    if (microseconds < 1000) return `${microseconds} \u00b5s`;
    if (microseconds < 1e6) return `${microseconds / 1000} ms`;
    if (microseconds < 6e7) return `${microseconds / 1e6} s`;
    const minutes = Math.floor(microseconds / 6e7), seconds = microseconds % 6e7 / 1e6;
    const padded = (/** @type {number} */ count) => `${count < 10 ? "0" : ""}${count}`;
    return `${Math.floor(minutes / 60)}:${padded(minutes % 60)}:${padded(seconds)}`;
}

/**
 * Gives keys their meanings whatever has the focus. A text box keeps the keys that it needs for
 * typing, and a menu its up and down; Enter presses a button.
 * @param {Record<string, (key: KeyboardEvent) => void>} meanings
 */
function bindKeys(meanings) {
    /** @param {KeyboardEvent} event */
    const meaningOf = event => {
        const {key, target} = event;
        const typing = target instanceof HTMLInputElement && target.type !== "range";
        if (event.ctrlKey || event.metaKey || event.altKey ||
            (typing && !/^(Arrow(Up|Down)|Page(Up|Down)|Escape)$/.test(key)) ||
            (target instanceof HTMLSelectElement && /^Arrow(Up|Down)$/.test(key))) return undefined;
        return Object.hasOwn(meanings, key) ? meanings[key] : undefined;
    };
    addEventListener("keydown", event => {
        const meaning = meaningOf(event);
        if (meaning) event.preventDefault();
        meaning?.(event);
    }, true);
    // Firefox presses the button that has the focus when Space comes up.
    addEventListener("keyup", event => meaningOf(event) && event.preventDefault(), true);
}
