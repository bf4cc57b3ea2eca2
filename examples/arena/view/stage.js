// @ts-check
// Draws one moment of the run on a canvas.
"use strict";

/** @typedef {{state: number, colour: number, pose: number, says: string}} Mood */
/** @typedef {{name: string, shape: number, sight: number, cone: number, ray: number, radius: number,
 *             moods: Mood[], states: {name: string, depth: number}[], events: string[], fields: string[],
 *             diagram: string, description: string}} Kind */
/** @typedef {{scene: string, title: string, seed: number, lead: number, sideView: number,
 *             zone: number[], rows: string[], kinds: Kind[], frames: any[]}} Run */
/** @typedef {{slot: number, life: Life, kind: Kind, mood: Mood, x: number, y: number, angle: number,
 *             moving: boolean, frozen: boolean, gauge: number, way: number[],
 *             values: string[]}} Agent */
/** @typedef {{kind: number, age: number, points: number[]}} Effect */
/** @typedef {{time: number, agents: Agent[], effects: Effect[], awake: number[]}} Moment */

const POSE = {usual: 0, low: 1, fallen: 2, gone: 3};
const EFFECT = {noise: 0, call: 1, shot: 2, spark: 3};
const EFFECT_SECONDS = 0.6;
/** The most tiles that are shown at once; beyond that the camera follows the selected agent. */
const MOST_TILES = {across: 58, down: 40};

const THEMES = {
    indoors: {top: "#1d2334", bottom: "#1d2334", wall: "#4a5680", edge: "#6776ab"},
    water: {top: "#1c8fc7", bottom: "#0a2f5c", wall: "#54466b", edge: "#d9b98a"},
    outdoors: {top: "#58b3f5", bottom: "#dff3ff", wall: "#8a5a33", edge: "#5cbf4a"},
};

class Stage {
    /** @param {HTMLCanvasElement} canvas @param {Run} run */
    constructor(canvas, run) {
        this.canvas = canvas;
        this.pen = /** @type {Pen} */ (canvas.getContext("2d"));
        this.run = run;
        this.width = run.rows[0].length;
        this.height = run.rows.length;
        this.theme = run.zone[0] ? THEMES.water : run.sideView ? THEMES.outdoors : THEMES.indoors;
        /** The top left corner and the size, in tiles, and the pixels in a tile. */
        this.view = {x: 0, y: 0, width: 1, height: 1, scale: 1};
        /** The middles of the words that are on the picture so far, and half their widths.
         * @type {{x: number, y: number, half: number}[]} */
        this.written = [];
    }

    showsAll() {
        return this.width <= MOST_TILES.across && this.height <= MOST_TILES.down;
    }

    /** @param {number} x @param {number} y */
    tile(x, y) {
        return this.run.rows[Math.floor(y)]?.[Math.floor(x)] ?? "#";
    }

    /** How far the way is clear. @param {Agent} agent @param {number} angle @param {number} reach */
    cast(agent, angle, reach) {
        let distance = 0;
        const dx = Math.cos(angle), dy = Math.sin(angle);
        while (distance < reach && this.tile(agent.x + dx * distance, agent.y + dy * distance) !== "#") {
            distance += 0.06;
        }
        return Math.min(distance, reach);
    }

    /** @param {Agent | undefined} focus */
    aim(focus) {
        const {canvas, view} = this;
        canvas.width = Math.max(1, canvas.clientWidth * devicePixelRatio);
        canvas.height = Math.max(1, canvas.clientHeight * devicePixelRatio);
        const across = canvas.width / Math.min(this.width, MOST_TILES.across);
        const down = canvas.height / Math.min(this.height, MOST_TILES.down);
        view.scale = this.width > MOST_TILES.across ? down : Math.min(across, down);
        view.width = canvas.width / view.scale;
        view.height = canvas.height / view.scale;
        /** @type {(centre: number, shown: number, size: number) => number} */
        const origin = (centre, shown, size) =>
            size <= shown ? (size - shown) / 2 : Math.max(0, Math.min(size - shown, centre - shown / 2));
        view.x = origin(focus?.x ?? view.x + view.width / 2, view.width, this.width);
        view.y = origin(focus?.y ?? view.y + view.height / 2, view.height, this.height);
        if (this.run.sideView && this.height < view.height) view.y = this.height - view.height;
        this.pen.setTransform(view.scale, 0, 0, view.scale, -view.x * view.scale, -view.y * view.scale);
    }

