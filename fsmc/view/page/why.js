// The panel that says why: what caused the current step and what it did, and the story of the
// state, arrow or value that is selected.
"use strict";

class WhyPanel {
    /** @param {Viewer} viewer */
    constructor(viewer) {
        this.viewer = viewer;
    }

    get trace() {
        return this.viewer.trace;
    }

    /** @param {Detail | undefined} detail */
    draw(detail) {
        const {cursor, subject, status} = this.viewer, step = this.trace.step(cursor);
        byId("subject").hidden = !subject;
        refill(byId("subject"), ...subject ? this.aboutSubject(subject, step, detail) : []);
        refill(byId("why"),
               make("h2", "", this.heading(step, detail)),
               make("p", "dim", ...this.origin(step, detail)),
               ...status.faults.filter(fault => fault.step === cursor).map(faultElement),
               ...detail ? this.lines(step, detail) : [make("p", "dim", "This page holds values " +
                   "and reasons for its latest steps only. fsmc view has them all.")]);
    }

    /** @param {Step} step @param {Detail | undefined} detail */
    heading(step, detail) {
        if (step.kind === STEP.quiet) return `${detail?.call ?? "tick"}: nothing fires`;
        return `${detail?.label ?? this.trace.cause(step)} ${this.trace.effect(step)}`;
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

    /** @param {Subject} subject @param {Step} step @param {Detail | undefined} detail
     * @returns {Child[]} */
    aboutSubject(subject, step, detail) {
        const {trace, viewer} = this, {kind, index} = subject, {machine} = trace;
        if (kind === "watch") return this.aboutWatch(viewer.watches.list[index]);
        const info = kind === "state" ? machine.states[index]
            : kind === "field" ? machine.fields[index] : machine.transitions[index];
        const verb = {state: "entered", transition: "taken", field: "changed"}[kind];
        const count = (kind === "state" ? trace.timesEntered : trace.timesTaken)[index];
        const isMachine = kind === "state" && index === 0;
        const tally = kind === "field" || isMachine ? ""
            : count === 0 ? `never ${verb} in this run` : `${verb} ${plural(count, "time")}`;
        const stays = kind === "state" && count > 0 &&
            `active for ${trace.timeText(trace.timeIn(index))}`;
        const place = "place" in info && info.place;
        const foldable = kind === "state" && viewer.canFold(index);
        return [
            button("\u00d7", "Close (Esc)", () => viewer.select(), "close"),
            make("h2", "", "name" in info ? info.name : trace.transitionText(index)),
            make("p", "dim", [place, tally, stays].filter(Boolean).join(" \u00b7 ")),
            info.doc && make("p", "doc", info.doc),
            make("p", "verdict", ...kind === "transition" ? this.verdict(index, step, detail)
                : kind === "state" ? this.stay(index, step)
                                   : [`It is ${detail?.values[index] ?? "not in this page"}.`]),
            make("p", "jumps", this.stepLink(`last ${verb} at`, viewer.occurrence(-1)),
                 this.stepLink(`next ${verb} at`, viewer.occurrence(1)),
                 kind === "transition" && this.stepLink("last chance at", this.lastChance(index)),
                 kind === "field" && "name" in info && button(
                     "plot", "Watch it", () => viewer.watches.add(info.name), "link jump"),
                 foldable && button(viewer.folded.has(trace.name(index)) ? "unfold" : "fold",
                                    "(f)", () => viewer.fold(index), "link jump")),
            ...kind === "state" ? this.surroundings(index)
                : "source" in info ? [this.stateLinks("from", [info.source])] : []];
    }

    /** @param {string} label @param {number[]} states */
    stateLinks(label, states) {
        return states.length > 0 && make("p", "jumps", make("span", "dim", label), ...states.map(
            index => this.subjectLink({kind: "state", index}, this.trace.name(index))));
    }

    /** Through these links, the keyboard reaches every state and arrow.
     * @param {number} state @returns {Child[]} */
    surroundings(state) {
        const {states, transitions} = this.trace.machine;
        return [this.stateLinks("in", state > 0 ? [states[state].parent] : []),
                this.stateLinks("has", states.flatMap(({parent}, i) => parent === state ? i : [])),
                ...transitions.map(
                    ({source}, i) => source === state && make("div", "", this.transitionLink(i)))];
    }

    /** @param {Watch} watch @returns {Child[]} */
    aboutWatch(watch) {
        const {viewer} = this, isWhole = watch.until > this.trace.last;
        const tally = watch.steps.length < 2 ? "never changes"
            : `${watch.range()} \u00b7 changed ${plural(watch.steps.length - 1, "time")}`;
        return [
            button("\u00d7", "Close (Esc)", () => viewer.select(), "close"),
            make("h2", "", watch.name),
            make("p", "dim", watch.error || `${tally} ${isWhole ? "in this run" : "so far"}`),
            !watch.error && make("p", "verdict", `It is ${watch.valueAt(viewer.cursor)}.`),
            make("p", "jumps", this.stepLink("last changed at", viewer.occurrence(-1)),
                 this.stepLink("next changed at", viewer.occurrence(1)))];
    }

    /** @param {number} state @param {Step} step @returns {Child[]} */
    stay(state, step) {
        const {trace} = this, isActive = trace.isActive(state, step.index);
        const since = trace.find(word(isActive ? TAG.enter : TAG.exit, state), step.index + 1, -1);
        if (since < 0) return [isActive ? "Active." : "Not active, and not entered so far."];
        return [isActive ? "Active, " : "Not active, ",
                this.stepLink(isActive ? "entered at" : "left at", since),
                ` by "${trace.cause(trace.step(since))}".`];
    }

    /** The latest earlier step at which a transition's trigger came, or it could have been polled,
     * and it was not taken.
     * @param {number} index */
    lastChance(index) {
        const {trace} = this, {source, events, trigger} = trace.machine.transitions[index];
        const {cursor} = this.viewer, lowest = Math.max(1, cursor - 100000);
        const isPolled = trigger === "when", {transitions} = trace.machine;
        const wanted = events.length > 0 ? STEP.event : isPolled ? STEP.quiet : STEP.transition;
        /** A branch of a timer, a done or a choice had its chance when another was taken. */
        const isSibling = (/** @type {number} */ other) =>
            transitions[other].source === source && transitions[other].trigger === trigger;
        for (let at = cursor - 1; at >= lowest; at--) {
            if (trace.kindOf(at) === wanted && trace.isActive(source, at - 1)) {
                const {taken, event} = trace.step(at);
                if (!taken.includes(index) &&
                    (isPolled || events.includes(event) || (event < 0 && taken.some(isSibling)))) {
                    return at;
                }
            }
        }
        return -1;
    }

    /** Why a transition was taken in a step, or why not.
     * @param {number} index @param {Step} step @param {Detail | undefined} detail
     * @returns {Child[]} */
    verdict(index, step, detail) {
        const {trace} = this, {machine} = trace, transition = machine.transitions[index];
        const {source, events, reads} = transition, name = trace.name(source);
        const line = detail?.lines.filter(other => other.transition === index).at(-1);
        /** @type {(branch: number) => string | undefined} */
        const rankOf = branch => detail?.lines.filter(
            other => other.transition === branch && other.verb === "rank")
            .map(({why}) => `its ${/: score/.test(transition.text) ? "score" : "weight"} is ${why}`)
            .at(0);
        if (step.taken.includes(index)) {
            const why = detail?.lines.find(l => l.transition === index && l.verb === "take")?.why ??
                rankOf(index);
            return [make("b", "good", "Taken"), ` in this step${why ? `: ${why}` : ""}.`];
        }
        if (line?.verb === "skip") {
            return [make("b", "bad", "Tried and passed over"), line.why ? `: ${line.why}.` : "."];
        }
        const chosen = step.taken.find(taken => machine.transitions[taken].source === source);
        if (line?.verb === "rank" && chosen !== undefined) {
            return [make("b", "bad", "Not chosen"), `: ${rankOf(index)}, and the choice fell on `,
                    this.transitionLink(chosen, "link jump")];
        }
        const wasActive = step.index > 0 && trace.isActive(source, step.index - 1);
        const rival = step.taken.find(taken => machine.transitions[taken].trigger ===
            transition.trigger && trace.laneOf[machine.transitions[taken].source] ===
            trace.laneOf[source]) ?? step.taken[0];
        const competes = events.includes(step.event) || (/when|always/.test(transition.trigger) &&
            machine.transitions[rival]?.trigger === transition.trigger);
        if (wasActive && competes && rival !== undefined) {
            return [make("b", "bad", "Not taken"), ", because this has priority: ",
                    this.transitionLink(rival, "link jump")];
        }
        if (wasActive && competes && step.outcome === OUTCOME.deferred) {
            return [make("b", "bad", "Not taken"), ": a state inside deferred the event."];
        }
        if (!trace.isActive(source, step.index)) {
            return [make("b", "", "Not tried"), `: ${name} ${wasActive ? "has just been left"
                                                                        : "is not active"}.`];
        }
        const timer = detail?.timers.find(other => other.transition === index) ??
            detail?.timers.find(({event}) => events.length === 1 && event === events[0]);
        const awaited = timer ? `its timer, which has ${trace.timeText(timer.left)} left`
            : events.length > 0 ? events.map(event => machine.events[event].name).join(" or ")
            : transition.trigger === "done" ? "a state to be done" : "its condition to hold";
        const values = reads.map(i => `${machine.fields[i].name} is ${detail?.values[i]}`);
        return [make("b", "", "Waiting"), ` for ${awaited}.`,
                detail && values.length > 0 && ` Now ${values.join(", ")}.`];
    }
}

/** @param {Fault} fault */
function faultElement({place, message, line, notes}) {
    return make("div", "fault",
                make("div", "", place && make("span", "dim", `${place}: `), message),
                line && make("pre", "", line), ...notes.map(note => make("div", "dim", note)));
}
