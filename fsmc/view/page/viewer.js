// The viewer: it holds the current step and the selection, keeps up with its source, and plays.
"use strict";

/** Milliseconds between looks at the server, and between steps when they are played one by one. */
const POLL_GAP = 100, STEP_GAP = 600;

class Viewer {
    /** @param {ServedRun | BundledRun} source @param {Status} status
     * @param {MachineInfo} machine */
    constructor(source, status, machine) {
        this.source = source;
        this.status = {...status, edition: -1, run: -1};
        this.trace = new Trace(machine);
        this.trace.append([word(TAG.step, STEP.initial)]);
        this.cursor = 0;
        /** Where to go back to, once a long run has been played that far again.
         * @type {number | undefined} */
        this.goal = undefined;
        /** The step that was shown before this one. */
        this.shown = 0;
        /** @type {Subject | undefined} */
        this.subject = undefined;
        /** By name, so that they stay folded when the machine is edited.
         * @type {Set<string>} */
        this.folded = new Set();
        /** Counts the starts and ends of playing, so that an old loop can tell that it is over. */
        this.plays = 0;
        this.isPlaying = false;
        /** Errors of the page's own requests, by what they came from.
         * @type {Map<string, Fault[]>} */
        this.troubles = new Map();
        /** Work on the source is done in order.
         * @type {Promise<unknown>} */
        this.queue = Promise.resolve();
        this.speed = /** @type {HTMLSelectElement} */ (byId("speed"));
        this.cache = new DetailCache(source, status.run, () => this.drawDetails());
        this.diagram = new Diagram(byId("diagram"),
            {pick: subject => this.select(subject), fold: state => this.fold(state)});
        this.timeline = new Timeline(byId("timeline"), step => this.go(step));
        this.steps = new StepList(this);
        this.why = new WhyPanel(this);
        this.story = new SubjectPanel(this);
        this.controls = new Controls(this);
        this.watches = new Watches(this);
        this.listen();
    }

    listen() {
        byId("errors").addEventListener("click", () => {
            for (const kind of ["command", "diagram"]) this.complain(kind, []);
        });
        const help = /** @type {HTMLDialogElement} */ (byId("help"));
        /** @type {(distance: number) => (key?: KeyboardEvent) => void} */
        const move = distance => key => this.go(key?.shiftKey
            ? this.cursor + distance : this.steps.neighbour(this.cursor, distance));
        /** @type {(direction: number) => () => void} */
        const recur = direction => () => {
            const step = this.occurrence(direction);
            if (step >= 0) this.go(step);
        };
        const actions = {
            first: () => this.go(0), back: () => move(-1)(), forward: () => move(1)(),
            last: () => this.go(this.trace.last), play: () => this.setPlaying(!this.isPlaying),
            keys: () => help.open ? help.close() : help.showModal(), faults: () => this.nextFault(),
            name: () => this.select({kind: "state", index: 0}),
            effects: () => {
                byId("effects").ariaPressed = String(byId("effects").ariaPressed !== "true");
                void this.enqueue(() => this.drawDiagram());
            },
            coverage: () => {
                byId("coverage").ariaPressed = String(byId("coverage").ariaPressed !== "true");
                this.drawCoverage();
            },
        };
        for (const [id, action] of Object.entries(actions)) {
            byId(id).addEventListener("click", action);
        }
        help.addEventListener("click", () => help.close());
        const depth = /** @type {HTMLSelectElement} */ (byId("depth"));
        depth.addEventListener("change", () => this.foldBelow(Number(depth.value)));
        this.diagram.tools.prepend(byId("coverage"), byId("effects"), depth);
        byId("effects").hidden = !this.source.isLive;
        const instance = /** @type {HTMLSelectElement} */ (byId("instance"));
        instance.addEventListener("change", () => this.change("instance", {id: instance.value}));
        bindKeys({
            ...this.diagram.keys(), ...this.timeline.keys(),
            ...Object.fromEntries([..."123456789"].map(n => [n, () => this.foldBelow(Number(n))])),
            ArrowLeft: move(-1), ArrowUp: move(-1), ArrowRight: move(1), ArrowDown: move(1),
            PageUp: move(-20), PageDown: move(20), Home: actions.first, End: actions.last,
            " ": actions.play, "?": actions.keys, "!": actions.faults,
            "[": recur(-1), "]": recur(1),
            f: () => this.subject?.kind === "state" && this.fold(this.subject.index),
            t: () => this.controls.tick(), n: () => this.controls.skip(), u: () => this.undo(),
            c: actions.coverage, e: actions.effects, v: () => byId("expression").focus(),
            m: () => this.steps.chooseNext(),
            "/": () => this.steps.filter.focus(), ":": () => byId("command").focus(),
            Escape: ({target}) => {
                if (help.open) help.close();
                else if (target instanceof HTMLInputElement) target.blur();
                else this.select();
            },
        });
    }

