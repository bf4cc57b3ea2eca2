// The lit diagram: Graphviz's SVG, which can be panned, zoomed and picked from. Without Graphviz it
// is a list of the states.
"use strict";

/** A timer goes by its event.
 * @typedef {{kind: "state" | "transition" | "field" | "timer" | "watch", index: number}} Subject */

/** The least scale at which captions can be read, and the most that fitting enlarges by. */
const LEGIBLE_SCALE = 0.9, LARGEST_FIT = 1.7;

/** The pixels at the foot of the frame that its buttons may hide. */
const TOOLS_HEIGHT = 40;

class Diagram {
    /** @param {HTMLElement} frame
     * @param {{pick: (subject?: Subject) => void, fold?: (state: number) => void}} listener */
    constructor(frame, listener) {
        this.frame = frame;
        this.sheet = make("div", "sheet");
        /** @type {SVGSVGElement | undefined} */
        this.svg = undefined;
        this.size = {width: 1, height: 1};
        /** The point in the middle of the frame, and the pixels in a unit of the drawing. */
        this.view = {x: 0, y: 0, scale: 1};
        /** The part of the drawing that is in view. */
        this.shown = new DOMRect();
        /** The user has not panned or zoomed, so the view suits itself to the frame. */
        this.isAutomatic = true;
        /** @type {Map<number, Element>} */
        this.states = new Map();
        /** @type {Map<number, Element[]>} */
        this.arrows = new Map();
        /** @type {Map<Element, Subject>} */
        this.subjects = new Map();
        /** The elements that have each class of lighting.
         * @type {Map<string, Set<Element>>} */
        this.marked = new Map();
        /** @type {StateInfo[]} */
        this.tree = [];
        /** The state to keep in view. */
        this.newest = 0;
        this.tools = make("div", "tools",
            button("\u2212", "Zoom out (-)", () => this.zoom(1 / 1.3)),
            button("+", "Zoom in (+)", () => this.zoom(1.3)),
            button("Fit", "Show the whole diagram (0)", () => this.fit()));
        frame.classList.add("diagram");
        this.overview = new Overview(this);
        frame.prepend(this.sheet, this.overview.canvas, this.tools);
        this.listen(listener);
        new ResizeObserver(() => this.isAutomatic ? this.arrange() : this.apply()).observe(frame);
    }

    /** The keys that work it.
     * @returns {Record<string, () => void>} */
    keys() {
        return {"+": () => this.zoom(1.3), "=": () => this.zoom(1.3), "-": () => this.zoom(1 / 1.3),
                0: () => this.fit(), w: () => this.pan(0, 80), a: () => this.pan(80, 0),
                s: () => this.pan(0, -80), d: () => this.pan(-80, 0)};
    }

    /** @param {ConstructorParameters<typeof Diagram>[1]} listener */
    listen(listener) {
        const {sheet} = this;
        /** @type {Map<number, PointerEvent>} */
        const pointers = new Map();
        let travel = 0;
        sheet.addEventListener("pointerdown", event => {
            pointers.set(event.pointerId, event);
            travel = 0;
        });
        addEventListener("pointermove", event => {
            const before = pointers.get(event.pointerId);
            if (!before) return;
            const other = [...pointers.values()].find(pointer => pointer !== before);
            const dx = event.clientX - before.clientX, dy = event.clientY - before.clientY;
            pointers.set(event.pointerId, event);
            travel += Math.hypot(dx, dy);
            if (other) {
                const gap = (/** @type {PointerEvent} */ to) =>
                    Math.hypot(to.clientX - other.clientX, to.clientY - other.clientY) || 1;
                this.zoom(gap(event) / gap(before), other);
            } else if (travel > 4) {
                this.pan(dx, dy);
            }
        });
        addEventListener("pointerup", event => pointers.delete(event.pointerId));
        addEventListener("pointercancel", event => pointers.delete(event.pointerId));
        sheet.addEventListener("click", event => travel > 4 || listener.pick(this.under(event)));
        sheet.addEventListener("dblclick", event => {
            const subject = this.under(event);
            if (subject?.kind === "state") listener.fold?.(subject.index);
        });
        sheet.addEventListener("wheel", event => {
            if (!this.svg) return;
            event.preventDefault();
            this.zoom(Math.exp(-clamp(event.deltaY, -120, 120) / 400), event);
        }, {passive: false});
    }

    /** @param {Event} event */
    under(event) {
        return event.composedPath().map(node => this.subjects.get(/** @type {Element} */ (node)))
            .find(subject => subject);
    }

