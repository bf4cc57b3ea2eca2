// The selected agent's machine: the lit diagram and the timeline of `fsmc view`, and a list of its
// steps that says when and why each was taken.
/// <reference path="../../../fsmc/view/page/dom.js" />
/// <reference path="../../../fsmc/view/page/trace.js" />
/// <reference path="../../../fsmc/view/page/overview.js" />
/// <reference path="../../../fsmc/view/page/diagram.js" />
/// <reference path="../../../fsmc/view/page/timeline.js" />
"use strict";

/** What fsmrt_trace calls them. */
const TRACED = {event: 0, transition: 1, enter: 2, exit: 3};
const STEPS_LISTED = 7;

/** One agent, from its spawning to its end. */
class Life {
    /** @param {number} slot @param {MachineInfo} machine @param {number} born */
    constructor(slot, machine, born) {
        this.slot = slot;
        this.machine = machine;
        this.born = born;
        this.died = Infinity;
        /** Each is a time, what was traced, its id and, for a transition, the fields' values.
         * @type {[number, number, number, string[]?][]} */
        this.traces = [];
        /** @type {{from: number, to: number, label: string}[]} */
        this.pauses = [];
        /** By step.
         * @type {Map<number, string[]>} */
        this.values = new Map();
        /** @type {Trace | undefined} */
        this.made = undefined;
    }

    /** Cuts the traces into steps, each of which exits, takes its transitions, and enters.
     * @param {number} end the time at which the run ends */
    trace(end) {
        if (this.made) return this.made;
        const words = [word(TAG.step, STEP.initial), word(TAG.time, this.born)];
        let then = this.born, phase = Infinity, steps = 0;
        this.traces.forEach(([time, what, id, values], i) => {
            const next = [0, 2, 3, 1][what], [later, following] = this.traces[i + 1] ?? [];
            // Senses send many events that nothing takes, which would crowd out the steps.
            if (what === TRACED.event && (later !== time || following === TRACED.event)) return;
            if (what === TRACED.event || next < phase || time > then) {
                const kind = [STEP.event, STEP.transition, STEP.start, STEP.transition][what];
                words.push(word(TAG.step, kind), word(TAG.time, time - then));
                steps++;
            }
            [then, phase] = [time, next];
            if (what === TRACED.event) {
                if (id < this.machine.events.length) words.push(word(TAG.event, id));
            } else if (what === TRACED.transition) {
                words.push(word(TAG.take, id));
                if (values) this.values.set(steps, values);
            } else {
                words.push(word(what === TRACED.enter ? TAG.enter : TAG.exit, id + 1));
            }
        });
        words.push(word(TAG.step, STEP.quiet), word(TAG.time, Math.min(end, this.died) - then));
        this.made = new Trace(this.machine);
        this.made.append(words);
        return this.made;
    }
}

class MindPanel {
    /** @param {(time: number, step?: number) => void} seek */
    constructor(seek) {
        this.seek = seek;
        this.diagram = new Diagram(byId("diagram"), {pick: subject => this.select(subject)});
        this.timeline = new Timeline(byId("timeline"), (step, time) => seek(time, step));
        /** @type {Life | undefined} */
        this.life = undefined;
        /** @type {Trace | undefined} */
        this.trace = undefined;
        /** @type {Subject | undefined} */
        this.subject = undefined;
        /** The names of the values that the run has.
         * @type {string[]} */
        this.fields = [];
        this.step = -1;
    }

    /** @param {Life} life @param {string} svg @param {string[]} fields @param {number} end */
    choose(life, svg, fields, end) {
        if (life.machine !== this.life?.machine) {
            this.subject = undefined;
            this.diagram.show(life.machine, svg, false);
        }
        fill(byId("steps"));
        [this.life, this.trace, this.fields, this.step] = [life, life.trace(end), fields, -1];
        this.timeline.pauses = life.pauses;
        this.timeline.show(this.trace);
    }

    /** Goes to the agent's next step in a direction; with a state or an arrow selected, to the next
     * that enters or takes it.
     * @param {number} direction */
    stepOn(direction) {
        const {trace, subject} = this;
        if (!trace) return;
        const tag = subject?.kind === "state" ? TAG.enter : TAG.take;
        const step = subject ? trace.find(word(tag, subject.index), this.step, direction)
                             : trace.neighbour(this.step, direction);
        if (step >= 0) this.seek(trace.times[step], step);
    }

    /** @param {Subject} [subject] */
    select(subject) {
        this.subject = subject;
        this.diagram.select(subject);
        this.drawSteps();
    }

    /** @param {number} time @param {number} [step] which of the steps at that time; or the last */
    show(time, step) {
        const {trace} = this, before = this.step;
        if (!trace) return;
        this.step = step ?? trace.stepAt(time);
        this.timeline.point(this.step, time);
        if (this.step === before) return;
        const isNext = before >= 0 && before < this.step && time - trace.times[before + 1] < 250;
        this.diagram.light(trace, this.step, isNext ? before : this.step);
        this.drawSteps();
    }

    /** "ammo is 0, sees is true": what the guards of a step read.
     * @param {Step} step */
    reason(step) {
        const {machine, values} = /** @type {Life} */ (this.life);
        const reads = new Set(step.taken.flatMap(taken => machine.transitions[taken]?.reads ?? []));
        return [...reads].flatMap(field => {
            const {name} = machine.fields[field];
            const value = values.get(step.index)?.[this.fields.indexOf(name)];
            return value === undefined ? [] : `${name} is ${value}`;
        }).join(", ");
    }

    /** Lists the latest steps; with a state or an arrow selected, those that entered or took it. */
    drawSteps() {
        const {trace, subject} = this;
        if (!trace) return;
        const tag = subject?.kind === "state" ? TAG.enter : TAG.take;
        /** @type {Step[]} */
        const steps = [];
        for (let at = this.step + 1; steps.length < STEPS_LISTED;) {
            at = subject ? trace.find(word(tag, subject.index), at, -1)
                         : trace.notable[countUpTo(trace.notable, at - 1) - 1] ?? -1;
            if (at <= 0) break;
            steps.push(trace.step(at));
        }
        byId("listed").textContent = !subject ? "Latest steps" : subject.kind === "state"
            ? `When ${trace.name(subject.index)} was entered`
            : `When this was taken: ${trace.transitionText(subject.index)}`;
        refill(byId("steps"), ...steps.map(step => {
            const taken = step.taken.map(index => trace.transitionText(index)).join("; ");
            const row = button("", `Go to step ${step.index}`,
                               () => this.seek(step.time, step.index), "link");
            const text = taken || `${trace.cause(step)} ${trace.effect(step)}`;
            fill(row, make("time", "dim", `${(step.time / 1000).toFixed(3)} s`),
                 make("span", "", text, " ", make("i", "dim", this.reason(step))));
            return row;
        }), steps.length === 0 && make("span", "dim", "None so far."));
    }
}