    /** @template T @param {() => Promise<T>} work @returns {Promise<T | undefined>} */
    enqueue(work) {
        const done = this.queue.then(work).then(result => {
            this.complain("server", []);
            return result;
        }, error => {
            const message = error instanceof TypeError && /fetch|load/i.test(error.message)
                ? "fsmc view has ended, so this page no longer changes." : String(error);
            if (!(error instanceof Outdated)) this.complain("server", [{message, notes: []}]);
            return undefined;
        });
        this.queue = done;
        return done;
    }

    /** Shows errors over the diagram.
     * @param {string} kind @param {Fault[]} faults */
    complain(kind, faults) {
        if (JSON.stringify(this.troubles.get(kind) ?? []) === JSON.stringify(faults)) return;
        this.troubles.set(kind, faults);
        const all = [...this.troubles.values()].flat();
        byId("errors").hidden = all.length === 0;
        fill(byId("errors"), ...all.map(faultElement));
    }

    async poll() {
        await this.enqueue(() => this.update());
        const isLate = await this.enqueue(() => this.watches.catchUp()) && !this.status.following;
        if (this.source.isLive) setTimeout(() => this.poll(), isLate ? 0 : POLL_GAP);
    }

    /** Catches up with the source.
     * @param {boolean} toEnd go to the last step in any case */
    async update(toEnd = false) {
        const {source, status: old} = this, status = await source.status();
        this.complain("source", status.errors);
        const isEdited = status.edition !== old.edition, isFresh = status.run !== old.run;
        if (!toEnd && JSON.stringify(status) === JSON.stringify(old)) return;
        const machine = isEdited ? await source.machine() : this.trace.machine;
        const words = await source.words(isFresh ? 0 : this.trace.length);
        const picture = isEdited && await this.fetchDiagram(machine);
        const before = this.trace, isTakenOver = status.simulates && !old.simulates;
        let goal = this.goal ?? (this.cursor === before.last ? Infinity : this.cursor);
        if (isEdited) this.subject = this.counterpart(machine);
        if (isFresh) {
            this.trace = new Trace(machine);
            this.cache = new DetailCache(source, status.run, () => this.drawDetails());
            this.watches.forget();
        }
        this.trace.append(words);
        this.status = status;
        // A script has a step for each value that the host set, which a log has not.
        if (isTakenOver && goal < Infinity) goal = this.trace.stepAt(before.times[this.cursor]);
        if (isTakenOver && this.trace.notable.length > before.notable.length * 3) {
            this.steps.choose("moves");
        }
        this.cursor = Math.min(toEnd ? Infinity : goal, this.trace.last);
        this.goal = status.isBehind && !toEnd && goal > this.cursor ? goal : undefined;
        if (old.edition < 0) this.begin();
        if (picture !== false) this.build(picture);
        if (isEdited || status.simulates !== old.simulates) this.controls.build();
        this.drawInstances();
        this.drawCoverage();
        this.timeline.faults = status.faults.map(fault => fault.step ?? 0);
        this.timeline.show(this.trace);
        if (isFresh) this.steps.restart();
        else this.steps.grow();
        this.draw();
    }

    /** Opens at the step that the address names, or else at the first failure. */
    begin() {
        const {trace, status} = this, link = new URLSearchParams(location.hash.slice(1));
        const step = Number(link.get("step") ?? (status.following ? NaN : status.faults[0]?.step));
        if (Number.isInteger(step)) {
            this.cursor = clamp(step, 0, trace.last);
            this.goal = status.isBehind && step > this.cursor ? step : undefined;
        }
        if (trace.time === 0 && trace.last > 1) this.speed.value = "0";
        this.shown = this.cursor;
    }

    /** What is selected, in a new version of the machine.
     * @param {MachineInfo} machine */
    counterpart(machine) {
        if (!this.subject || this.subject.kind === "watch") return this.subject;
        const {kind} = this.subject;
        const names = (/** @type {MachineInfo} */ {states, fields, events, transitions}) =>
            kind === "transition" ? transitions.map(transition => transition.text)
                : {state: states, field: fields, timer: events}[kind].map(item => item.name);
        const index = names(machine).indexOf(names(this.trace.machine)[this.subject.index]);
        return index < 0 ? undefined : {kind, index};
    }

