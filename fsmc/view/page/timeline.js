// The timeline: a lane for each region, with a bar for each stay in a state.
//
// Its axis is time, but each step also takes up a little room of its own, so a state that lasts no
// time at all still has a bar. A place on that axis is called a position.
"use strict";

const LANE_HEIGHT = 20, PLOT_HEIGHT = 30, AXIS_HEIGHT = 18;
/** Together, the steps take up between once and twice this share of the room that time does. */
const STEP_SHARE = 0.12;

/** The least round length of time that is no shorter than this.
 * @param {number} microseconds */
function roundDuration(microseconds) {
    const unit = [36e8, 6e7].find(size => microseconds > size / 3) ?? 1;
    const power = unit * 10 ** Math.max(0, Math.floor(Math.log10(microseconds / unit)));
    return power * ([1, 2, 5].find(factor => factor * power >= microseconds) ?? 10);
}

/** A value through the run, which is drawn above the lanes.
 * @typedef {{name: string, valueAt: (step: number) => string,
 *            plot: (pen: CanvasRenderingContext2D, top: number, reached: number[]) => void}} Plot
 */

class Timeline {
    /** @param {HTMLElement} frame @param {(step: number, time: number) => void} seek */
    constructor(frame, seek) {
        this.frame = frame;
        this.seek = seek;
        /** @type {Trace | undefined} */
        this.trace = undefined;
        this.canvas = make("canvas", "");
        this.names = make("div", "names");
        this.cursor = make("div", "cursor");
        this.track = make("div", "track", this.canvas, this.cursor);
        /** The positions in view, or nothing for the whole run.
         * @type {{from: number, to: number} | undefined} */
        this.window = undefined;
        /** The room that a step takes, in clock units. */
        this.room = 1;
        /** @type {{step: number, time?: number}} */
        this.place = {step: 0};
        /** The steps at which something went wrong.
         * @type {number[]} */
        this.faults = [];
        /** Stretches of time to grey out, with a word for why.
         * @type {{from: number, to: number, label: string}[]} */
        this.pauses = [];
        /** @type {Lane[]} */
        this.lanes = [];
        /** @type {Plot[]} */
        this.plots = [];
        frame.classList.add("timeline");
        frame.append(this.names, this.track);
        Object.assign(this.track, {tabIndex: 0, role: "slider", ariaLabel: "Timeline"});
        this.listen();
        new ResizeObserver(() => this.draw()).observe(this.track);
        matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
    }

    /** The keys that work it.
     * @returns {Record<string, () => void>} */
    keys() {
        return {z: () => this.zoom(2, this.cursorPosition()),
                x: () => this.zoom(0.5, this.cursorPosition())};
    }

    listen() {
        const {track} = this;
        const share = (/** @type {MouseEvent} */ event) =>
            clamp((event.clientX - track.getBoundingClientRect().left) / track.clientWidth, 0, 1);
        const under = (/** @type {MouseEvent} */ event) => {
            const {from, to} = this.shown();
            return from + (to - from) * share(event);
        };
        const scrub = (/** @type {MouseEvent} */ event) => {
            if (this.trace) this.seek(this.stepAt(under(event)), this.timeAt(under(event)));
        };
        track.addEventListener("pointerdown", event => {
            track.setPointerCapture(event.pointerId);
            scrub(event);
        });
        track.addEventListener("pointermove", event => {
            if (track.hasPointerCapture(event.pointerId)) scrub(event);
            else track.title = this.describe(under(event), event.offsetY);
        });
        track.addEventListener("wheel", event => {
            event.preventDefault();
            const {from, to} = this.shown();
            const sideways = event.shiftKey ? event.deltaY || event.deltaX : event.deltaX;
            const shift = sideways * (to - from) / track.clientWidth;
            if (Math.abs(sideways) >= Math.abs(event.deltaY)) this.look(from + shift, to - from);
            else this.zoom(Math.exp(-clamp(event.deltaY, -120, 120) / 250), under(event));
        }, {passive: false});
    }

