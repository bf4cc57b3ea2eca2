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

/** @type {(id: string) => any} */
const part = byId;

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

/** A plugin may come without fsmc's description of its machine. Then it is made from what reflection
 * gave, and a state is known to be a parallel once two of its children are seen active together.
 * @param {Kind} kind @param {Frame[]} frames @param {number} index @returns {MachineInfo} */
function machineOf(kind, frames, index) {
    const names = kind.states.map(state => state.name);
    try {
        const {machine} = JSON.parse(kind.description);
        if (machine.states.slice(1).map((/** @type {StateInfo} */ state) => state.name).join() === names.join()) return machine;
    } catch {
        // It is missing or spoilt.
    }
    const path = [0];
    /** @type {StateInfo[]} */
    const states = [{name: kind.name, parent: -1}, ...kind.states.map(({name, depth}, state) => {
        path[depth + 1] = state + 1;
        return {name, parent: path[depth]};
    })];
    for (const active of new Set(frames.flatMap(({agents}) => agents.flatMap(agent => agent?.i[0] === index ? [agent.s] : [])))) {
        const parents = active.map(state => states[state + 1].parent);
        for (const parent of parents.filter((other, i) => parents.indexOf(other) < i)) states[parent].kind = "parallel";
    }
    return {name: kind.name, clock: 1000, states, transitions: [], fields: [], answers: [],
            events: kind.events.map(name => ({name, parameters: []}))};
}

/** By "slot generation". @param {Run} run @param {Frame[]} frames @returns {Map<string, Life>} */
function livesOf(run, frames) {
    const machines = run.kinds.map((kind, index) => machineOf(kind, frames, index));
    /** @type {Map<string, Life>} */
    const lives = new Map();
    /** @type {(Life | undefined)[]} */
    const holders = [];
    frames.forEach(({time, agents}, frame) => agents.forEach((agent, slot) => {
        const before = frames[frame - 1]?.agents[slot];
        if (agent === before) return;
        let life = holders[slot];
        if (agent?.i !== before?.i) {
            if (life) life.died = time;
            life = holders[slot] = agent ? new Life(slot, machines[agent.i[0]], time) : undefined;
            if (agent && life) lives.set(`${slot} ${agent.i[1]}`, life);
            // Those of the first frame were started before the recording was.
            if (agent && life && frame === 0) life.traces = agent.s.map(state => [time, TRACED.enter, state]);
        }
        const pause = life?.pauses.at(-1), wasFrozen = pause?.to === Infinity;
        if (agent?.z && !wasFrozen) life?.pauses.push({from: time, to: Infinity, label: "frozen"});
        else if (!agent?.z && pause && wasFrozen) pause.to = time;
    }));
    for (const {time, traces} of run.frames.filter(item => !Array.isArray(item))) {
        for (const [slot, generation, what, id, values] of traces) {
            const life = lives.get(`${slot} ${generation}`);
            life?.traces.push([time, what, id, values]);
            if (life) life.born = Math.min(life.born, time);
        }
    }
    return lives;
}

class Player {
    /** @param {Run} run */
    constructor(run) {
        const link = new URLSearchParams(location.hash.slice(1));
        this.run = run;
        this.frames = expand(run.frames.filter(Array.isArray));
        this.start = this.frames[0].time;
        this.end = this.frames[this.frames.length - 1].time;
        this.stage = new Stage(part("stage"), run);
        this.lives = livesOf(run, this.frames);
        this.mind = new MindPanel((time, step) => {
            this.setPlaying(false);
            this.seek(time, step);
        });
        /** @type {Life | undefined} */
        this.life = undefined;
        /** @type {number | undefined} */
        this.step = undefined;
        /** @type {Map<Life, HTMLElement>} */
        this.buttons = new Map();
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
        this.seek(Number(link.get("t")) * 1000 || 0);
        const slot = link.has("agent") ? Number(link.get("agent")) : run.lead;
        const holders = [...this.lives.values()].filter(life => life.slot === slot);
        this.select(holders.find(life => this.time < life.died) ?? holders[0]);
        this.setPlaying(!link.has("t"));
    }