    /** @param {string} picture */
    build(picture) {
        const {machine} = this.trace;
        document.title = `${machine.name} \u00b7 fsmc view`;
        byId("name").textContent = machine.name;
        this.diagram.show(machine, picture, true);
        for (const panel of ["active", "subject", "why", "timers"]) fill(byId(panel));
        const deepest = Math.max(...this.depths());
        fill(byId("depth"), ...Array.from({length: deepest}, (_, i) => i === 0
            ? new Option("All levels", "0") : new Option(plural(i, "level"), String(i))));
        byId("depth").hidden = deepest < 2;
    }

    depths() {
        const depths = [0];
        for (const {parent} of this.trace.machine.states.slice(1)) depths.push(depths[parent] + 1);
        return depths;
    }

    /** @param {MachineInfo} machine */
    async fetchDiagram(machine) {
        const {svg, errors} = await this.source.diagram(
            machine.states.flatMap(({name}, state) => state && this.folded.has(name) ? state : []),
            byId("effects").ariaPressed === "true");
        this.complain("diagram", errors);
        return svg;
    }

    async drawDiagram() {
        this.diagram.show(this.trace.machine, await this.fetchDiagram(this.trace.machine), false);
        this.drawCoverage();
        this.draw();
    }

    /** A page that has no server has its diagrams only by depth.
     * @param {number} state */
    canFold(state) {
        return this.source.isLive && state > 0 &&
            this.trace.machine.states[state + 1]?.parent === state;
    }

    /** @param {number} state */
    fold(state) {
        const name = this.trace.name(state);
        if (!this.canFold(state)) return;
        if (!this.folded.delete(name)) this.folded.add(name);
        void this.enqueue(async () => {
            await this.drawDiagram();
            this.diagram.reveal(this.diagram.boxOf(state));
        });
    }

    /** @param {number} depth the levels to show, or 0 for all */
    foldBelow(depth) {
        const {states} = this.trace.machine, depths = this.depths();
        this.folded = new Set(states.flatMap(({name}, state) =>
            state && depths[state] === depth && states[state + 1]?.parent === state ? [name] : []));
        /** @type {HTMLSelectElement} */ (byId("depth")).value = `${this.folded.size && depth}`;
        void this.enqueue(() => this.drawDiagram());
    }

    /** Plays a line of script after the current step. Gives whether it was sound.
     * @param {string} line */
    async act(line) {
        const {source} = this;
        return source instanceof ServedRun && this.status.simulates && this.enqueue(async () => {
            const errors = await source.act(this.status.run, this.cursor, line);
            this.complain("command", errors);
            if (errors.length === 0) await this.update(true);
            return errors.length === 0;
        });
    }

    undo() {
        if (this.status.canUndo) this.change("undo", {});
    }

    /** @param {Parameters<ServedRun["change"]>} request */
    change(...request) {
        const {source} = this;
        this.setPlaying(false);
        if (source instanceof ServedRun) {
            void this.enqueue(() => source.change(...request).then(() => this.update(true)));
        }
    }

    /** @param {Subject} [subject] */
    select(subject) {
        this.subject = subject;
        this.complain("command", []);
        this.diagram.reveal(this.diagram.elementOf(subject));
        this.draw();
    }

    /** The nearest step at which what is selected was taken, entered or changed; or -1.
     * @param {number} direction */
    occurrence(direction) {
        if (!this.subject) return -1;
        const {kind, index} = this.subject;
        if (kind === "watch") return this.watches.list[index].change(this.cursor, direction);
        const tag = {state: TAG.enter, transition: TAG.take, field: TAG.change,
                     timer: TAG.timer}[kind];
        return this.trace.find(word(tag, index), this.cursor, direction);
    }

    nextFault() {
        const steps = this.timeline.faults;
        if (steps.length > 0) this.go(steps.find(step => step > this.cursor) ?? steps[0]);
    }

    /** @param {number} step */
    go(step) {
        this.setPlaying(false);
        [this.cursor, this.goal] = [clamp(step, 0, this.trace.last), undefined];
        this.draw();
    }

    /** @param {boolean} isPlaying */
    setPlaying(isPlaying) {
        const {status} = this;
        if (isPlaying && status.following) {
            this.go(this.cursor < this.trace.last ? this.trace.last : this.cursor - 1);
            return;
        }
        this.plays++;
        this.isPlaying = isPlaying;
        if (!isPlaying) return this.drawHeader();
        if (this.cursor === this.trace.last && !status.simulates) this.cursor = 0;
        void this.play(this.plays, this.cursor === this.trace.last);
    }