    /** @param {Agent} agent */
    shows(agent) {
        const {x, y, width, height} = this.view, margin = agent.kind.cone ? agent.kind.sight : 3;
        return agent.x > x - margin && agent.x < x + width + margin &&
               agent.y > y - margin && agent.y < y + height + margin;
    }

    /** The agent nearest to a click, if any is near. @param {Moment} moment @param {MouseEvent} click */
    pick(moment, click) {
        const box = this.canvas.getBoundingClientRect();
        const x = this.view.x + (click.clientX - box.left) / box.width * this.view.width;
        const y = this.view.y + (click.clientY - box.top) / box.height * this.view.height;
        let nearest, best = 3;
        for (const agent of moment.agents) {
            const distance = Math.hypot(agent.x - x, agent.y - y);
            if (FIGURES[agent.kind.shape] && distance < best) [nearest, best] = [agent, distance];
        }
        return nearest;
    }

    /** @param {number} time */
    drawBackdrop(time) {
        const {pen, view} = this;
        const shade = pen.createLinearGradient(0, view.y, 0, view.y + view.height);
        shade.addColorStop(0, this.theme.top);
        shade.addColorStop(1, this.theme.bottom);
        pen.fillStyle = shade;
        pen.fillRect(view.x, view.y, view.width, view.height);
        if (this.theme === THEMES.water) {
            for (let x = Math.floor(view.x / 9) * 9; x < view.x + view.width + 12; x += 9) {
                const drift = Math.sin(time / 3 + x), bottom = view.y + view.height;
                polygon(pen, "#ffffff0a", [x, view.y, x + 2, view.y, x - 4 + drift, bottom, x - 9 + drift, bottom]);
                blob(pen, "#ffffff30", x + Math.sin(time + x) / 2, bottom - (time * 1.5 + x * 7) % view.height, 0.14);
            }
        } else if (this.theme === THEMES.outdoors) {
            this.drawLandscape(time);
        }
    }

    /** It is far away, so it goes by the size of the picture and not by that of a tile. @param {number} time */
    drawLandscape(time) {
        const {pen, view} = this, height = 28, unit = view.height / height, width = view.width / unit;
        pen.save();
        pen.translate(view.x, view.y);
        pen.scale(unit, unit);
        blob(pen, "#fff3bf", 5, 4, 1.9);
        for (const i of [0, 1, 2]) {
            const x = (time * 0.3 + i * 17 + 12) % (width + 10) - 5, y = 3 + i * 2.2 % 4;
            for (const [dx, dy, r] of [[-1.6, 0.4, 1], [0, 0, 1.4], [1.7, 0.4, 1]]) {
                blob(pen, "#fff", x + dx, y + dy, r * 1.3, r * 0.8);
            }
            blob(pen, "#a5dd8f", width * i / 2, height - 1, width / 3, 4 + i);
        }
        pen.restore();
    }

    /** Walls join their neighbours, and are rounded where they have none. Their top edges go on
     * afterwards, or seams would show. @param {number} x @param {number} y @param {boolean} edge */
    drawWall(x, y, edge) {
        const {pen} = this;
        const [up, right, down, left] = [[0, -1], [1, 0], [0, 1], [-1, 0]].map(([dx, dy]) => this.tile(x + dx, y + dy) !== "#");
        const round = this.run.sideView ? 0.5 : 0.16, seam = 1 / this.view.scale;
        const corners = [up && left, up && right, down && right, down && left].map(open => open ? round : 0);
        if (edge && !up) return;
        pen.fillStyle = edge ? this.theme.edge : this.theme.wall;
        pen.beginPath();
        if (edge) pen.roundRect(x, y, 1 + seam, round, [corners[0], corners[1], 0, 0]);
        else pen.roundRect(x, y, 1 + seam, 1 + seam, corners);
        pen.fill();
    }

