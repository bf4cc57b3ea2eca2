// The panel that says what caused the current step, and what it did.
"use strict";

/** A panel whose text links to steps, and to things that can be selected. */
class LinkedPanel {
    /** @param {Viewer} viewer */
    constructor(viewer) {
        this.viewer = viewer;
    }

    get trace() {
        return this.viewer.trace;
    }

    /** @param {string} label @param {number} step */
    stepLink(label, step) {
        return step < 0 ? undefined : button(
            `${label} ${this.trace.timeText(this.trace.times[step])}`, `Go to step ${step}`,
            () => this.viewer.go(step), "link jump");
    }

    /** @param {Subject} subject @param {string} label */
    subjectLink(subject, label, className = "link") {
        return button(label, "Select", () => this.viewer.select(subject), className);
    }

    /** @param {number} index */
    transitionLink(index, className = "link") {
        const text = this.trace.transitionText(index);
        return this.subjectLink({kind: "transition", index}, text, className);
    }
}

class WhyPanel extends LinkedPanel {
    /** @param {Step} step @param {Detail | undefined} detail */
    draw(step, detail) {
        refill(byId("why"),
               make("h2", "", this.heading(step, detail)),
               make("p", "dim", ...this.origin(step, detail)),
               ...this.viewer.status.faults.filter(fault => fault.step === step.index)
                   .map(faultElement),
               ...detail ? this.lines(step, detail) : [make("p", "dim", "This page holds values " +
                   "and reasons for its latest steps only. fsmc view has them all.")]);
    }

    /** @param {Step} step @param {Detail | undefined} detail */
    heading(step, detail) {
        if (step.kind === STEP.quiet) return `${detail?.call ?? "tick"}: nothing fires`;
        return `${detail?.label ?? this.trace.cause(step)} ${this.trace.effect(step)}`;
    }

    /** @param {Step} step @param {Detail | undefined} detail @returns {Child[]} */
    origin(step, detail) {
        const {trace} = this, during = detail?.call ? `, in "${detail.call}"` : "";
        if (step.kind === STEP.event) {
            if (trace.machine.events[step.event].timer) {
                return [`The timer ran out${during}. `, step.origin >= 0 && "It was ",
                        this.stepLink("last set at", step.origin), step.origin >= 0 && "."];
            }
            if (step.sender < 0) {
                return step.origin >= 0 ? ["The host sent it, and it was ",
                                           this.stepLink("deferred at", step.origin), "."]
                                        : ["The host sent it."];
            }
            return [`${trace.name(step.sender)} `, this.stepLink("sent it at", step.origin) ??
                    "sent it", `${during}.`];
        }
        if (step.kind === STEP.transition) {
            const {trigger, source} = trace.machine.transitions[step.taken[0]];
            if (trace.machine.states[source].kind === "choice") {
                return [`${trace.name(source)} is a choice, which the machine leaves at once.`];
            }
            const entered = trace.find(word(TAG.enter, source), step.index, -1);
            /** @type {Record<string, string>} */
            const reasons = {after: "Its timer ran out", every: "Its timer ran out",
                             when: "A tick found its condition true", done: "A state was done",
                             always: "It needs no trigger"};
            return [`${reasons[trigger] ?? ""}${during}. `,
                    entered >= 0 && `${trace.name(source)} `,
                    this.stepLink("was entered at", entered), entered >= 0 && "."];
        }
        return [step.kind === STEP.jump && "The machine was put here by a snapshot, not by a step.",
                step.kind === STEP.command && detail?.label?.startsWith("expect") &&
                    !this.viewer.status.faults.some(fault => fault.step === step.index) &&
                    "It holds.",
                this.viewer.status.following && trace.last === 0 &&
                    `Waiting for a snapshot of ${trace.name(0)}. The log has ` +
                    `${plural(this.viewer.status.bytes ?? 0, "byte")} so far.`,
                step.kind === STEP.initial && this.viewer.status.simulates && trace.last === 0 &&
                    "Set any inputs, then press Start."];
    }

    /** Every step tries each `always`. That one is still false is news only if the step had to do
     * with its state, or changed what it reads.
     * @param {Line} line @param {Step} step */
    isNews({verb, transition}, {entered, exited, changed, kind}) {
        if (verb !== "skip" || transition === undefined) return true;
        const {trigger, source, reads} = this.trace.machine.transitions[transition];
        return trigger !== "always" || kind === STEP.start || entered.includes(source) ||
            exited.includes(source) || reads.some(field => changed.includes(field));
    }

    /** @param {Step} step @param {Detail} detail @returns {Child[]} */
    lines(step, detail) {
        const {fields} = this.trace.machine;
        /** @type {(verb: string, ...rest: Child[]) => HTMLElement} */
        const row = (verb, ...rest) => make("div", `line ${verb}`, make("b", "", verb),
                                            make("div", "", ...rest));
        const lines = detail.lines.filter(line => this.isNews(line, step));
        const {given, was, values} = detail;
        /** @type {(verb: string, field: string, now: string, before: string) => Child} */
        const change = (verb, field, now, before) => now !== before && row(verb,
            this.subjectLink({kind: "field", index: Number(field)}, fields[Number(field)].name),
            ` = ${now} `, before && make("span", "dim", `(was ${before})`));
        return [
            ...Object.keys(given).map(field =>
                change("host", field, given[field], was[field] ?? values[Number(field)])),
            ...lines.map(({verb, text, transition, state, why}) => row(verb,
                transition !== undefined
                    ? this.transitionLink(transition)
                    : state !== undefined
                        ? this.subjectLink({kind: "state", index: state}, this.trace.name(state))
                        : text,
                why && make("div", "reason", verb === "rank" ? `comes to ${why}` : why))),
            detail.omitted ? make("p", "dim", `and ${plural(detail.omitted, "more line")}`) : null,
            ...Object.keys({...given, ...was}).map(field =>
                change("set", field, values[Number(field)], given[field] ?? was[field]))];
    }
}

/** @param {Fault} fault */
function faultElement({place, message, line, notes}) {
    return make("div", "fault",
                make("div", "", place && make("span", "dim", `${place}: `), message),
                line && make("pre", "", line), ...notes.map(note => make("div", "dim", note)));
}