    listen() {
        part("play").addEventListener("click", () => this.setPlaying(!this.playing));
        part("scrub").addEventListener("input", () => this.seek(Number(part("scrub").value)));
        part("back").addEventListener("click", () => this.mind.stepOn(-1));
        part("forward").addEventListener("click", () => this.mind.stepOn(1));
        part("overlay").addEventListener("click", () => {
            part("overlay").ariaPressed = String(part("overlay").ariaPressed !== "true");
            this.draw();
        });
        part("stage").addEventListener("click", (/** @type {MouseEvent} */ click) => {
            this.select(this.stage.pick(this.moment(), click)?.life);
        });
        part("cast").addEventListener("pointerleave", () => this.draw());
        addEventListener("resize", () => this.draw());
        bindKeys({
            ...this.mind.diagram.keys(), ...this.mind.timeline.keys(),
            " ": () => this.setPlaying(!this.playing), o: () => part("overlay").click(),
            ArrowLeft: key => this.seek(this.time - (key.shiftKey ? 100 : 1000)),
            ArrowRight: key => this.seek(this.time + (key.shiftKey ? 100 : 1000)),
            ArrowUp: () => this.mind.stepOn(-1), ArrowDown: () => this.mind.stepOn(1),
            Home: () => this.seek(this.start), End: () => this.seek(this.end), Escape: () => this.mind.select(),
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

    /** @param {number} time @param {number} [step] of the selected agent's steps at that time */
    seek(time, step) {
        this.time = Math.max(this.start, Math.min(this.end, time));
        this.step = step;
        part("scrub").value = this.time;
        part("clock").textContent = `${(this.time / 1000).toFixed(1)} / ${(this.end / 1000).toFixed(1)} s`;
        this.draw();
    }

    /** @param {Life | undefined} life */
    select(life) {
        const kind = this.run.kinds.find(({name}) => name === life?.machine.name);
        if (life && kind) {
            [this.life, this.step] = [life, undefined];
            this.mind.choose(life, kind.diagram, kind.fields, this.end);
            part("name").textContent = `${kind.name} ${life.slot}`;
            fill(part("fields"), ...kind.fields.flatMap(name => [make("dt", "", name), make("dd", "")]));
        }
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
        const life = /** @type {Life} */ (this.lives.get(`${slot} ${now.i[1]}`));
        return {slot, life, kind, mood: moodOf(kind, now.s), values: now.v,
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

    /** The innermost active states, which are known for every instant and not only for each frame.
     * @param {Life} life @param {number} [step] */
    statesOf(life, step) {
        const steps = life.trace(this.end);
        return steps.leaves(step ?? steps.stepAt(this.time)).map(state => steps.name(state)).join(", ");
    }

    /** A button belongs to one agent for good, and none moves while the pointer or the focus is there.
     * @param {Agent[]} agents */
    drawCast(agents) {
        const cast = part("cast"), present = new Map(agents.map(agent => [agent.life, agent]));
        if (!cast.matches(":hover, :has(:focus-visible)") || this.buttons.size === 0) {
            const listed = agents.filter(agent => !agent.frozen || agent.life === this.life).slice(0, MOST_IN_CAST);
            const old = [...this.buttons.keys()];
            if (listed.length !== old.length || listed.some(({life}, i) => life !== old[i])) {
                this.buttons = new Map(listed.map(({life}) => [life, this.buttons.get(life) ?? button("", "", () => this.select(life))]));
                fill(cast, ...this.buttons.values());
            }
        }
        for (const [life, element] of this.buttons) {
            const agent = present.get(life);
            const label = `${life.machine.name} ${life.slot} \u00b7 ${!agent ? "gone" : agent.frozen ? "frozen" : this.statesOf(life)}`;
            if (element.textContent !== label) element.textContent = label;
            element.style.setProperty("--colour", COLOURS[agent && !agent.frozen ? agent.mood.colour : 0]);
            element.classList.toggle("idle", !agent || agent.frozen);
            element.ariaPressed = String(life === this.life);
        }
    }

    draw() {
        const moment = this.moment(), selected = moment.agents.find(agent => agent.life === this.life);
        this.stage.draw(moment, selected, part("overlay").ariaPressed === "true", agent => this.statesOf(agent.life));
        this.mind.show(this.time, this.step);
        const isHere = this.life && this.life.born <= this.time && this.time < this.life.died;
        part("active").textContent = this.life && isHere ? this.statesOf(this.life, this.step) : "is not here now";
        part("frozen").hidden = !selected?.frozen;
        part("fields").querySelectorAll("dd").forEach((/** @type {Element} */ value, /** @type {number} */ i) => {
            value.textContent = selected?.values[i] ?? "";
        });
        this.drawCast(moment.agents);
    }
}

addEventListener("DOMContentLoaded", () => new Player(JSON.parse(part("run").textContent)));