    /** @param {number} x @param {number} y @param {number} time */
    drawPlant(x, y, time) {
        if (!this.run.sideView) {
            for (let leaf = 0; leaf < 3; leaf++) blob(this.pen, "#2f9e44", x + 0.5, y + 0.5, 0.44, 0.13, leaf * 1.05);
            return;
        }
        /** @type {(height: number) => number} */
        const sway = height => x + 0.5 + Math.sin(time * 1.4 + x + height * 1.7) * 0.2;
        const colour = this.theme === THEMES.water && x % 3 === 0 ? "#f06595" : "#37b24d";
        stroke(this.pen, colour, 0.26, [sway(y + 1), y + 1, sway(y + 0.5), y + 0.5, sway(y), y]);
        if (this.theme === THEMES.outdoors && this.tile(x, y - 1) !== '"') {
            blob(this.pen, COLOURS[x % 2 ? 8 : 2], sway(y), y, 0.36);
            blob(this.pen, "#fff3bf", sway(y), y, 0.13);
        }
    }

    /** @param {(tile: string, x: number, y: number) => void} draw */
    eachTile(draw) {
        const {view} = this;
        for (let y = Math.max(0, Math.floor(view.y)); y < Math.min(this.height, view.y + view.height); y++) {
            for (let x = Math.max(0, Math.floor(view.x)); x < Math.min(this.width, view.x + view.width); x++) {
                draw(this.tile(x, y), x, y);
            }
        }
    }

    /** @param {number} time */
    drawTerrain(time) {
        const {pen} = this;
        this.eachTile((tile, x, y) => tile === "#" && this.drawWall(x, y, false));
        this.eachTile((tile, x, y) => {
            if (tile === "#") {
                this.drawWall(x, y, true);
            } else if (tile === '"') {
                this.drawPlant(x, y, time);
            } else if (tile === "=") {
                polygon(pen, "#66d9e844", [x, y, x + 1, y, x + 1, y + 1, x, y + 1]);
                stroke(pen, "#c5f6fa88", 0.05, [x + 0.3, y + 0.7, x + 0.7, y + 0.3]);
            } else if (tile === "+") {
                blob(pen, "#f4f6fb", x + 0.5, y + 0.5, 0.48);
                stroke(pen, "#12b886", 0.18, [x + 0.25, y + 0.5, x + 0.75, y + 0.5, x + 0.5, y + 0.5, x + 0.5, y + 0.25, x + 0.5, y + 0.75]);
            } else if (!this.run.sideView && (x + y) % 2) {
                polygon(pen, "#ffffff06", [x, y, x + 1, y, x + 1, y + 1, x, y + 1]);
            }
        });
    }

    /** @param {number[]} awake */
    drawZones(awake) {
        const {pen, view} = this, [width, height] = this.run.zone;
        const across = Math.ceil(this.width / width);
        for (let row = Math.floor(view.y / height); row * height < view.y + view.height; row++) {
            for (let column = Math.floor(view.x / width); column * width < view.x + view.width; column++) {
                const x = column * width, y = row * height;
                stroke(pen, "#ffffff30", 0.06, [x, y, x, y + height]);
                if (!awake.includes(row * across + column)) {
                    polygon(pen, "#06122b99", [x, y, x + width, y, x + width, y + height, x, y + height]);
                    this.write("frozen", Math.min(Math.max(x + width / 2, view.x + 2), x + width - 2), y + 2.5, "#a5d8ff");
                }
            }
        }
    }

    /** The whole level in one strip, since the camera shows only a part. @param {Moment} moment */
    drawOverview(moment) {
        const {pen, view} = this;
        const scale = Math.min(view.width / 3 / this.width, view.height / 4 / this.height);
        pen.save();
        pen.translate(view.x + view.width - this.width * scale - 0.5, view.y + view.height - this.height * scale - 0.5);
        pen.scale(scale, scale);
        polygon(pen, "#06122bdd", [0, 0, this.width, 0, this.width, this.height, 0, this.height]);
        for (const agent of moment.agents) {
            if (FIGURES[agent.kind.shape]) blob(pen, COLOURS[agent.frozen ? 0 : agent.mood.colour], agent.x, agent.y, 0.07 / scale);
        }
        pen.strokeStyle = "#fff8";
        pen.lineWidth = 0.05 / scale;
        pen.strokeRect(view.x, view.y, view.width, view.height);
        pen.restore();
    }

