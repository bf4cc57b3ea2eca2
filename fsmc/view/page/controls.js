// The host's side of the machine: events to send, values to set, and the clock. Each control
// writes a line of script, so the simulator checks it as it would any other.
"use strict";

class Controls {
    /** @param {Viewer} viewer */
    constructor(viewer) {
        this.viewer = viewer;
        /** @type {{row: HTMLElement, show: (value: string) => void}[]} */
        this.fields = [];
        /** @type {typeof this.fields} */
        this.answers = [];
        /** By event.
         * @type {(HTMLElement | undefined)[]} */
        this.events = [];
        /** @type {Detail | undefined} */
        this.detail = undefined;
        this.length = /** @type {HTMLInputElement} */ (byId("length"));
        byId("power").addEventListener("click", () => this.power());
        byId("tick").addEventListener("click", () => this.tick());
        byId("due").addEventListener("click", () => this.skip());
        byId("undo").addEventListener("click", () => viewer.undo());
        byId("branch").addEventListener("click",
                                        () => viewer.change("branch", {after: viewer.cursor}));
        this.length.addEventListener("keydown", ({key}) => key === "Enter" && this.tick());
        takeLines(byId("command"), line => viewer.act(line));
    }

    /** The machine has been started and not stopped, though it may have finished. */
    isStarted() {
        return this.viewer.trace.active(this.viewer.cursor).length > 0;
    }

    power() {
        void this.viewer.act(this.isStarted() ? "stop" : "start");
    }

    tick(repeat = 1) {
        const times = repeat > 1 ? ` repeat ${repeat}` : "";
        return this.viewer.act(`tick ${this.length.value}${times}`);
    }

    skip() {
        const timers = this.detail?.timers ?? [], {clock} = this.viewer.trace.machine;
        const due = Math.min(...timers.map(timer => timer.left));
        if (timers.length > 0) void this.viewer.act(`tick ${scriptDuration(due * clock)}`);
    }

    /** A control for a value: a switch, a menu or a box.
     * @param {SlotInfo} slot @param {(text: string) => void} changed */
    static editor(slot, changed) {
        /** @type {HTMLButtonElement | HTMLSelectElement | HTMLInputElement} */
        const control = slot.members ? make("select", "", ...slot.members.map(
            member => new Option(member.replace(/.*\./, ""), member)))
            : slot.type === "bool" ? make("button", "switch") : make("input", "");
        const show = (/** @type {string} */ value) => {
            control.value = value;
            if (slot.type === "bool") control.textContent = control.ariaPressed = value;
        };
        if (control instanceof HTMLButtonElement) {
            control.type = "button";
            control.addEventListener("click", () => {
                show(String(control.value !== "true"));
                changed(control.value);
            });
        }
        control.addEventListener("change", () => changed(control.value));
        control.ariaLabel = slot.name;
        control.title = `${slot.name}: ${slot.type}${slot.range ? ` in ${slot.range}` : ""}`;
        show(slot.initial);
        return {control, show};
    }

    /** @param {SlotInfo} slot @param {Node} name @param {string} target as `set` names it */
    valueRow(slot, name, target) {
        if (!this.viewer.status.simulates) {
            const output = make("output", "");
            return {row: make("div", "value", name, output),
                    show: (/** @type {string} */ value) => output.textContent = value};
        }
        let isEdited = false;
        const {control, show} = Controls.editor(slot, text => {
            isEdited = false;
            void this.viewer.act(`set ${target} = ${text}`);
        });
        if (control instanceof HTMLInputElement) {
            control.addEventListener("input", () => isEdited = true);
            control.addEventListener("blur", () => isEdited = false);
        }
        const update = (/** @type {string} */ value) => {
            if (!isEdited && control.value !== value) show(value);
        };
        return {row: make("div", "value", name, control), show: update};
    }

    /** @param {EventInfo} event */
    eventRow({name, parameters, doc}) {
        const editors = parameters.map(slot => Controls.editor(slot, () => undefined).control);
        const send = Object.assign(make("button", "send", name), {title: doc ?? `send ${name}`});
        const form = make("form", editors.length > 0 ? "event wide" : "event", send,
            ...editors.map((editor, i) => make("label", "dim", parameters[i].name, editor)));
        form.addEventListener("submit", submit => {
            submit.preventDefault();
            const values = editors.map(editor => editor.value).join(", ");
            void this.viewer.act(`send ${name}${editors.length > 0 ? `(${values})` : ""}`);
        });
        return form;
    }

