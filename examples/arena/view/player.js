// @ts-check
// Plays the recorded run, and shows the selected agent's machine. Whatever comes from the run is
// set as text, never as markup. A link can start it paused somewhere: page.html#t=12.5&agent=3.
"use strict";

/** An agent as view/record.c writes it: identity, place, states, frozen, gauge, way and values.
 * @typedef {{i: number[], p: number[], s: number[], z: number, g: number, w: number[], v: string[]}} Recorded */
/** @typedef {{time: number, effects: number[][], awake: number[], agents: (Recorded | null)[]}} Frame */

const MOST_IN_CAST = 80;
/** A longer move between two frames is a jump, and is not smoothed. */
const LONGEST_STEP = 400;
/** The smallest scale at which a diagram's names can be read, and the scale of one that scrolls. */
const LEGIBLE = 0.55, COMFORTABLE = 0.8;

/** @type {(id: string) => any} */
const part = id => document.getElementById(id);

/** @type {(tag: string, text: string) => HTMLElement} */
const element = (tag, text) => Object.assign(document.createElement(tag), {textContent: text});

/** Each frame of the file holds only changes. @param {any[][]} frames @returns {Frame[]} */
function expand(frames) {
    /** @type {(Recorded | null)[]} */
    let agents = [];
    return frames.map(([time, effects, awake, ...changes]) => {
        agents = agents.slice();
        for (let i = 0; i < changes.length; i += 2) {
            agents[changes[i]] = changes[i + 1] && {...agents[changes[i]], ...changes[i + 1]};
        }
        return {time, effects, awake, agents};
    });
}

/** @param {Kind} kind @param {number[]} states @returns {Mood} */
function moodOf(kind, states) {
    return kind.moods.find(mood => states.includes(mood.state)) ?? {state: -1, colour: 1, pose: 0, says: ""};
}

/** The names of the innermost active states. @param {Agent} agent */
function leaves({kind, states}) {
    const depth = (/** @type {number} */ i) => kind.states[states[i]]?.depth ?? 0;
    return states.filter((_, i) => depth(i + 1) <= depth(i)).map(state => kind.states[state].name).join(", ");
}

/** The side panel: a machine's diagram with its active states lit, and its fields. */
class Inspector {
    constructor() {
        /** @type {Kind | undefined} */
        this.kind = undefined;
        /** @type {number[]} */
        this.lit = [];
        /** The state to keep in view: of several regions, the one that changed last. */
        this.newest = 0;
        this.whole = false;
        part("diagram").addEventListener("click", () => {
            this.whole = !this.whole;
            this.fit();
        });
        addEventListener("resize", () => this.fit());
    }

    /** @param {Kind} kind */
    static picture(kind) {
        if (kind.diagram) {
            return new DOMParser().parseFromString(kind.diagram, "image/svg+xml").documentElement;
        }
        const list = element("ul", "");
        kind.states.forEach(({name, depth}, state) => {
            const item = list.appendChild(element("li", name));
            item.id = `state-${state}`;
            item.style.marginLeft = `${depth * 18}px`;
        });
        return list;
    }

    /** Shows all of the diagram if it can be read so, or if asked to; otherwise it scrolls. */
    fit() {
        const box = part("diagram"), svg = box.querySelector("svg");
        if (!svg) return;
        const {width, height} = svg.viewBox.baseVal;
        const scale = Math.min((box.offsetWidth - 4) / width, (box.offsetHeight - 4) / height, 1.8);
        svg.style.width = `${width * (this.whole || scale >= LEGIBLE ? scale : COMFORTABLE)}px`;
        box.style.cursor = scale >= LEGIBLE ? "default" : this.whole ? "zoom-in" : "zoom-out";
        this.reveal();
    }

