// @ts-check
// How each shape of world/kind.h looks. A figure is drawn at the origin, facing right, in tiles.
"use strict";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{colour: string, low: boolean, moving: boolean, time: number}} Manner */
/** @typedef {(pen: Pen, manner: Manner) => void} Figure */

/** In the order of Colour. */
const COLOURS = ["#8a93a6", "#f4f6fb", "#ff5d5d", "#ffa94d", "#ffe066", "#69db7c", "#66d9e8", "#74a7ff", "#f783e0"];
const INK = "#151a26";

/** @type {(pen: Pen, fill: string, x: number, y: number, rx: number, ry?: number, turn?: number) => void} */
function blob(pen, fill, x, y, rx, ry = rx, turn = 0) {
    pen.fillStyle = fill;
    pen.beginPath();
    pen.ellipse(x, y, rx, ry, turn, 0, 2 * Math.PI);
    pen.fill();
}

/** @type {(pen: Pen, points: number[]) => void} */
function trace(pen, points) {
    pen.beginPath();
    for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
}

/** @type {(pen: Pen, fill: string, points: number[]) => void} */
function polygon(pen, fill, points) {
    pen.fillStyle = fill;
    trace(pen, points);
    pen.fill();
}

/** @type {(pen: Pen, colour: string, width: number, points: number[]) => void} */
function stroke(pen, colour, width, points) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.lineCap = pen.lineJoin = "round";
    trace(pen, points);
    pen.stroke();
}

/** Someone seen from above. @type {(pen: Pen, manner: Manner, hat: string) => void} */
function person(pen, {colour, moving, time}, hat) {
    const stride = moving ? Math.sin(time * 13) * 0.3 : 0;
    blob(pen, "#0006", 0, 0, 0.62);
    blob(pen, "#ccd3e2", stride, -0.2, 0.2, 0.11);
    blob(pen, "#ccd3e2", -stride, 0.2, 0.2, 0.11);
    blob(pen, colour, 0, 0, 0.36, 0.56);
    blob(pen, "#ffd9b3", 0.12, 0, 0.24);
    blob(pen, hat, 0.02, 0, 0.25);
}

/** @type {Figure} */
function drawGuard(pen, manner) {
    stroke(pen, "#fff3bf", 0.16, [0.3, 0.34, 0.66, 0.26]);
    person(pen, manner, "#1c3a8a");
    blob(pen, "#ffd43b", 0.1, 0, 0.07);
}

/** @type {Figure} */
function drawSoldier(pen, manner) {
    stroke(pen, "#c5ccdb", 0.13, [0.1, 0.3, manner.low ? 0.5 : 0.95, manner.low ? -0.3 : 0.12]);
    person(pen, manner, "#3f5226");
}

/** @type {Figure} */
function drawThief(pen, manner) {
    blob(pen, "#b08954", -0.42, 0.08, 0.3);
    person(pen, manner, INK);
}

/** @type {Figure} */
function drawRobot(pen, {colour}) {
    stroke(pen, "#8a93a6", 0.2, [-0.35, -0.4, 0.35, -0.4]);
    stroke(pen, "#8a93a6", 0.2, [-0.35, 0.4, 0.35, 0.4]);
    polygon(pen, colour, [-0.4, -0.35, 0.3, -0.35, 0.48, -0.18, 0.48, 0.18, 0.3, 0.35, -0.4, 0.35]);
    blob(pen, INK, 0.22, -0.14, 0.08);
    blob(pen, INK, 0.22, 0.14, 0.08);
}

/** @type {Figure} */
function drawGem(pen, {colour, time}) {
    blob(pen, colour + "22", 0, 0, 0.62 + 0.08 * Math.sin(time * 3));
    polygon(pen, colour, [-0.38, -0.1, -0.2, -0.32, 0.2, -0.32, 0.38, -0.1, 0, 0.38]);
    polygon(pen, "#fffb", [-0.16, -0.1, 0, -0.32, 0.16, -0.1, 0, 0.38]);
}

/** @type {Figure} */
function drawFish(pen, {colour, time}) {
    const wag = Math.sin(time * 14) * 0.1;
    polygon(pen, colour, [-0.3, 0, -0.78, wag - 0.28, -0.66, wag, -0.78, wag + 0.28]);
    blob(pen, colour, 0, 0, 0.5, 0.29);
    blob(pen, "#fffc", -0.04, 0, 0.07, 0.27);
    blob(pen, INK, 0.28, -0.06, 0.055);
}