    /** @param {MachineInfo} machine @param {string} text SVG, or "" @param {boolean} keepsView */
    show(machine, text, keepsView) {
        const root = text && new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
        this.svg = root instanceof SVGSVGElement ? root : undefined;
        this.tree = machine.states;
        this.overview.boxes = undefined;
        for (const map of [this.states, this.arrows, this.subjects, this.marked]) map.clear();
        this.frame.classList.toggle("listed", !this.svg);
        if (this.svg) this.adopt(this.svg);
        fill(this.sheet, this.svg ?? this.list());
        for (const element of this.sheet.querySelectorAll("[id], [class*=transition-]")) {
            const names = `${element.id} ${element.getAttribute("class")}`;
            const [, kind, number] = /(state|transition)-(\d+)/.exec(names) ?? [];
            if (kind === "state" && !element.id.startsWith("a_")) {
                this.states.set(Number(number) + 1, element);
                this.subjects.set(element, {kind, index: Number(number) + 1});
                element.querySelector("path, polygon, ellipse")?.classList.add("outline");
            } else if (kind === "transition") {
                this.addArrow(element, Number(number));
            }
        }
        this.underlayLines();
        if (!keepsView) [this.isAutomatic, this.newest] = [true, 0];
        if (this.isAutomatic) this.arrange();
        else this.apply();
    }

    /** Keeps only what draws, and leaves the colours to the style sheet.
     * @param {SVGSVGElement} svg */
    adopt(svg) {
        this.size = {width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height};
        for (const element of [svg, ...svg.querySelectorAll("*")]) {
            if (!/^(svg|g|a|path|polygon|polyline|ellipse|text)$/.test(element.localName)) {
                element.remove();
            }
            for (const {name} of [...element.attributes]) {
                if (/^on|href$|^target$|^style$/i.test(name)) element.removeAttribute(name);
            }
        }
        svg.removeAttribute("width");
        svg.removeAttribute("height");
        svg.querySelector(".graph > polygon, .graph > g:not([class]) polygon")?.remove();
        for (const cluster of svg.querySelectorAll(".cluster")) {
            const outline = cluster.querySelector("path, polygon");
            outline?.classList.add("outline");
            /** @type {SVGElement} */ (cluster).style.setProperty(
                "--tint", outline?.getAttribute("stroke") ?? "gray");
        }
    }

    /** @param {Element} element @param {number} transition */
    addArrow(element, transition) {
        element.classList.add("arrow");
        this.arrows.set(transition, [...this.arrows.get(transition) ?? [], element]);
        this.subjects.set(element, {kind: "transition", index: transition});
        // A line is too thin to hit, so a wide, unseen copy lies under it.
        const line = element.classList.contains("edge") && element.querySelector("path");
        if (line) {
            const band = /** @type {Element} */ (line.cloneNode());
            band.setAttribute("class", "band");
            line.before(band);
        }
    }

    /** A transition that is a line of text in its state gets a band too, which lights up. */
    underlayLines() {
        const lines = /** @type {SVGGElement[]} */ ([...this.sheet.querySelectorAll("[id^=a_tr]")]);
        lines.map(line => line.getBBox()).forEach(({x, y, width, height}, i) => {
            const band = document.createElementNS("http://www.w3.org/2000/svg", "rect");
            const shape = {x: x - 2, y: y - 1, width: width + 4, height: height + 2, rx: 3};
            for (const [name, value] of Object.entries(shape)) band.setAttribute(name, `${value}`);
            lines[i].prepend(band);
        });
    }

    list() {
        const depths = [0];
        return make("ul", "", ...this.tree.slice(1).map(({name, parent}, i) => {
            const item = Object.assign(make("li", "", name), {id: `state-${i}`});
            depths[i + 1] = depths[parent] + 1;
            item.style.marginLeft = `${depths[parent] * 18}px`;
            return item;
        }));
    }

    /** A state's box, or that of the folded state that hides it.
     * @param {number} state */
    boxOf(state) {
        while (state > 0 && !this.states.has(state)) state = this.tree[state]?.parent ?? 0;
        return this.states.get(state);
    }

    /** Gives a class to these, and takes it from all else.
     * @param {string} className @param {number[]} states @param {number[]} transitions */
    mark(className, states, transitions) {
        const now = new Set([...states.flatMap(state => this.boxOf(state) ?? []),
                             ...transitions.flatMap(index => this.arrows.get(index) ?? [])]);
        for (const element of this.marked.get(className) ?? []) {
            if (!now.has(element)) element.classList.remove(className);
        }
        for (const element of now) element.classList.add(className);
        this.marked.set(className, now);
    }