    /** Call it again whenever the trace has grown.
     * @param {Trace} trace */
    show(trace) {
        const anchor = this.window && this.trace === trace && this.stepAt(this.window.from);
        const before = anchor ? this.positionOf(anchor) : 0;
        if (this.trace !== trace) {
            this.window = undefined;
            // A lane that can hold only one state would say nothing.
            this.lanes = trace.lanes.filter(({root, size}) => root > 0
                ? trace.machine.states[root].kind !== "parallel"
                : size > 1 || trace.lanes.length === 1);
            this.trace = trace;
            this.layOut();
        }
        // It is a power of two, so that it seldom changes while a run grows.
        const span = trace.time - this.start();
        this.room = 2 ** Math.ceil(Math.log2(span * STEP_SHARE / (trace.notable.length || 1) || 1));
        if (anchor && this.window) {
            const shift = this.positionOf(anchor) - before;
            this.window = {from: this.window.from + shift, to: this.window.to + shift};
        }
        this.draw();
    }

    /** @param {Plot[]} plots */
    showPlots(plots) {
        this.plots = plots;
        this.layOut();
        this.draw();
    }

    layOut() {
        /** @type {(className: string, name: string) => HTMLElement} */
        const label = (className, title) => Object.assign(make("div", className, title), {title});
        fill(this.names, ...this.plots.map(({name}) => label("plot", name)),
             ...this.lanes.map(({root}) => label("", this.trace?.name(root) ?? "")));
        this.track.style.height = `${this.laneTop(this.lanes.length)}px`;
    }

    /** @param {number} row */
    laneTop(row) {
        return AXIS_HEIGHT + this.plots.length * PLOT_HEIGHT + row * LANE_HEIGHT;
    }

    /** Where a step begins.
     * @param {number} step */
    positionOf(step) {
        const {times, ranks} = /** @type {Trace} */ (this.trace);
        return times[step] + ranks[step] * this.room;
    }

    /** @param {number} time */
    positionAt(time) {
        const {times, ranks, notable} = /** @type {Trace} */ (this.trace);
        return time + (ranks[partition(times.length, i => times[i] < time)] ?? notable.length) *
            this.room;
    }

    /** @param {number} position */
    stepAt(position) {
        const count = this.trace?.times.length ?? 0;
        return Math.max(0, partition(count, step => this.positionOf(step) <= position) - 1);
    }

    /** @param {number} position */
    timeAt(position) {
        const {times, notable} = /** @type {Trace} */ (this.trace), step = this.stepAt(position);
        return Math.max(times[step], position - countUpTo(notable, step) * this.room);
    }

    /** A log that was joined late begins at its first snapshot. */
    start() {
        const trace = /** @type {Trace} */ (this.trace);
        return trace.times[trace.last > 0 && trace.kindOf(1) === STEP.jump ? 1 : 0];
    }

    whole() {
        const {trace} = this;
        return trace ? {from: this.start(), to: trace.time + trace.notable.length * this.room}
                     : {from: 0, to: 1};
    }

    shown() {
        return this.window ?? this.whole();
    }

    /** @param {number} from @param {number} width */
    look(from, width) {
        const whole = this.whole();
        from = clamp(from, whole.from, whole.to - width);
        this.window = width < whole.to - whole.from ? {from, to: from + width} : undefined;
        this.draw();
    }

    /** @param {number} factor @param {number} fixed the position that stays where it is */
    zoom(factor, fixed) {
        const {from, to} = this.shown();
        const width = Math.max((to - from) / factor, this.room * 4);
        this.look(fixed - (fixed - from) * width / (to - from), width);
    }

    cursorPosition() {
        const {trace, place: {step, time}} = this;
        if (!trace || step > trace.last) return 0;
        const room = trace.notable[trace.ranks[step]] === step ? this.room : 0;
        const late = (time ?? 0) - trace.times[step];
        return this.positionOf(step) + (late > 0 ? room + late : room / 2);
    }