    /** @param {Agent} agent @param {boolean} selected */
    drawSenses(agent, selected) {
        const {pen} = this, {kind, x, y, angle} = agent, colour = COLOURS[agent.mood.colour];
        if (kind.cone) {
            const points = [x, y];
            for (let degrees = -kind.cone; degrees <= kind.cone; degrees += 1) {
                const way = angle + degrees * Math.PI / 180, reach = this.cast(agent, way, kind.sight);
                points.push(x + Math.cos(way) * reach, y + Math.sin(way) * reach);
            }
            const glow = pen.createRadialGradient(x, y, 0, x, y, kind.sight);
            glow.addColorStop(0, colour + "66");
            glow.addColorStop(1, colour + "10");
            pen.fillStyle = glow;
            trace(pen, points);
            pen.fill();
        } else if (selected && kind.sight && kind.sight < 12) {
            blob(pen, "#ffffff12", x, y, kind.sight);
        }
        if (kind.ray) {
            const reach = this.cast(agent, angle, kind.ray);
            stroke(pen, reach < kind.ray ? COLOURS[2] : "#ffffff26", 0.06, [x, y, x + Math.cos(angle) * reach, y + Math.sin(angle) * reach]);
        }
        if (agent.way.length) {
            const tint = (FIGURES[kind.shape] ? colour : COLOURS[8]) + "aa";
            pen.setLineDash([0.05, 0.3]);
            stroke(pen, tint, 0.1, reversePoints([x, y, ...agent.way]));
            pen.setLineDash([]);
            blob(pen, tint, agent.way[agent.way.length - 2], agent.way[agent.way.length - 1], 0.16);
        }
    }

    /** @param {Agent} agent */
    drawCollider({kind, x, y}) {
        const {pen} = this;
        pen.strokeStyle = "#63e6be";
        pen.lineWidth = 1.25 * devicePixelRatio / this.view.scale;
        pen.beginPath();
        pen.arc(x, y, Math.max(kind.radius, 0), 0, 2 * Math.PI);
        pen.stroke();
    }

    /** @param {Effect} effect */
    drawEffect({kind, age, points}) {
        const {pen} = this, [x, y, toX] = points, share = age / EFFECT_SECONDS;
        pen.globalAlpha = Math.max(0, 1 - share * (kind === EFFECT.shot ? 2.5 : 1));
        if (kind === EFFECT.shot) {
            stroke(pen, "#fff3bf", 0.12, points);
        } else if (kind === EFFECT.spark) {
            for (let ray = 0; ray < 8; ray++) {
                blob(pen, COLOURS[4], x + Math.cos(ray * Math.PI / 4) * (0.4 + share), y + Math.sin(ray * Math.PI / 4) * (0.4 + share), 0.11);
            }
        } else {
            pen.strokeStyle = kind === EFFECT.call ? COLOURS[3] : "#ffffff70";
            pen.lineWidth = 0.06;
            pen.beginPath();
            pen.arc(x, y, (toX - x) * share, 0, 2 * Math.PI);
            pen.stroke();
        }
        pen.globalAlpha = 1;
    }

    /** @param {Agent} agent @param {number} time */
    drawAgent(agent, time) {
        const {pen} = this, figure = FIGURES[agent.kind.shape], {pose} = agent.mood;
        if (!figure) return;
        const mirrored = (this.run.sideView || figure.upright) && Math.cos(agent.angle) < 0;
        pen.save();
        pen.globalAlpha = [1, 1, 0.55, 0.15][pose];
        pen.translate(agent.x, agent.y);
        if (!figure.upright) pen.rotate(agent.angle + (mirrored ? Math.PI : 0));
        pen.scale(mirrored ? -1 : 1, 1);
        figure.draw(pen, {colour: COLOURS[agent.frozen ? 0 : agent.mood.colour], low: pose === POSE.low,
                          moving: agent.moving, time: agent.frozen ? 0 : time + agent.slot});
        if (pose === POSE.fallen) stroke(pen, "#fff", 0.09, [-0.2, -0.2, 0.2, 0.2, 0, 0, -0.2, 0.2, 0.2, -0.2]);
        pen.restore();
    }

