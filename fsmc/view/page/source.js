// Where the page gets its run: from `fsmc view`, or from the page itself.
"use strict";

/**
 * What the simulator says of one step, as fsmc/view/detail.c writes it.
 * @typedef {{verb: string, text?: string, transition?: number, state?: number, why?: string}} Line
 * @typedef {{label?: string, call?: string, lines: Line[], omitted?: number, values: string[],
 *            was: Record<string, string>, given: Record<string, string>, answers: string[],
 *            defs: Record<string, string>, running: boolean,
 *            timers: {transition?: number, event?: number, left: number}[]}} Detail
 * The changes of an expression, in the steps before `until`; as fsmc/view/series.c writes them.
 * @typedef {{steps: number[], texts: string[], until: number, error?: string}} Series
 * @typedef {{message: string, place?: string, line?: string, notes: string[], step?: number}} Fault
 * `edition` counts the versions of the machine, and `run` the times that its steps began afresh.
 * @typedef {{edition: number, run: number, words: number, title: string, simulates: boolean,
 *            following: boolean, canUndo: boolean, isBehind?: boolean, faults: Fault[],
 *            instances: number[], instance: number, bytes?: number, errors: Fault[]}} Status
 * @typedef {{status: Status, machine: MachineInfo, diagrams: Record<string, string>,
 *            words: string, details: Record<string, Detail>}} Bundle
 */

/** The run changed between two requests, so the answer would not fit what the page has. */
class Outdated extends Error {}

class ServedRun {
    constructor() {
        this.isLive = true;
        this.run = 0;
    }

    /** @param {string} name @param {Record<string, unknown>} values @param {string} [body] */
    async ask(name, values = {}, body) {
        const query = Object.entries({run: this.run, ...values}).map(pair => pair.join("="));
        const reply = await fetch(`${name}?${query.join("&")}`,
                                  body === undefined ? {} : {method: "POST", body});
        if (reply.status === 409) throw new Outdated();
        if (!reply.ok) throw new Error(await reply.text());
        return reply;
    }

    /** @returns {Promise<Status>} */
    async status() {
        const status = await (await this.ask("status")).json();
        this.run = status.run;
        return status;
    }

    /** @returns {Promise<MachineInfo>} */
    async machine() {
        return (await this.ask("machine")).json();
    }

    /** @param {number[]} folded @param {boolean} hasEffects
     * @returns {Promise<{svg: string, errors: Fault[]}>} */
    async diagram(folded, hasEffects) {
        return (await this.ask("diagram", hasEffects ? {} : {bare: 1}, folded.join())).json();
    }

    /** @param {number} from @returns {Promise<ArrayLike<number>>} */
    async words(from) {
        return new Uint32Array(await (await this.ask("words", {from})).arrayBuffer());
    }

    /** @param {number[]} steps in order @param {number} run
     * @returns {Promise<(Detail | undefined)[]>} */
    async details(steps, run) {
        return (await this.ask("details", {run}, steps.join())).json();
    }

    /** Drops what came after a step, and plays a line of script. Gives its errors.
     * @param {number} run @param {number} after @param {string} line
     * @returns {Promise<Fault[]>} */
    async act(run, after, line) {
        return (await this.ask("act", {run, after}, line)).json();
    }

    /** @param {string[]} expressions @param {number} from @param {number} run
     * @returns {Promise<Series[]>} */
    async series(expressions, from, run) {
        return (await this.ask("series", {run, from}, expressions.join("\n"))).json();
    }

    /** Has the run begin afresh, in one of the ways that fsmc/view/service.c lists.
     * @param {"undo" | "instance" | "branch"} way @param {Record<string, unknown>} values */
    async change(way, values) {
        await this.ask(way, values, "");
    }
}

class BundledRun {
    /** @param {Bundle} bundle */
    constructor(bundle) {
        this.isLive = false;
        this.bundle = bundle;
    }

    async status() {
        return this.bundle.status;
    }

    async machine() {
        return this.bundle.machine;
    }

    /** It holds a diagram for each depth, under the list of the states that are folded there.
     * @param {number[]} folded */
    async diagram(folded) {
        const {diagrams} = this.bundle;
        return {svg: diagrams[folded.join()] ?? diagrams[""] ?? "", errors: []};
    }

    async words() {
        return /** @type {number[]} */ (JSON.parse(`[${this.bundle.words}]`));
    }

    /** @param {number[]} steps @returns {Promise<(Detail | undefined)[]>} */
    async details(steps) {
        return steps.map(step => this.bundle.details[step]);
    }

    /** With no simulator at hand, it knows only the values that its details hold.
     * @param {string[]} names @returns {Promise<Series[]>} */
    async series(names) {
        const {machine, details} = this.bundle, all = Object.values(details);
        return names.map(name => {
            const field = machine.fields.findIndex(other => other.name === name);
            const error = field < 0 && !Object.hasOwn(all[0].defs, name)
                ? `This page can watch an input, a var or a def. fsmc view can watch "${name}".`
                : undefined;
            return {steps: error ? [] : Object.keys(details).map(Number), until: Infinity, error,
                    texts: all.map(({values, defs}) => values[field] ?? defs[name])};
        });
    }
}

/** Asks for the details of steps, one request at a time, so that scrubbing never builds a queue. */
class DetailCache {
    /** @param {ServedRun | BundledRun} source @param {number} run @param {() => void} arrived */
    constructor(source, run, arrived) {
        this.source = source;
        this.run = run;
        this.arrived = arrived;
        /** @type {Map<number, Detail | undefined>} */
        this.known = new Map();
        /** The steps that each panel last asked for.
         * @type {Map<string, number[]>} */
        this.wanted = new Map();
        this.isBusy = false;
    }

    /** @param {string} panel @param {number[]} steps */
    want(panel, steps) {
        this.wanted.set(panel, steps);
        if (!this.isBusy) void this.load();
    }

    async load() {
        const steps = [...new Set([...this.wanted.values()].flat())]
            .filter(step => !this.known.has(step)).sort((a, b) => a - b);
        if (steps.length === 0) return;
        this.isBusy = true;
        const details = await this.source.details(steps, this.run).catch(() => undefined);
        this.isBusy = false;
        if (!details) return; // the viewer's next look at the status says why
        if (this.known.size > 5000) this.known.clear();
        steps.forEach((step, i) => this.known.set(step, details[i]));
        this.arrived();
    }
}