    /**
     * Lights what is active after a step, and the arrows that it took. The way there is lit more
     * faintly: all that happened at the same instant, or since step `since`.
     * @param {Trace} trace @param {number} index
     */
    light(trace, index, since = index) {
        const rank = countUpTo(trace.notable, index);
        const recent = trace.notable.slice(Math.max(0, rank - 24), rank).map(i => trace.step(i));
        const moves = recent.filter(step => step.taken.length + step.entered.length > 0);
        const latest = moves.at(-1);
        const way = moves.filter(step => step === latest || step.index > since ||
                                         (step.time === latest?.time && step.index >= runStart()));
        /** Where the machine was last set off from outside. */
        function runStart() {
            return recent.filter(step => step.index <= (latest?.index ?? 0) && step.sender < 0 &&
                                         step.kind !== STEP.transition).at(-1)?.index ?? 0;
        }
        this.mark("lit", trace.active(index), trace.step(index).taken);
        this.mark("passed", way.flatMap(step => step.entered), way.flatMap(step => step.taken));
        const newest = moves.flatMap(step => step.entered).at(-1) ?? 0;
        if (newest !== this.newest) this.reveal(this.boxOf(this.newest = newest));
        this.overview.draw();
    }

    /** @param {Subject} [subject] */
    select(subject) {
        this.mark("selected", subject?.kind === "state" ? [subject.index] : [],
                  subject?.kind === "transition" ? [subject.index] : []);
    }

    wholeScale() {
        return Math.min(this.sheet.clientWidth / this.size.width,
                        this.sheet.clientHeight / this.size.height, LARGEST_FIT) || 1;
    }

    /** Shows all of the diagram if it can be read so, and otherwise the part where things move. */
    arrange() {
        const scale = Math.max(this.wholeScale(), LEGIBLE_SCALE);
        this.view = {x: this.size.width / 2, y: this.size.height / 2, scale};
        if (this.size.height * scale > this.sheet.clientHeight) {
            this.view.y = this.sheet.clientHeight / 2 / scale;
        }
        this.apply();
        this.reveal(this.boxOf(this.newest));
    }

    fit() {
        this.isAutomatic = false;
        this.view = {x: this.size.width / 2, y: this.size.height / 2, scale: this.wholeScale()};
        this.apply();
    }

    /** A state's box, or an arrow's caption.
     * @param {Subject} [subject] */
    elementOf(subject) {
        if (subject?.kind === "state") return this.boxOf(subject.index);
        const parts = subject?.kind === "transition" ? this.arrows.get(subject.index) : undefined;
        return parts?.map(part => part.querySelector("text")).find(Boolean) ?? parts?.[0];
    }

    /** Pans to something that is out of view. What is too large to fit stays, if any of it shows.
     * @param {Element} [element] */
    reveal(element) {
        const inner = element?.getBoundingClientRect(), outer = this.sheet.getBoundingClientRect();
        if (!inner || ((inner.width > outer.width || inner.height > outer.height) &&
                       inner.left < outer.right && inner.right > outer.left &&
                       inner.top < outer.bottom && inner.bottom > outer.top)) return;
        const dx = inner.left < outer.left || inner.right > outer.right
            ? (inner.left + inner.right - outer.left - outer.right) / 2 : 0;
        const dy = inner.top < outer.top || inner.bottom > outer.bottom - TOOLS_HEIGHT
            ? (inner.top + inner.bottom - outer.top - outer.bottom) / 2 : 0;
        if (!this.svg) this.sheet.scrollBy(0, dy);
        /** As near as it can go without showing what lies beyond the drawing's edge.
         * @type {(middle: number, shown: number, size: number) => number} */
        const within = (middle, shown, size) =>
            shown >= size ? size / 2 : clamp(middle, shown / 2, size - shown / 2);
        const {view, size} = this;
        if (dx) view.x = within(view.x + dx / view.scale, outer.width / view.scale, size.width);
        if (dy) {
            view.y = within(view.y + dy / view.scale, outer.height / view.scale,
                            size.height + TOOLS_HEIGHT / view.scale);
        }
        if (dx || dy) this.apply();
    }

    /** @param {number} dx @param {number} dy */
    pan(dx, dy) {
        const {view} = this;
        this.isAutomatic = false;
        view.x = clamp(view.x - dx / view.scale, 0, this.size.width);
        view.y = clamp(view.y - dy / view.scale, 0, this.size.height);
        this.apply();
    }

    /** @param {number} factor @param {MouseEvent} [fixed] the point that stays where it is */
    zoom(factor, fixed) {
        const box = this.sheet.getBoundingClientRect(), before = this.view.scale;
        this.view.scale = clamp(before * factor, Math.min(this.wholeScale(), 1) / 2, 6);
        const shift = 1 - this.view.scale / before;
        this.pan(fixed ? (fixed.clientX - box.left - box.width / 2) * shift : 0,
                 fixed ? (fixed.clientY - box.top - box.height / 2) * shift : 0);
    }

    apply() {
        const {x, y, scale} = this.view;
        const width = this.sheet.clientWidth / scale, height = this.sheet.clientHeight / scale;
        this.shown = new DOMRect(x - width / 2, y - height / 2, width, height);
        this.svg?.setAttribute("viewBox", `${this.shown.x} ${this.shown.y} ${width} ${height}`);
        this.overview.draw();
    }
}
