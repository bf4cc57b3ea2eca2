// The list of steps, and the same list as a sequence diagram of who sent what to whom. Only the
// rows in view exist, so a million cost no more than ten.
"use strict";

const ROW_HEIGHT = 22;
/** Browsers cannot scroll anything much taller. */
const TALLEST_LIST = 8e6;
const HOST = -1;
const TABS = ["steps", "moves", "messages"];

class StepList {
    /** @param {Viewer} viewer */
    constructor(viewer) {
        this.viewer = viewer;
        this.scroller = byId("steps");
        this.filter = /** @type {HTMLInputElement} */ (byId("filter"));
        this.tab = TABS[0];
        /** The steps that are listed.
         * @type {number[]} */
        this.rows = [];
        /** How many notable steps have been looked at for that. */
        this.sifted = 0;
        /** The lifelines: the host, and each part that sent or took an event.
         * @type {number[]} */
        this.parties = [];
        /** @type {number | undefined} */
        this.frame = undefined;
        this.seeksCursor = false;
        this.scroller.addEventListener("scroll", () => this.draw());
        this.filter.addEventListener("input", () => this.restart());
        for (const tab of TABS) byId(`tab-${tab}`).onclick = () => this.choose(tab);
        byId("rows").addEventListener("pointerdown", event => {
            const row = /** @type {Element} */ (event.target).closest("[data-step]");
            if (row) viewer.go(Number(row.getAttribute("data-step")));
        });
        new ResizeObserver(() => this.reveal()).observe(this.scroller);
    }

    get showsMessages() {
        return this.tab === "messages";
    }

    /** @param {string} chosen */
    choose(chosen) {
        this.tab = chosen;
        for (const tab of TABS) byId(`tab-${tab}`).ariaPressed = String(tab === chosen);
        this.restart();
    }

    chooseNext() {
        this.choose(TABS[(TABS.indexOf(this.tab) + 1) % TABS.length]);
    }

    restart() {
        [this.rows, this.sifted, this.parties] = [[], 0, [HOST]];
        this.grow();
        this.reveal();
    }

    /** The part that a state lies in; in a machine without parts, the region.
     * @param {number} state */
    partyOf(state) {
        const {machine, laneOf} = this.viewer.trace;
        let part = state;
        while (part > 0 && !machine.states[part].part) part = machine.states[part].parent;
        return part || laneOf[state].root;
    }

    /** @param {Step} step */
    message(step) {
        const {transitions} = this.viewer.trace.machine;
        return {from: step.sender < 0 ? HOST : this.partyOf(step.sender),
                to: [...new Set(step.taken.map(taken => this.partyOf(transitions[taken].source)))]};
    }

    /** The words of the trace that the filter's text picks, or nothing if it is empty. */
    soughtWords() {
        const {machine} = this.viewer.trace, text = this.filter.value.trim().toLowerCase();
        /** @type {(tag: number, names: string[]) => number[]} */
        const matching = (tag, names) =>
            names.flatMap((name, i) => name.toLowerCase().includes(text) ? [word(tag, i)] : []);
        return text && new Set([
            ...matching(TAG.event, machine.events.map(event => event.name)),
            ...matching(TAG.timer, machine.events.map(event => event.name)),
            ...matching(TAG.enter, machine.states.map(state => state.name)),
            ...matching(TAG.take, machine.transitions.map(transition => transition.text)),
            ...matching(TAG.change, machine.fields.map(field => field.name)),
            ...matching(TAG.outcome, Object.keys(OUTCOME))]);
    }

    /** Takes in the steps that have been added to the trace. */
    grow() {
        const {trace} = this.viewer, sought = this.soughtWords();
        if (!sought && this.tab === "steps") [this.rows, this.sifted] = [trace.notable, Infinity];
        const parties = new Set(this.parties);
        const partyOf = trace.machine.states.map((_, state) => this.partyOf(state));
        for (; this.sifted < trace.notable.length; this.sifted++) {
            const step = trace.notable[this.sifted], end = trace.starts[step + 1] ?? trace.length;
            if (this.showsMessages && trace.kindOf(step) !== STEP.event) continue;
            let isWanted = !sought, suitsTab = this.tab !== "moves";
            for (let at = trace.starts[step]; at < end; at++) {
                const tag = trace.words[at] & 15, value = trace.words[at] >>> 4;
                if (sought && sought.has(trace.words[at])) isWanted = true;
                if (tag === TAG.enter) suitsTab = true;
                if (tag === TAG.sender) parties.add(partyOf[value]);
                if (tag === TAG.take) parties.add(partyOf[trace.machine.transitions[value].source]);
            }
            if (isWanted && suitsTab) this.rows.push(step);
        }
        this.parties = [...parties].sort((a, b) => a - b);
        byId("lifelines").hidden = !this.showsMessages;
        fill(byId("lifelines"), ...this.parties.map(party => make("span", "", this.name(party))));
        byId("lifelines").classList.toggle("crowded", this.parties.length > 5);
        byId("extent").style.height = `${Math.min(this.rows.length * ROW_HEIGHT, TALLEST_LIST)}px`;
        byId("count").textContent = this.rows.length.toLocaleString("en");
        this.draw();
    }

