// The panel that tells the story of the state, arrow, value, timer or watch that is selected.
"use strict";

/** The steps at which a transition's trigger came, or it was polled, and it was not taken. */
class Chances {
    /** @param {Trace} trace @param {number} index */
    constructor(trace, index) {
        this.trace = trace;
        this.index = index;
        /** @type {number[]} */
        this.steps = [];
        this.sifted = 1;
    }

    /** Takes in the steps that have been added to the trace. */
    grow() {
        const {trace, index} = this, {transitions} = trace.machine;
        const {source, events, trigger} = transitions[index], isPolled = trigger === "when";
        const wanted = events.length > 0 ? STEP.event : isPolled ? STEP.quiet : STEP.transition;
        /** A branch of a timer, a done or a choice had its chance when another was taken. */
        const isSibling = (/** @type {number} */ other) =>
            transitions[other].reaction === transitions[index].reaction;
        for (; this.sifted <= trace.last; this.sifted++) {
            const at = this.sifted;
            if (trace.kindOf(at) !== wanted || !trace.isActive(source, at - 1)) continue;
            const step = isPolled ? undefined : trace.step(at);
            if (!step || (!step.taken.includes(index) &&
                          (events.includes(step.event) || step.taken.some(isSibling)))) {
                this.steps.push(at);
            }
        }
    }
}

class SubjectPanel extends LinkedPanel {
    /** @type {Chances | undefined} */
    chances = undefined;

    /** @param {Step} step @param {Detail | undefined} detail */
    draw(step, detail) {
        const {subject} = this.viewer;
        byId("subject").hidden = !subject;
        refill(byId("subject"), ...subject
            ? [button("\u00d7", "Close (Esc)", () => this.viewer.select(), "close"),
               ...this.about(subject, step, detail)] : []);
    }

    /** @param {Subject} subject @param {Step} step @param {Detail | undefined} detail
     * @returns {Child[]} */
    about(subject, step, detail) {
        const {kind, index} = subject;
        if (kind === "state") return this.aboutState(index, step);
        if (kind === "transition") return this.aboutTransition(index, step, detail);
        if (kind === "watch") return this.aboutWatch(this.viewer.watches.list[index]);
        const {events, fields} = this.trace.machine;
        const {name, doc} = (kind === "timer" ? events : fields)[index];
        const canPlot = kind === "field" || (events[index].timer && this.viewer.source.isLive);
        return [...this.heading(name, [], doc),
                make("p", "verdict", "It ", ...this.standing(subject, step.index, detail), "."),
                this.jumps(kind === "timer" ? "set" : "changed", canPlot && button(
                    "plot", "Watch it", () => this.viewer.watches.add(name), "link jump"))];
    }

    /** @param {string} title @param {(string | false | undefined)[]} facts @param {string} [doc]
     * @returns {Child[]} */
    heading(title, facts, doc) {
        return [make("h2", "", title), make("p", "dim", facts.filter(Boolean).join(" \u00b7 ")),
                doc && make("p", "doc", doc)];
    }

    /** @param {string} verb @param {Child[]} more */
    jumps(verb, ...more) {
        return make("p", "jumps", this.stepLink(`last ${verb} at`, this.viewer.occurrence(-1)),
                    this.stepLink(`next ${verb} at`, this.viewer.occurrence(1)), ...more);
    }

    /** @param {string} verb @param {number} count */
    tally(verb, count) {
        return count === 0 ? `never ${verb} in this run` : `${verb} ${plural(count, "time")}`;
    }

    /** How a state, a field or a timer stands, and which step made it so: "is 3, set at 2 s by".
     * @param {Subject} subject @param {number} step @param {Detail | undefined} detail
     * @returns {Child[]} */
    standing({kind, index}, step, detail) {
        const {trace} = this, isActive = kind === "state" && trace.isActive(index, step);
        const left = detail?.timers.find(timer => timer.event === index)?.left;
        const [text, verb, tag] = kind === "state"
            ? isActive ? ["is active", "entered", TAG.enter] : ["is not active", "left", TAG.exit]
            : kind === "field" ? [`is ${detail?.values[index] ?? "not in this page"}`, "changed",
                                  TAG.change]
            : [left ? `has ${trace.timeText(left)} left` : "is not running", "set", TAG.timer];
        const since = trace.find(word(tag, index), step + 1, -1);
        if (since < 0) return [text];
        const cause = trace.step(since), effect = kind === "state" ? "" : trace.effect(cause);
        const author = kind === "field" && trace.machine.fields[index].input
            ? "the host" : `${trace.cause(cause)} ${effect}`.trim();
        return [`${text}, `, this.stepLink(`${verb} at`, since), ` by ${author}`];
    }