    reveal() {
        const box = part("diagram"), leaf = part(`state-${this.newest}`);
        if (!leaf) return;
        const outer = box.getBoundingClientRect(), inner = leaf.getBoundingClientRect(), margin = 40;
        if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin ||
            inner.left < outer.left + margin || inner.right > outer.right - margin) {
            box.scrollBy((inner.left + inner.right - outer.left - outer.right) / 2,
                         (inner.top + inner.bottom - outer.top - outer.bottom) / 2);
        }
    }

    /** @param {Agent | undefined} agent */
    show(agent) {
        part("active").textContent = agent ? leaves(agent) : "is not here now";
        if (agent && agent.kind !== this.kind) {
            this.kind = agent.kind;
            this.lit = [];
            part("diagram").replaceChildren(Inspector.picture(agent.kind));
            part("fields").replaceChildren(...agent.kind.fields.flatMap(name => [element("dt", name), element("dd", "")]));
            this.fit();
        }
        if (agent) part("name").textContent = `${agent.kind.name} ${agent.slot}`;
        part("fields").querySelectorAll("dd").forEach((/** @type {Element} */ value, /** @type {number} */ i) => {
            value.textContent = agent?.values[i] ?? "";
        });
        const states = agent?.states ?? [];
        if (this.lit.join() !== states.join()) {
            this.newest = states.filter(state => !this.lit.includes(state)).pop() ?? this.newest;
            this.lit = states;
            this.kind?.states.forEach((_, state) => part(`state-${state}`)?.classList.toggle("lit", states.includes(state)));
            this.reveal();
        }
    }
}

class Player {
    /** @param {Run} run */
    constructor(run) {
        const link = new URLSearchParams(location.hash.slice(1));
        this.run = run;
        this.frames = expand(run.frames);
        this.start = this.frames[0].time;
        this.end = this.frames[this.frames.length - 1].time;
        this.stage = new Stage(part("stage"), run);
        this.inspector = new Inspector();
        this.slot = link.has("agent") ? Number(link.get("agent")) : run.lead;
        this.time = this.start;
        this.playing = false;

        document.title = part("title").textContent = run.title;
        part("about").textContent = `fsm-arena ${run.scene}, seed ${run.seed} \u00b7 click an agent to see its machine`;
        if (!run.sideView && this.stage.showsAll()) {
            part("frame").className = "whole";
            part("frame").style.aspectRatio = `${this.stage.width} / ${this.stage.height}`;
        }
        Object.assign(part("scrub"), {min: this.start, max: this.end});
        this.listen();
        this.drawTimeline();
        this.seek(Number(link.get("t")) * 1000 || 0);
        this.setPlaying(!link.has("t"));
    }

    listen() {
        part("play").addEventListener("click", () => this.setPlaying(!this.playing));
        part("scrub").addEventListener("input", () => this.seek(Number(part("scrub").value)));
        part("overlay").addEventListener("change", () => this.draw());
        part("stage").addEventListener("click", (/** @type {MouseEvent} */ click) => {
            this.select(this.stage.pick(this.moment(), click)?.slot ?? this.slot);
        });
        part("timeline").addEventListener("click", (/** @type {MouseEvent} */ click) => {
            this.seek(this.start + (this.end - this.start) * click.offsetX / part("timeline").clientWidth);
        });
        addEventListener("resize", () => this.draw());
        addEventListener("keydown", key => {
            if (key.target !== document.body) return;
            if (key.key === " ") this.setPlaying(!this.playing);
            else if (key.key === "ArrowLeft") this.seek(this.time - 1000);
            else if (key.key === "ArrowRight") this.seek(this.time + 1000);
            else return;
            key.preventDefault();
        });
    }

    /** @param {boolean} playing */
    setPlaying(playing) {
        if (playing && this.time >= this.end) this.time = this.start;
        this.playing = playing;
        part("play").textContent = playing ? "Pause" : "Play";
        cancelAnimationFrame(this.request ?? 0);
        let then = performance.now();
        const advance = () => {
            const now = performance.now();
            this.seek(this.time + Math.min(now - then, 200) * Number(part("speed").value));
            then = now;
            if (this.time >= this.end) this.setPlaying(false);
            else this.request = requestAnimationFrame(advance);
        };
        if (playing) this.request = requestAnimationFrame(advance);
    }

    /** @param {number} time */
    seek(time) {
        this.time = Math.max(this.start, Math.min(this.end, time));
        part("scrub").value = this.time;
        part("clock").textContent = `${(this.time / 1000).toFixed(1)} / ${(this.end / 1000).toFixed(1)} s`;
        this.draw();
    }

