// Expressions that the user watches. Each has a value at the current step, a plot on the timeline,
// and a list of the steps at which it changed, so a condition serves as a breakpoint either way.
"use strict";

const MICROSECONDS = new Map([["us", 1], ["ms", 1e3], ["s", 1e6], ["min", 6e7], ["h", 36e8]]);

class Watch {
    /** @param {string} name the expression */
    constructor(name) {
        this.name = name;
        /** Why it has no values, once an edit has spoilt it. */
        this.error = "";
        /** How many steps of the run it has been through. */
        this.until = 0;
        /** The steps at which it changed, and what to: as text, and as a height in the plot.
         * @type {number[]} */
        this.steps = [];
        /** @type {string[]} */
        this.texts = [];
        /** @type {number[]} */
        this.heights = [];
        /** The heights of the values that are no numbers.
         * @type {Map<string, number>} */
        this.levels = new Map([["false", 0], ["true", 1]]);
        /** The changes to the lowest and the highest. */
        this.extremes = {low: -1, high: -1};
    }

    /** @param {string} text */
    heightOf(text) {
        const [, number, unit] = /^(-?[\d.]+(?:e[-+]?\d+)?)([a-z]*)$/.exec(text) ?? [];
        if (number) return Number(number) * (MICROSECONDS.get(unit) ?? 1);
        if (!this.levels.has(text)) this.levels.set(text, this.levels.size);
        return this.levels.get(text) ?? 0;
    }

    /** @param {Series} series */
    append({steps, texts, until, error}) {
        const {heights, extremes} = this;
        steps.forEach((step, i) => {
            if (step < this.until || texts[i] === this.texts.at(-1)) return;
            const height = this.heightOf(texts[i]);
            if (!(heights[extremes.low] <= height)) extremes.low = heights.length;
            if (!(heights[extremes.high] >= height)) extremes.high = heights.length;
            this.steps.push(step);
            this.texts.push(texts[i]);
            heights.push(height);
        });
        [this.until, this.error] = [Math.max(this.until, until), error ?? ""];
    }

    /** @param {number} step */
    valueAt(step) {
        return (step < this.until && this.texts[countUpTo(this.steps, step) - 1]) || "\u2026";
    }

    /** The nearest step before (-1) or after (1) another at which it changed; or -1.
     * @param {number} step @param {number} direction */
    change(step, direction) {
        const {steps} = this;
        const at = direction > 0 ? countUpTo(steps, step) : countUpTo(steps, step - 1) - 1;
        return at > 0 ? steps[at] ?? -1 : -1;
    }

    /** "0 to 18". */
    range() {
        const {low, high} = this.extremes;
        return low === high ? this.texts[low] ?? "" : `${this.texts[low]} to ${this.texts[high]}`;
    }

    /** Each column of pixels spans all the values that fall in it, so no spike is lost.
     * @param {CanvasRenderingContext2D} pen @param {number} top
     * @param {number[]} reached the step at the end of each column */
    plot(pen, top, reached) {
        const {heights, steps} = this, low = heights[this.extremes.low];
        const scale = (PLOT_HEIGHT - 7) / (heights[this.extremes.high] - low || 1);
        const floor = top + PLOT_HEIGHT - 4;
        let at = countUpTo(steps, reached[0]) - 1;
        for (let x = 0; x < reached.length && reached[x] < this.until; x++) {
            let least = heights[at] ?? Infinity, most = heights[at] ?? -Infinity;
            for (; steps[at + 1] <= reached[x]; at++) {
                least = Math.min(least, heights[at + 1]);
                most = Math.max(most, heights[at + 1]);
            }
            const y = floor - (most - low) * scale;
            pen.globalAlpha = 0.18;
            pen.fillRect(x, y, 1, floor - y + 1.5);
            pen.globalAlpha = 1;
            pen.fillRect(x, y, 1, (most - least) * scale + 1.5);
        }
    }
}

class Watches {
    /** @param {Viewer} viewer */
    constructor(viewer) {
        this.viewer = viewer;
        /** @type {Watch[]} */
        this.list = [];
        takeLines(byId("expression"), async text => {
            const isSound = await this.add(text);
            if (isSound) byId("expression").blur(); // so that [ and ] work at once
            return isSound;
        });
    }

    /** Watches an expression, and selects it. Gives whether it was sound.
     * @param {string} name */
    add(name) {
        const {viewer} = this;
        return viewer.enqueue(async () => {
            if (!this.list.some(watch => watch.name === name)) {
                const watch = new Watch(name);
                watch.append((await viewer.source.series([name], 0, viewer.status.run))[0]);
                viewer.complain("command", watch.error ? [{message: watch.error, notes: []}] : []);
                if (watch.error) return false;
                this.replace([...this.list, watch]);
            }
            viewer.select({kind: "watch", index: this.list.findIndex(old => old.name === name)});
            return true;
        });
    }

    /** @param {Watch} watch */
    remove(watch) {
        if (this.viewer.subject?.kind === "watch") this.viewer.subject = undefined;
        this.replace(this.list.filter(other => other !== watch));
        this.viewer.draw();
    }

    /** For a run that has begun afresh. */
    forget() {
        this.replace(this.list.map(({name}) => new Watch(name)));
    }

    /** @param {Watch[]} list */
    replace(list) {
        this.list = list;
        this.viewer.timeline.showPlots(list);
    }

    /** Takes in some of the steps that have not been seen. Gives whether there were any. */
    async catchUp() {
        const {viewer} = this;
        const late = this.list.filter(({until, error}) => !error && until <= viewer.trace.last);
        if (late.length === 0) return false;
        const all = await viewer.source.series(late.map(({name}) => name),
            Math.min(...late.map(({until}) => until)), viewer.status.run);
        late.forEach((watch, i) => watch.append(all[i]));
        viewer.timeline.draw();
        viewer.drawDetails();
        return true;
    }

    draw() {
        const {viewer} = this, {cursor, subject} = viewer;
        refill(byId("watches"), ...this.list.map((watch, index) => {
            const row = make("div", "value",
                button(watch.name, watch.error || watch.name,
                       () => viewer.select({kind: "watch", index}), "link"),
                make("output", "", watch.error ? "error" : watch.valueAt(cursor)),
                button("\u00d7", "Stop watching", () => this.remove(watch), "link dim"));
            row.classList.toggle("changed", cursor > 0 && watch.change(cursor + 1, -1) === cursor);
            row.classList.toggle("selected", subject?.kind === "watch" && subject.index === index);
            return row;
        }));
    }
}