    /** Moves the cursor, and keeps it in view.
     * @param {number} step @param {number} [time] if it is later than the step's */
    point(step, time) {
        if (step !== this.place.step) this.revealLane(step);
        this.place = {step, time};
        const position = this.cursorPosition(), {from, to} = this.shown();
        if (position < from || position > to) this.look(position - (to - from) / 2, to - from);
        else this.placeCursor();
    }

    /** Scrolls to a lane that a step changed, unless one is in view.
     * @param {number} step */
    revealLane(step) {
        const tops = this.lanes.flatMap(({steps}, row) =>
            steps[countUpTo(steps, step) - 1] === step ? [this.laneTop(row)] : []);
        const {scrollTop, clientHeight} = this.frame;
        if (tops.length > 0 &&
            !tops.some(top => top >= scrollTop && top + LANE_HEIGHT <= scrollTop + clientHeight)) {
            this.frame.scrollTop = tops[0] - clientHeight / 2;
        }
    }

    placeCursor() {
        const {from, to} = this.shown(), share = (this.cursorPosition() - from) / (to - from);
        this.cursor.style.left = `${share * 100}%`;
        Object.assign(this.track, {ariaValueMin: 0, ariaValueMax: this.trace?.last,
                                   ariaValueNow: this.place.step});
    }

    /** @param {number} position @param {number} y */
    describe(position, y) {
        const plot = this.plots[Math.floor((y - AXIS_HEIGHT) / PLOT_HEIGHT)];
        if (plot) return `${plot.name} is ${plot.valueAt(this.stepAt(position))}`;
        const {trace} = this, lane = this.lanes[Math.floor((y - this.laneTop(0)) / LANE_HEIGHT)];
        const stay = lane ? countUpTo(lane.steps, this.stepAt(position)) - 1 : -1;
        if (!trace || stay < 0 || lane.states[stay] === 0) return "";
        const step = trace.step(lane.steps[stay]);
        const length = (trace.times[lane.steps[stay + 1]] ?? trace.time) - step.time;
        return `${trace.name(lane.states[stay])}, from ${trace.timeText(step.time)} for ` +
            `${trace.timeText(length)}\nentered by: ${trace.cause(step)}`;
    }

    draw() {
        const {canvas, trace} = this, width = this.track.clientWidth;
        if (!trace || width === 0) return;
        canvas.width = width * devicePixelRatio;
        canvas.height = this.track.clientHeight * devicePixelRatio;
        const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        const style = getComputedStyle(this.frame), {from, to} = this.shown();
        const colour = (/** @type {string} */ name) => style.getPropertyValue(name);
        const xOf = (/** @type {number} */ position) => (position - from) / (to - from) * width;
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.font = `11px ${style.fontFamily}`;
        pen.textBaseline = "middle";
        this.drawAxis(pen, xOf, colour);
        // The step that is reached by the end of each column of pixels.
        const reached = Array.from({length: width + 1},
                                   (_, x) => this.stepAt(from + (to - from) * (x + 1) / width));
        pen.fillStyle = colour("--accent");
        this.plots.forEach((plot, row) => plot.plot(pen, AXIS_HEIGHT + row * PLOT_HEIGHT, reached));
        this.lanes.forEach((lane, row) => {
            this.drawLane(pen, lane, this.laneTop(row), xOf, reached, colour);
        });
        for (const pause of this.pauses) {
            const left = Math.max(0, xOf(this.positionAt(pause.from)));
            const right = Math.min(width, xOf(this.positionAt(pause.to)));
            if (right <= left) continue;
            pen.fillStyle = colour("--veil");
            pen.fillRect(left, AXIS_HEIGHT, right - left, canvas.height);
            pen.fillStyle = colour("--ink");
            const size = pen.measureText(pause.label).width;
            if (right - left > size + 8) {
                pen.fillText(pause.label, (left + right - size) / 2, AXIS_HEIGHT + LANE_HEIGHT / 2);
            }
        }
        pen.fillStyle = colour("--bad");
        for (const step of this.faults.filter(fault => fault <= trace.last)) {
            pen.fillRect(Math.min(xOf(this.positionOf(step)), width - 2), 0, 2, canvas.height);
        }
        this.placeCursor();
    }

