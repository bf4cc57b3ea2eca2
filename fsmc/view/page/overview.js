// A small map of a diagram that does not fit its frame. It shows the active states that are out of
// view, and a press on it goes there.
"use strict";

/** The pixels of its longer side, at most. */
const OVERVIEW_SIZE = 150;

class Overview {
    /** @param {Diagram} diagram */
    constructor(diagram) {
        this.diagram = diagram;
        this.canvas = Object.assign(make("canvas", "overview"), {hidden: true});
        /** Where each state lies in the drawing. It is measured when it is first needed.
         * @type {Map<Element, DOMRect> | undefined} */
        this.boxes = undefined;
        const steer = (/** @type {PointerEvent} */ event) => {
            const {left, top, width, height} = this.canvas.getBoundingClientRect();
            diagram.view.x = (event.clientX - left) / width * diagram.size.width;
            diagram.view.y = (event.clientY - top) / height * diagram.size.height;
            diagram.pan(0, 0);
        };
        this.canvas.addEventListener("pointerdown", event => {
            this.canvas.setPointerCapture(event.pointerId);
            steer(event);
        });
        this.canvas.addEventListener("pointermove", event => {
            if (this.canvas.hasPointerCapture(event.pointerId)) steer(event);
        });
        matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
    }

    /** @param {DOMRect} shown the part of the drawing that is in view */
    measure(shown) {
        const {sheet, states, view: {scale}} = this.diagram, frame = sheet.getBoundingClientRect();
        return new Map([...states.values()].map(element => {
            const {x, y, width, height} = element.getBoundingClientRect();
            return [element, new DOMRect(shown.x + (x - frame.x) / scale,
                                         shown.y + (y - frame.y) / scale,
                                         width / scale, height / scale)];
        }));
    }

    draw() {
        const {canvas, diagram} = this, {size, shown, view} = diagram;
        canvas.hidden = !diagram.svg || shown.width === 0 || (shown.x < 1 && shown.y < 1 &&
            shown.right > size.width - 1 && shown.bottom > size.height - 1);
        if (canvas.hidden) return;
        const room = Math.min(shown.width / 4, shown.height / 3) * view.scale;
        const scale = Math.min(OVERVIEW_SIZE, room) / Math.max(size.width, size.height);
        canvas.style.width = `${size.width * scale}px`;
        canvas.width = size.width * scale * devicePixelRatio;
        canvas.height = size.height * scale * devicePixelRatio;
        const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        const style = getComputedStyle(canvas);
        /** @type {(box: DOMRect, colour: string, alpha: number, least: number) => void} */
        const paint = ({x, y, width, height}, colour, alpha, least) => {
            Object.assign(pen, {fillStyle: style.getPropertyValue(colour), globalAlpha: alpha});
            pen.fillRect(x * scale, y * scale, Math.max(least, width * scale),
                         Math.max(least, height * scale));
        };
        pen.scale(devicePixelRatio, devicePixelRatio);
        paint(shown, "--accent", 0.2, 0);
        for (const [element, box] of this.boxes ??= this.measure(shown)) {
            if (!element.classList.contains("node")) paint(box, "--wire", 0.08, 0);
            else if (element.classList.contains("lit")) paint(box, "--lit", 1, 3);
            else paint(box, "--wire", 0.35, 1);
        }
    }
}
