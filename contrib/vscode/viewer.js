// Runs `fsmc view`, and makes the page that frames it. Nothing here needs VS Code.
"use strict";

const { spawn } = require("child_process");

/**
 * @typedef {object} Viewer
 * @property {Promise<string>} address Fails with what fsmc said, if it ends without serving.
 * @property {() => void} stop
 */

/**
 * @param {string} program
 * @param {string[]} options
 * @param {string} file An absolute path, which therefore cannot pass for an option.
 * @param {string} folder Where relative paths in the options start.
 * @returns {Viewer}
 */
function startViewer(program, options, file, folder) {
    const child = spawn(program, ["view", ...options, file], {
        cwd: folder,
        stdio: ["ignore", "pipe", "pipe"],
        windowsHide: true,
    });
    const address = new Promise((resolve, reject) => {
        let output = "";
        let complaint = "";
        child.stdout.setEncoding("utf8").on("data", (text) => {
            output += text;
            if (output.includes("\n")) resolve(output.split("\n")[0].trim());
        });
        child.stderr.setEncoding("utf8").on("data", (text) => {
            if (output === "") complaint += text;
        });
        child.on("error", reject);
        child.on("close", () => reject(new Error(complaint.trim() || "fsmc view has ended")));
    });
    return { address, stop: () => child.kill() };
}

/**
 * @param {string} address
 * @returns {string} A page that the viewer fills, and that can load nothing else.
 */
function framingPage(address) {
    const url = new URL(address);
    const source = url.href.replace(/[&"<]/g, (character) => `&#${character.charCodeAt(0)};`);
    return `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; frame-src ${url.origin}">
<iframe src="${source}" title="fsmc view"
        style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>`;
}

module.exports = { startViewer, framingPage };