    /** Text keeps its size at any scale, stays in the picture, and is left out where other text is.
     * @param {string} text @param {number} x @param {number} y @param {string} colour */
    write(text, x, y, colour) {
        const {pen, view} = this, pixel = devicePixelRatio / view.scale, line = 19;
        pen.font = "bold 13px system-ui, sans-serif";
        const half = pen.measureText(text).width / 2 - 2;
        x = clamp(x, view.x + (half + line / 2) * pixel, view.x + view.width - (half + line / 2) * pixel);
        const place = {x, y: Math.max(y, view.y + (line + 3) * pixel), half};
        if (this.written.some(other => Math.abs(other.y - place.y) < line * pixel &&
                                       Math.abs(other.x - x) < (other.half + half + line) * pixel)) return;
        this.written.push(place);
        pen.save();
        pen.translate(x, place.y);
        pen.scale(pixel, pixel);
        pen.textAlign = "center";
        stroke(pen, INK + "dd", line, [-half, -10, half, -10]);
        pen.fillStyle = colour;
        pen.fillText(text, 0, -5.5);
        pen.restore();
    }

    /** @param {Agent} agent @param {boolean} selected */
    drawLabels(agent, selected) {
        const {pen} = this, {x, mood} = agent;
        let y = agent.y - (FIGURES[agent.kind.shape]?.top ?? 0.6) - 0.3;
        if (agent.gauge >= 0 && agent.gauge < 1 && mood.pose !== POSE.fallen) {
            stroke(pen, INK, 0.26, [x - 0.6, y, x + 0.6, y]);
            stroke(pen, COLOURS[mood.colour], 0.14, [x - 0.6, y, x - 0.6 + 1.2 * agent.gauge, y]);
            y -= 0.25;
        }
        if (mood.says && !agent.frozen) {
            this.write(mood.says, x, y, COLOURS[mood.colour]);
            y -= 22 * devicePixelRatio / this.view.scale;
        }
        for (let arm = 0; agent.frozen && FIGURES[agent.kind.shape] && arm < 3; arm++) {
            const dx = Math.sin(arm * Math.PI / 3) * 0.26, dy = Math.cos(arm * Math.PI / 3) * 0.26;
            stroke(pen, "#d0ebff", 0.07, [x + 0.6 - dx, y - dy, x + 0.6 + dx, y + dy]);
        }
        if (selected) polygon(pen, "#fff", [x - 0.3, y - 0.45, x + 0.3, y - 0.45, x, y]);
    }

    /** @param {Moment} moment @param {Agent | undefined} selected @param {boolean} overlay
     * @param {(agent: Agent) => string} statesOf */
    draw(moment, selected, overlay, statesOf) {
        this.aim(selected);
        this.written = [];
        const agents = moment.agents.filter(agent => this.shows(agent)).reverse();
        this.drawBackdrop(moment.time);
        for (const agent of overlay ? agents : []) {
            if (!agent.frozen && agent.mood.pose < POSE.fallen) this.drawSenses(agent, agent === selected);
        }
        this.drawTerrain(moment.time);
        if (overlay && this.run.zone[0]) this.drawZones(moment.awake);
        for (const effect of moment.effects) this.drawEffect(effect);
        for (const agent of agents) this.drawAgent(agent, moment.time);
        for (const agent of overlay ? agents : []) {
            if (!agent.frozen && agent.mood.pose < POSE.fallen) this.drawCollider(agent);
        }
        if (selected) this.drawLabels(selected, true);
        for (const agent of agents) if (agent !== selected) this.drawLabels(agent, false);
        for (const agent of overlay ? agents : []) {
            if (FIGURES[agent.kind.shape] && (agent === selected || this.theme === THEMES.outdoors)) {
                const below = agent.y + 0.6 + 22 * devicePixelRatio / this.view.scale;
                this.write(agent.frozen ? "frozen" : statesOf(agent), agent.x, Math.min(below, this.view.y + this.view.height), COLOURS[1]);
            }
        }
        if (this.width > this.view.width + 1) this.drawOverview(moment);
    }
}

/** A way is drawn from its end, so that its dots stay put as the walker eats them. @param {number[]} points */
function reversePoints(points) {
    return points.map((_, i) => points[points.length - 2 - i + 2 * (i % 2)]);
}
