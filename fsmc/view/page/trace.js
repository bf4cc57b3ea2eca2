// A run as a list of steps, read from the words that fsmc/view/trace.h describes. It answers what
// was active at any step, and where something last happened, without asking the simulator.
"use strict";

/**
 * The machine, as fsmc/view/describe.c writes it. State 0 is the machine itself.
 * @typedef {{name: string, type: string, members?: string[], range?: string, initial: string,
 *            doc?: string, input?: boolean}} SlotInfo
 * @typedef {{name: string, parent: number, kind?: string, part?: boolean, doc?: string,
 *            place?: string}} StateInfo
 * @typedef {{source: number, reaction: number, text: string, trigger: string, events: number[],
 *            reads: number[], timers: number[], states: number[], doc?: string,
 *            place: string}} TransitionInfo
 * @typedef {{name: string, parameters: SlotInfo[], private?: boolean, timer?: boolean,
 *            doc?: string}} EventInfo
 * @typedef {{name: string, clock: number, states: StateInfo[], transitions: TransitionInfo[],
 *            events: EventInfo[], fields: SlotInfo[], answers: SlotInfo[]}} MachineInfo
 */

/**
 * One step's words, read. `event`, `sender` and `origin` are -1 where there is none.
 * @typedef {{index: number, kind: number, time: number, event: number, sender: number,
 *            origin: number, outcome: number, taken: number[], entered: number[],
 *            exited: number[], changed: number[]}} Step
 */

const TAG = {step: 0, time: 1, longTime: 2, event: 3, sender: 4, origin: 5, outcome: 6, take: 7,
             enter: 8, exit: 9, change: 10, timer: 11};
const STEP = {initial: 0, start: 1, stop: 2, event: 3, transition: 4, quiet: 5, jump: 6,
              command: 7};
const OUTCOME = {handled: 0, ignored: 1, deferred: 2};

/** @param {number} tag @param {number} value */
const word = (tag, value) => value * 16 + tag;

/** How many of the first `count` items pass a test that passes a prefix.
 * @param {number} count @param {(index: number) => boolean} test */
function partition(count, test) {
    let low = 0;
    while (low < count) {
        const middle = (low + count) >>> 1;
        if (test(middle)) low = middle + 1;
        else count = middle;
    }
    return low;
}

/** @param {number[]} sorted @param {number} most */
const countUpTo = (sorted, most) => partition(sorted.length, i => sorted[i] <= most);

/** A region, and the innermost state that was active in it from each of `steps` on; 0 for none.
 * @typedef {{root: number, size: number, steps: number[], states: number[]}} Lane */

class Trace {
    /** @param {MachineInfo} machine */
    constructor(machine) {
        this.machine = machine;
        this.words = new Uint32Array(64);
        this.length = 0;
        this.time = 0;
        /** By step: its first word.
         * @type {number[]} */
        this.starts = [];
        /** By step, in clock units.
         * @type {number[]} */
        this.times = [];
        /** The steps in which something happened, as against quiet ticks.
         * @type {number[]} */
        this.notable = [];
        /** By step: how many of those come before it.
         * @type {number[]} */
        this.ranks = [];
        /** @type {number[]} */
        this.timesTaken = machine.transitions.map(() => 0);
        /** @type {number[]} */
        this.timesEntered = machine.states.map(() => 0);
        /** By state: the times at which it was left, less those at which it was entered.
         * @type {number[]} */
        this.balances = machine.states.map(() => 0);
        /** @type {Lane[]} */
        this.lanes = [];
        /** @type {Lane[]} */
        this.laneOf = [];
        machine.states.forEach(({parent}, state) => {
            if (state === 0 || machine.states[parent].kind === "parallel") {
                this.laneOf[state] = {root: state, size: 0, steps: [], states: []};
                if (machine.states[state].kind !== "history") this.lanes.push(this.laneOf[state]);
            } else {
                this.laneOf[state] = this.laneOf[parent];
                this.laneOf[state].size++;
            }
        });
    }

    get last() {
        return this.starts.length - 1;
    }

    /** @param {ArrayLike<number>} words */
    append(words) {
        const from = this.length;
        this.length += words.length;
        if (this.length > this.words.length) {
            const old = this.words;
            this.words = new Uint32Array(Math.max(this.length, old.length * 2));
            this.words.set(old);
        }
        this.words.set(words, from);
        for (let at = from; at < this.length; at++) {
            const tag = this.words[at] & 15, value = this.words[at] >>> 4;
            if (tag === TAG.step) {
                this.ranks.push(this.notable.length);
                if (value !== STEP.quiet) this.notable.push(this.starts.length);
                this.starts.push(at);
                this.times.push(this.time);
            } else if (tag === TAG.time || tag === TAG.longTime) {
                this.time += tag === TAG.time ? value : value * 2 ** 28;
                this.times[this.last] = this.time;
            } else if (tag === TAG.take) {
                this.timesTaken[value]++;
            } else if (tag === TAG.enter) {
                this.timesEntered[value]++;
                this.balances[value] -= this.time;
                this.move(this.laneOf[value], value);
            } else if (tag === TAG.exit) {
                const lane = this.laneOf[value];
                this.balances[value] += this.time;
                this.move(lane, lane.root === value ? 0 : this.machine.states[value].parent);
            }
        }
    }