    /** @param {Watch} watch @returns {Child[]} */
    aboutWatch(watch) {
        const {cursor} = this.viewer;
        const changes = watch.steps.length - 1, isWhole = watch.until > this.trace.last;
        const tally = changes < 1 ? "no change" : `changed ${plural(changes, "time")}`;
        return [...this.heading(watch.name, watch.error ? [watch.error]
                    : [watch.range(), `${tally} ${isWhole ? "in this run" : "so far"}`]),
                cursor < watch.until && make("p", "verdict", `It is ${watch.valueAt(cursor)}.`),
                this.jumps("changed")];
    }

    /** Through its links, the keyboard reaches every state and arrow.
     * @param {number} index @param {Step} step @returns {Child[]} */
    aboutState(index, step) {
        const {trace, viewer} = this, {states, transitions} = trace.machine;
        const {name, parent, place, doc} = states[index], count = trace.timesEntered[index];
        const stays = count > 0 && `active for ${trace.timeText(trace.timeIn(index))}`;
        return [
            ...this.heading(name, [place, index > 0 && this.tally("entered", count), stays], doc),
            make("p", "verdict", "It ",
                 ...this.standing({kind: "state", index}, step.index, undefined), "."),
            this.jumps("entered", viewer.canFold(index) && button(
                viewer.folded.has(name) ? "unfold" : "fold", "(f)", () => viewer.fold(index),
                "link jump")),
            this.stateLinks("in", index > 0 ? [parent] : []),
            this.stateLinks("has", states.flatMap((state, i) => state.parent === index ? i : [])),
            ...transitions.map(
                ({source}, i) => source === index && make("div", "", this.transitionLink(i)))];
    }

    /** @param {string} label @param {number[]} states */
    stateLinks(label, states) {
        return states.length > 0 && make("p", "jumps", make("span", "dim", label), ...states.map(
            index => this.subjectLink({kind: "state", index}, this.trace.name(index))));
    }

    /** @param {number} index @param {Step} step @param {Detail | undefined} detail
     * @returns {Child[]} */
    aboutTransition(index, step, detail) {
        const {trace} = this, {source, trigger, place, doc} = trace.machine.transitions[index];
        if (this.chances?.trace !== trace || this.chances.index !== index) {
            this.chances = new Chances(trace, index);
        }
        this.chances.grow();
        const {steps} = this.chances;
        return [
            ...this.heading(trace.transitionText(index), [
                place, this.tally("taken", trace.timesTaken[index]),
                trigger !== "when" && steps.length > 0 && this.tally("passed over", steps.length),
            ], doc),
            make("p", "verdict", ...this.verdict(index, step, detail)),
            ...this.influences(index, step, detail),
            this.jumps("taken",
                this.stepLink("last chance at", steps[countUpTo(steps, step.index - 1) - 1] ?? -1),
                this.stepLink("next chance at", steps[countUpTo(steps, step.index)] ?? -1)),
            this.stateLinks("from", [source])];
    }

    /** What a guard reads, as the step left it, and the step that made each so.
     * @param {number} transition @param {Step} step @param {Detail | undefined} detail */
    influences(transition, step, detail) {
        const {machine} = this.trace, {reads, timers, states} = machine.transitions[transition];
        /** @type {(kind: Subject["kind"], all: {name: string}[]) => (index: number) => Child} */
        const line = (kind, all) => index => make("div", "influence",
            this.subjectLink({kind, index}, all[index].name), " ",
            make("span", "dim", ...this.standing({kind, index}, step.index, detail)));
        return [...reads.map(line("field", machine.fields)),
                ...timers.map(line("timer", machine.events)),
                ...states.map(line("state", machine.states))];
    }

    /** Why a transition was taken in a step, or why not.
     * @param {number} index @param {Step} step @param {Detail | undefined} detail
     * @returns {Child[]} */
    verdict(index, step, detail) {
        const {trace} = this, {machine} = trace, transition = machine.transitions[index];
        const {source, events} = transition, name = trace.name(source);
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
        const sibling = step.taken.find(
            taken => machine.transitions[taken].reaction === transition.reaction);
        if (sibling !== undefined) {
            return [make("b", "bad", "Not taken"), ", because its trigger led to another branch: ",
                    this.transitionLink(sibling, "link jump")];
        }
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
        return [make("b", "", "Waiting"), ` for ${awaited}.`];
    }
}