    /** @param {number} party */
    name(party) {
        return party === HOST ? "host" : this.viewer.trace.name(party);
    }

    /** The next listed step in a direction.
     * @param {number} step @param {number} distance */
    neighbour(step, distance) {
        const {last, notable} = this.viewer.trace, rows = this.rows.length ? this.rows : notable;
        const row = (distance > 0 ? countUpTo(rows, step) - 1 : countUpTo(rows, step - 1)) +
            distance;
        const end = rows === notable ? clamp(distance * Infinity, 0, last)
            : distance > 0 ? Math.max(step, rows[rows.length - 1]) : Math.min(step, rows[0]);
        return rows[row] ?? end;
    }

    /** Rows of the list for each pixel of scrolling. */
    pace() {
        const {clientHeight, scrollHeight} = this.scroller;
        return (this.rows.length - clientHeight / ROW_HEIGHT) / (scrollHeight - clientHeight || 1);
    }

    /** Measuring the list makes the browser lay the page out, so it is drawn once in a frame. */
    draw() {
        this.frame ??= requestAnimationFrame(() => {
            if (this.seeksCursor) this.scrollToCursor();
            [this.frame, this.seeksCursor] = [undefined, false];
            this.drawRows();
        });
    }

    /** Draws it with the current step in view. */
    reveal() {
        this.seeksCursor = true;
        this.draw();
    }

    scrollToCursor() {
        const row = countUpTo(this.rows, this.viewer.cursor) - 1, pace = this.pace();
        const first = this.scroller.scrollTop * pace, fit = this.scroller.clientHeight / ROW_HEIGHT;
        if (pace > 0 && (row < first + 1 || row > first + fit - 2)) {
            this.scroller.scrollTop = (row - fit / 2) / pace;
        }
    }

    drawRows() {
        const {trace, cursor, cache, status} = this.viewer;
        const {scrollTop, clientHeight} = this.scroller;
        const top = Math.max(0, scrollTop * this.pace()), first = Math.floor(top);
        const steps = this.rows.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 1)
            .map(index => trace.step(index));
        const current = this.rows[countUpTo(this.rows, cursor) - 1];
        byId("rows").style.top = `${scrollTop - (top - first) * ROW_HEIGHT}px`;
        refill(byId("rows"), ...steps.map(step => {
            const label = cache.known.get(step.index)?.label ?? trace.cause(step);
            const row = this.showsMessages ? this.messageRow(step, label) : this.row(step, label);
            row.dataset.step = String(step.index);
            row.classList.toggle(current === cursor ? "current" : "before", step.index === current);
            row.classList.toggle("later", step.index > cursor);
            row.classList.toggle("bad", status.faults.some(fault => fault.step === step.index));
            return row;
        }));
        cache.want("list", steps.filter(step => step.kind === STEP.command ||
            trace.machine.events[step.event]?.parameters.length > 0).map(step => step.index));
    }

    /** @param {Step} step @param {string} label */
    row(step, label) {
        const {trace} = this.viewer, effect = trace.effect(step);
        const from = trace.machine.events[step.event]?.timer ? "timer "
            : step.sender < 0 ? "" : `${this.name(this.partyOf(step.sender))}: `;
        const row = make("div", step.kind === STEP.command ? "row command" : "row",
                         make("time", "dim", trace.timeText(step.time)),
                         make("span", "cause", make("span", "dim", from), label),
                         make("span", step.outcome ? "effect dim" : "effect", effect));
        return Object.assign(row, {title: `${from}${label} ${effect}`});
    }

    /** @param {Step} step @param {string} label */
    messageRow(step, label) {
        const {from, to} = this.message(step), count = this.parties.length;
        const share = (/** @type {number} */ party) => (this.parties.indexOf(party) + 0.5) / count;
        const row = make("div", "row message");
        row.style.backgroundSize = `${100 / count}% 100%`;
        for (const receiver of to.length > 0 ? to : [from]) {
            const way = to.length === 0 ? "lost" : ["left", "self", "right"][
                Math.sign(share(receiver) - share(from)) + 1];
            const wire = row.appendChild(make("i", way));
            wire.style.left = `${Math.min(share(from), share(receiver)) * 100}%`;
            wire.style.width = `${Math.abs(share(from) - share(receiver)) * 100}%`;
        }
        const outcome = step.outcome ? ` (${this.viewer.trace.effect(step)})` : "";
        const text = row.appendChild(make("span", "", label.replace(/^[\w.]*\./, "") + outcome));
        const ends = [from, ...to].map(share), left = Math.min(...ends), right = Math.max(...ends);
        if (left < 0.55) text.style.left = `calc(${left * 100}% + 8px)`;
        else text.style.right = `calc(${100 - right * 100}% + 8px)`;
        const receivers = to.map(party => this.name(party)).join(", ") || "nobody";
        return Object.assign(row, {title: `${this.name(from)} \u2192 ${receivers}: ${label}`});
    }
}