    /** Makes the controls for a machine. */
    build() {
        const {viewer} = this, {machine} = viewer.trace, {simulates} = viewer.status;
        /** @type {(heading: string, rows: Child[]) => Child[]} */
        const section = (heading, rows) =>
            rows.some(Boolean) ? [make("h3", "", heading), ...rows] : [];
        byId("simulate").hidden = !simulates;
        byId("recorded").hidden = simulates || !viewer.source.isLive;
        this.length.value ||= scriptDuration(Math.ceil(1e5 / machine.clock) * machine.clock);
        this.events = machine.events.map(event => event.private ? undefined : this.eventRow(event));
        fill(byId("events"), ...this.events);
        this.fields = machine.fields.map((slot, index) => this.valueRow(slot, button(
            slot.name, slot.doc || slot.name, () => viewer.select({kind: "field", index}), "link"),
            slot.name));
        this.answers = machine.answers.map(
            slot => this.valueRow(slot, make("span", "", `${slot.name}()`), `${slot.name}()`));
        const rows = (/** @type {boolean} */ input) => machine.fields.map((slot, i) =>
            slot.type !== "internal" && Boolean(slot.input) === input && this.fields[i].row);
        fill(byId("values"), ...section("Inputs", rows(true)),
             ...section("Answers", this.answers.map(answer => answer.row)),
             ...section("Vars", rows(false)));
    }

    /** Those that are declared, and then any other that runs.
     * @param {Detail["timers"]} running */
    drawTimers(running) {
        const {viewer} = this, {trace} = viewer, {events} = trace.machine;
        /** @type {(subject: Subject, name: string, left?: number) => HTMLElement} */
        const row = (subject, name, left) => make("div", "value",
            button(name, name, () => viewer.select(subject), "link"),
            make("output", "", trace.timeText(left ?? 0)));
        const rows = [
            ...events.flatMap(({name, timer}, index) => {
                const left = running.find(({event}) => event === index)?.left;
                return timer || left ? row({kind: "timer", index}, name, left) : [];
            }),
            ...running.flatMap(({transition: index, left}) => index === undefined ? []
                : row({kind: "transition", index}, trace.transitionText(index), left))];
        refill(byId("timers"), rows.length > 0 && make("h3", "", "Timers"), ...rows);
    }

    /** @param {Detail | undefined} detail */
    draw(detail) {
        const {trace, cursor, status, subject} = this.viewer, {machine} = trace;
        this.detail = detail;
        this.fields.forEach(({row, show}, i) => {
            show(detail?.values[i] ?? "");
            row.classList.toggle("changed", detail?.was[i] !== undefined);
            row.classList.toggle("selected", subject?.kind === "field" && subject.index === i);
        });
        this.answers.forEach(({show}, i) => show(detail?.answers[i] ?? ""));
        const defs = Object.entries(detail?.defs ?? {});
        refill(byId("defs"), defs.length > 0 && make("h3", "", "Defs"),
               ...defs.map(([name, value]) => make("div", "value",
                   button(name, `Watch ${name}`, () => this.viewer.watches.add(name), "link"),
                   make("output", "", value))));
        const active = new Set([0, ...trace.active(cursor)]);
        const awaited = new Set(machine.transitions.flatMap(
            ({source, events}) => active.has(source) && detail?.running ? events : []));
        this.events.forEach((form, event) => form?.classList.toggle("awaited", awaited.has(event)));
        const timers = detail?.timers ?? [];
        this.drawTimers(timers);
        byId("power").textContent = this.isStarted() ? "Stop" : "Start";
        byId("due").toggleAttribute("disabled", timers.length === 0);
        byId("branch").toggleAttribute("disabled", status.following);
        byId("undo").toggleAttribute("disabled", !status.canUndo);
        byId("rewrites").style.visibility = cursor < trace.last ? "visible" : "hidden";
    }
}

/** A time as a script writes it.
 * @param {number} microseconds */
function scriptDuration(microseconds) {
    if (microseconds % 1000 !== 0) return `${microseconds}us`;
    return microseconds % 1e6 === 0 ? `${microseconds / 1e6}s` : `${microseconds / 1000}ms`;
}