    /** Plays the run to its end, or runs the simulator's clock on from there.
     * @param {number} play @param {boolean} runsClock */
    async play(play, runsClock) {
        let then = performance.now(), time = this.trace.times[this.cursor], stride = 0;
        while (play === this.plays) {
            const {trace} = this, speed = Number(this.speed.value), now = performance.now();
            time += Math.min(now - then, 250) * 1000 * speed / trace.machine.clock;
            then = now;
            if (runsClock) {
                // The first tick shows how long a tick is, for its length may be any expression.
                const before = trace.time;
                const count = stride && speed ? Math.floor((time - before) / stride) : 1;
                const repeat = Math.min(count, 20000);
                if (repeat > 0 && !await this.controls.tick(repeat)) break;
                if (repeat > 0) stride = (this.trace.time - before) / repeat;
                if (stride <= 0) break;
                if (count > repeat || !speed) time = this.trace.time;
            } else {
                this.cursor = speed ? Math.max(this.cursor, trace.stepAt(time))
                                    : trace.neighbour(this.cursor, 1);
                if (!speed) time = trace.times[this.cursor];
                this.draw(speed ? time : undefined);
                if (this.cursor === trace.last) break;
            }
            await new Promise(resume => speed ? requestAnimationFrame(resume)
                                              : setTimeout(resume, STEP_GAP));
        }
        if (play === this.plays) this.setPlaying(false);
    }

    /** @param {number} [time] while playing, when it may lie between two steps */
    draw(time) {
        const {trace, cursor} = this, isMoving = this.isPlaying || this.status.following;
        this.diagram.light(trace, cursor, isMoving ? Math.min(this.shown, cursor) : cursor);
        this.diagram.select(this.subject);
        this.timeline.point(cursor, time);
        if (this.shown !== cursor) this.steps.reveal();
        this.shown = cursor;
        this.drawHeader();
        this.drawDetails();
    }

    drawInstances() {
        const {instances, instance} = this.status;
        const menu = /** @type {HTMLSelectElement} */ (byId("instance"));
        Object.assign(menu, {hidden: instances.length < 2, disabled: !this.source.isLive});
        refill(menu, ...instances.map(id => new Option(`instance ${id}`, String(id))));
        menu.value = String(instance);
    }

    /** A history is never entered, and a folded state stands for those inside it. */
    drawCoverage() {
        const {timesEntered, timesTaken, machine} = this.trace;
        /** @type {(counts: number[]) => number[]} */
        const unreached = counts => byId("coverage").ariaPressed === "true"
            ? counts.flatMap((count, index) => count > 0 ? [] : index) : [];
        this.diagram.mark("unreached", unreached(timesEntered).filter(
            state => this.diagram.states.has(state) && machine.states[state].kind !== "history"),
            unreached(timesTaken));
    }

    isAtLiveEnd() {
        return this.status.following && this.cursor === this.trace.last;
    }

    drawHeader() {
        const {trace, cursor, status} = this, isAtEnd = cursor === trace.last;
        byId("about").textContent = status.title + (status.isBehind ? " (still reading)" : "");
        byId("clock").textContent = trace.timeText(trace.times[cursor]);
        byId("position").textContent =
            `step ${cursor.toLocaleString("en")} of ${trace.last.toLocaleString("en")}`;
        byId("play").textContent = this.isPlaying || this.isAtLiveEnd() ? "Pause"
            : status.following ? "Live" : status.simulates && isAtEnd ? "Run" : "Play";
        byId("faults").hidden = status.faults.length === 0;
        byId("faults").textContent = plural(status.faults.length, "failure");
        this.timeline.track.ariaValueText = byId("position").textContent;
        refill(byId("active"), ...trace.leaves(cursor).map(index => button(
            trace.name(index), "Select", () => this.select({kind: "state", index}))));
    }

    /** The panels keep what they show until the step's details have come, so they do not flicker.
     */
    drawDetails() {
        const {cache, cursor} = this, detail = cache.known.get(cursor);
        cache.want("step", [cursor]);
        this.steps.draw();
        this.watches.draw();
        document.body.ariaBusy = String(!cache.known.has(cursor));
        if (!cache.known.has(cursor)) return;
        // Every tick tries each `when`, so while time runs they would always be red.
        const step = this.trace.step(cursor), isMoving = this.isPlaying || this.isAtLiveEnd();
        const lines = isMoving && step.kind === STEP.quiet ? [] : detail?.lines ?? [];
        this.diagram.mark("refused", [], lines.flatMap(
            line => line.verb === "skip" &&
                this.why.isNews(line, step) ? line.transition ?? [] : []));
        this.why.draw(step, detail);
        this.story.draw(step, detail);
        this.controls.draw(detail);
    }
}

addEventListener("DOMContentLoaded", async () => {
    const bundle = document.getElementById("bundle")?.textContent;
    const source = bundle ? new BundledRun(JSON.parse(bundle)) : new ServedRun();
    await new Viewer(source, await source.status(), await source.machine()).poll();
});