    /** @param {Lane} lane @param {number} state */
    move(lane, state) {
        const latest = lane.steps.length - 1;
        if (latest >= 0 && lane.steps[latest] === this.last) {
            lane.states[latest] = state;
        } else {
            lane.steps.push(this.last);
            lane.states.push(state);
        }
    }

    /** @param {number} step */
    kindOf(step) {
        return this.words[this.starts[step]] >>> 4;
    }

    /** @param {number} index @returns {Step} */
    step(index) {
        const start = this.starts[index], end = this.starts[index + 1] ?? this.length;
        /** @type {Step} */
        const step = {index, kind: this.kindOf(index), time: this.times[index], event: -1,
                      sender: -1, origin: -1, outcome: OUTCOME.handled, taken: [], entered: [],
                      exited: [], changed: []};
        for (let at = start + 1; at < end; at++) {
            const tag = this.words[at] & 15, value = this.words[at] >>> 4;
            if (tag === TAG.event) step.event = value;
            else if (tag === TAG.sender) step.sender = value;
            else if (tag === TAG.origin) step.origin = index - value;
            else if (tag === TAG.outcome) step.outcome = value;
            else if (tag === TAG.take) step.taken.push(value);
            else if (tag === TAG.enter) step.entered.push(value);
            else if (tag === TAG.exit) step.exited.push(value);
            else if (tag === TAG.change) step.changed.push(value);
        }
        return step;
    }

    /** The innermost state of a lane after a step.
     * @param {Lane} lane @param {number} step */
    stateIn(lane, step) {
        return lane.states[countUpTo(lane.steps, step) - 1] ?? 0;
    }

    /** Every state that is active after a step, in source order.
     * @param {number} step */
    active(step) {
        /** @type {Set<number>} */
        const states = new Set();
        for (const lane of this.lanes) {
            for (let state = this.stateIn(lane, step); state > 0 && !states.has(state);) {
                states.add(state);
                state = this.machine.states[state].parent;
            }
        }
        return [...states].sort((a, b) => a - b);
    }

    /** @param {number} step */
    leaves(step) {
        const active = this.active(step);
        return active.filter((state, i) => this.machine.states[active[i + 1]]?.parent !== state);
    }

    /** The machine itself counts while anything is active.
     * @param {number} state @param {number} step */
    isActive(state, step) {
        let inner = this.stateIn(this.laneOf[state], step);
        if (state === 0) return inner > 0;
        while (inner > state) inner = this.machine.states[inner].parent;
        return inner === state;
    }

    /** How long a state was active, in the whole run.
     * @param {number} state */
    timeIn(state) {
        return this.balances[state] + (this.isActive(state, this.last) ? this.time : 0);
    }

    /** The nearest step before (-1) or after (1) another that holds a word; or -1.
     * @param {number} wanted @param {number} step @param {number} direction */
    find(wanted, step, direction) {
        const at = direction > 0
            ? this.words.subarray(0, this.length).indexOf(wanted, this.starts[step + 1] ?? Infinity)
            : this.words.subarray(0, this.starts[step] ?? this.length).lastIndexOf(wanted);
        return at < 0 ? -1 : countUpTo(this.starts, at) - 1;
    }

    /** The next notable step in a direction, or else the end of the run there.
     * @param {number} step @param {number} direction */
    neighbour(step, direction) {
        return direction > 0 ? this.notable[countUpTo(this.notable, step)] ?? this.last
                             : this.notable[this.ranks[step] - 1] ?? 0;
    }

    /** The last step at or before a time.
     * @param {number} time */
    stepAt(time) {
        return Math.max(0, countUpTo(this.times, time) - 1);
    }

    /** @param {number} time */
    timeText(time) {
        return duration(time * this.machine.clock);
    }

    /** @param {number} state */
    name(state) {
        return this.machine.states[state].name;
    }

    /** "Idle: on coin if paid -> Vending".
     * @param {number} transition */
    transitionText(transition) {
        return this.machine.transitions[transition]?.text.replace(" -> ", " \u2192 ") ?? "";
    }

    /** What set a step off, in a few words.
     * @param {Step} step */
    cause(step) {
        if (step.event >= 0) return this.machine.events[step.event].name;
        if (step.kind !== STEP.transition) {
            const names = ["not started", "start", "stop", "", "", "tick", "snapshot", "command"];
            return names[step.kind];
        }
        const text = this.machine.transitions[step.taken[0]]?.text ?? "step";
        return text.replace(/^[^:]*: ?| ?-> .*/g, "") || "choice";
    }

    /** What came of a step, in a few words.
     * @param {Step} step */
    effect(step) {
        if (step.outcome === OUTCOME.ignored && this.machine.events[step.event].timer) {
            return "ran out";
        }
        if (step.outcome !== OUTCOME.handled) {
            return step.outcome === OUTCOME.ignored ? "ignored" : "deferred";
        }
        const inner = step.entered.filter(
            (state, i) => this.machine.states[step.entered[i + 1]]?.parent !== state);
        if (inner.length > 0) return `\u2192 ${inner.map(state => this.name(state)).join(", ")}`;
        const sources = step.taken.flatMap(taken => this.machine.transitions[taken]?.source ?? []);
        return sources.length > 0 ? `in ${sources.map(state => this.name(state)).join(", ")}` : "";
    }
}