    /** @param {number} slot */
    select(slot) {
        this.slot = slot;
        this.drawTimeline();
        this.draw();
    }

    /** The last frame at or before the present. */
    frameIndex() {
        let low = 0, high = this.frames.length - 1;
        while (low < high) {
            const middle = (low + high + 1) >> 1;
            if (this.frames[middle].time <= this.time) low = middle;
            else high = middle - 1;
        }
        return low;
    }

    /** @param {number} slot @param {Recorded} now @param {Recorded | null | undefined} next @param {number} share @returns {Agent} */
    between(slot, now, next, share) {
        const goesOn = next && next.i === now.i && Math.hypot(next.p[0] - now.p[0], next.p[1] - now.p[1]) < LONGEST_STEP;
        const [x, y, bearing] = now.p, [toX, toY, toBearing] = goesOn ? next.p : now.p;
        const kind = this.run.kinds[now.i[0]];
        const turn = (toBearing - bearing + 540) % 360 - 180;
        return {slot, kind, mood: moodOf(kind, now.s), states: now.s, values: now.v,
                x: (x + (toX - x) * share) / 100, y: (y + (toY - y) * share) / 100,
                angle: (bearing + turn * share) * Math.PI / 180, moving: toX !== x || toY !== y,
                frozen: now.z === 1, gauge: now.g / 100, way: now.w.map(value => value / 100)};
    }

    /** @returns {Moment} */
    moment() {
        const index = this.frameIndex(), frame = this.frames[index], next = this.frames[index + 1];
        const share = next ? (this.time - frame.time) / (next.time - frame.time) : 0;
        const agents = frame.agents.flatMap((agent, slot) => agent ? [this.between(slot, agent, next?.agents[slot], share)] : []);
        const effects = [];
        for (let i = index; i >= 0 && this.time - this.frames[i].time < EFFECT_SECONDS * 1000; i--) {
            const age = (this.time - this.frames[i].time) / 1000;
            for (const [kind, ...points] of this.frames[i].effects) effects.push({kind, age, points: points.map(value => value / 100)});
        }
        return {time: this.time / 1000, agents, effects, awake: frame.awake};
    }

    /** The selected agent's moods from start to end, so that its busy moments are easy to find. */
    drawTimeline() {
        const canvas = part("timeline"), pen = canvas.getContext("2d");
        Object.assign(canvas, {width: Math.min(this.frames.length, 2000), height: 1});
        for (let x = 0; x < canvas.width; x++) {
            const agent = this.frames[Math.floor(x * this.frames.length / canvas.width)].agents[this.slot];
            pen.fillStyle = agent && !agent.z ? COLOURS[moodOf(this.run.kinds[agent.i[0]], agent.s).colour] : "#2c3550";
            pen.fillRect(x, 0, 1, 1);
        }
    }

    /** The buttons are reused, so that one can be clicked while the run plays. @param {Agent[]} agents */
    drawCast(agents) {
        const cast = part("cast"), listed = agents.filter(agent => !agent.frozen).slice(0, MOST_IN_CAST);
        while (cast.children.length > listed.length) cast.lastChild.remove();
        listed.forEach((agent, i) => {
            const button = cast.children[i] ?? cast.appendChild(element("button", ""));
            const label = `${agent.kind.name} ${agent.slot} \u00b7 ${leaves(agent)}`;
            if (button.textContent !== label) button.textContent = label;
            button.style.setProperty("--colour", COLOURS[agent.mood.colour]);
            button.setAttribute("aria-pressed", agent.slot === this.slot);
            button.onclick = () => this.select(agent.slot);
        });
    }

    draw() {
        const moment = this.moment(), selected = moment.agents.find(agent => agent.slot === this.slot);
        this.stage.draw(moment, selected, part("overlay").checked);
        this.inspector.show(selected);
        this.drawCast(moment.agents);
    }
}

addEventListener("DOMContentLoaded", () => new Player(JSON.parse(part("run").textContent)));