    /** @param {CanvasRenderingContext2D} pen @param {(position: number) => number} xOf
     * @param {(name: string) => string} colour */
    drawAxis(pen, xOf, colour) {
        const trace = /** @type {Trace} */ (this.trace), {from, to} = this.shown();
        const first = this.timeAt(from), last = this.timeAt(to);
        const rough = Math.max(1, (last - first) * 90 / this.track.clientWidth);
        const gap = Math.ceil(roundDuration(rough * trace.machine.clock) / trace.machine.clock);
        let free = 0;
        for (let time = Math.ceil(first / gap) * gap; time <= last; time += gap) {
            const x = Math.round(xOf(this.positionAt(time))), label = trace.timeText(time);
            const end = x + 4 + pen.measureText(label).width;
            if (x < free || end > this.track.clientWidth) continue;
            pen.fillStyle = colour("--line");
            pen.fillRect(x, 3, 1, this.canvas.height);
            pen.fillStyle = colour("--dim");
            pen.fillText(label, x + 4, AXIS_HEIGHT / 2);
            free = end + 10;
        }
    }

    /**
     * Stays that share a column of pixels share its height, so none is lost among its neighbours.
     * @param {CanvasRenderingContext2D} pen @param {Lane} lane @param {number} top
     * @param {(position: number) => number} xOf @param {number[]} reached
     * @param {(name: string) => string} colour
     */
    drawLane(pen, lane, top, xOf, reached, colour) {
        const trace = /** @type {Trace} */ (this.trace), width = reached.length - 1;
        const shade = colour("--bar"), ink = colour("--ink"), height = LANE_HEIGHT - 2;
        const paint = (/** @type {number} */ state) => `hsl(${state * 137.5 % 360} ${shade})`;
        const startOf = (/** @type {number} */ stay) => stay < 0 ? 0 : stay < lane.steps.length
            ? xOf(this.positionOf(lane.steps[stay])) : xOf(this.whole().to);
        let stay = countUpTo(lane.steps, this.stepAt(this.shown().from)) - 1;
        for (let x = 0; x < width;) {
            const end = Math.min(width, Math.floor(startOf(stay + 1)));
            if (end > x && lane.states[stay] > 0) {
                pen.fillStyle = paint(lane.states[stay]);
                pen.fillRect(x, top + 1, end - x, height);
                const name = trace.name(lane.states[stay]).replace(`${trace.name(lane.root)}.`, "");
                if (end - x > 16) {
                    pen.save();
                    pen.beginPath();
                    pen.rect(x, top, end - x - 2, LANE_HEIGHT);
                    pen.clip();
                    pen.fillStyle = ink;
                    pen.fillText(name, x + 3, top + LANE_HEIGHT / 2 + 0.5);
                    pen.restore();
                }
            }
            x = Math.max(x, end);
            if (x >= width || stay + 1 >= lane.steps.length) break;
            const latest = Math.max(stay + 1, countUpTo(lane.steps, reached[x]) - 1);
            const states = latest > stay + 1
                ? [...new Set(lane.states.slice(stay + 1, latest + 1))].filter(Boolean) : [];
            if (states.length === 0 && startOf(latest + 1) < x + 3 && lane.states[latest] > 0) {
                states.push(lane.states[latest]);
            }
            states.sort((a, b) => a - b).forEach((state, i) => {
                pen.fillStyle = paint(state);
                pen.fillRect(x, top + 1 + height * i / states.length, 1, height / states.length);
            });
            stay = latest;
            x++;
        }
    }
}