/** @type {Figure} */
function drawShark(pen, {colour, time}) {
    const wag = Math.sin(time * 7) * 0.14;
    polygon(pen, colour, [-0.9, 0, -1.8, wag - 0.7, -1.5, wag, -1.7, wag + 0.45]);
    polygon(pen, colour, [0.3, -0.3, -0.4, -0.95, -0.4, -0.3]);
    blob(pen, colour, 0, 0, 1.25, 0.46);
    blob(pen, "#fffa", 0.15, 0.22, 0.9, 0.2);
    polygon(pen, colour, [0.3, 0.15, -0.35, 0.75, -0.15, 0.15]);
    stroke(pen, INK, 0.05, [0.65, 0.17, 1.1, 0.13]);
    blob(pen, INK, 0.82, -0.12, 0.07);
}

/** @type {Figure} */
function drawTurtle(pen, {colour, time}) {
    const paddle = Math.sin(time * 4) * 0.5;
    blob(pen, colour, -0.9, 0.3, 0.42, 0.15, -0.4 - paddle / 2);
    blob(pen, colour, 1.2, -0.02, 0.42, 0.3);
    blob(pen, "#ffe8a3", 0, 0.14, 0.95, 0.28);
    blob(pen, "#2b8a3e", 0, -0.14, 0.98, 0.5);
    for (const x of [-0.5, 0, 0.5]) blob(pen, "#51cf66", x, -0.24 + Math.abs(x) / 5, 0.2, 0.2);
    blob(pen, colour, 0.3, 0.5, 0.56, 0.17, -0.9 + paddle);
    blob(pen, INK, 1.34, -0.1, 0.06);
}

/** @type {Figure} */
function drawBall(pen, {colour, low}) {
    pen.scale(low ? 1.35 : 1, low ? 0.6 : 1);
    blob(pen, colour, 0, -0.85, 0.85);
    blob(pen, "#fff", 0, -0.85, 0.3, 0.85, 0.5);
    blob(pen, colour, 0, -0.85, 0.1, 0.85, 0.5);
}

/** @type {Figure} */
function drawPuppy(pen, {colour, low, moving, time}) {
    const fur = "#e0a35c", shade = "#a9692c";
    const stride = moving ? Math.sin(time * 15) * 0.5 : 0;
    const wag = low ? 0 : Math.sin(time * 18) * 0.3;
    if (low) {
        stroke(pen, shade, 0.26, [-1, -0.25, -1.9, -0.15]);
        blob(pen, fur, -0.1, -1.05, 1.25, 0.72, -0.95);
        blob(pen, shade, -0.45, -0.45, 0.65, 0.45);
        stroke(pen, fur, 0.36, [0.6, -1.2, 0.7, -0.18]);
        pen.translate(-0.5, -0.05);
    } else {
        stroke(pen, shade, 0.26, [-1.2, -1.5, -1.75 + wag, -2.3]);
        stroke(pen, shade, 0.34, [-0.8, -1, -0.8 - stride, -0.17]);
        stroke(pen, shade, 0.34, [0.7, -1, 0.7 + stride, -0.17]);
        blob(pen, fur, 0, -1.3, 1.4, 0.68);
        stroke(pen, fur, 0.36, [-0.9, -1, -0.9 + stride, -0.18]);
        stroke(pen, fur, 0.36, [0.8, -1, 0.8 - stride, -0.18]);
    }
    blob(pen, colour, 1.05, -1.75, 0.62, 0.3, 0.6);
    blob(pen, fur, 1.3, -2.2, 0.72, 0.66);
    blob(pen, "#fbe6c8", 1.92, -2, 0.46, 0.32);
    blob(pen, INK, 2.3, -2.12, 0.14);
    blob(pen, INK, 1.55, -2.4, 0.1, low ? 0.04 : 0.11);
    blob(pen, shade, 0.85, -2.15, 0.28, 0.56, 0.3 + Math.abs(stride));
}

/** @type {Figure} */
function drawBee(pen, {colour, time}) {
    blob(pen, "#fffd", -0.1, -0.5, 0.22, 0.36, Math.sin(time * 60) * 0.6);
    polygon(pen, INK, [-0.5, -0.1, -0.85, 0, -0.5, 0.1]);
    blob(pen, colour, 0, 0, 0.56, 0.36);
    for (const x of [-0.24, 0.06]) blob(pen, INK, x, 0, 0.08, 0.34);
    blob(pen, INK, 0.37, -0.08, 0.06);
}

/**
 * In the order of Shape. An upright figure only mirrors, and any other also turns. `top` is how far
 * above its position it reaches.
 * @type {({draw: Figure, top: number, upright?: boolean} | null)[]}
 */
const FIGURES = [
    null,
    {draw: drawGuard, top: 0.6},
    {draw: drawSoldier, top: 0.6},
    {draw: drawThief, top: 0.6},
    {draw: drawRobot, top: 0.5},
    {draw: drawGem, top: 0.4, upright: true},
    {draw: drawFish, top: 0.4},
    {draw: drawShark, top: 0.9},
    {draw: drawTurtle, top: 0.8},
    {draw: drawBall, top: 1.7, upright: true},
    {draw: drawPuppy, top: 2.9, upright: true},
    {draw: drawBee, top: 0.8},
];
