// The VS Code extension's way of running the viewer. viewer_test.sh runs this.
/// <reference types="node" />
"use strict";

const assert = require("assert/strict");
const { once } = require("events");
const fs = require("fs");
const http = require("http");
const path = require("path");
const { framingPage, startViewer } = require("../../contrib/vscode/viewer");

async function main() {
    const fsmc = process.env.FSMC ?? "fsmc";
    const file = path.resolve("-a $(b).fsm");
    fs.writeFileSync(file, "machine m { const n = 1; state A; }");

    const viewer = startViewer(fsmc, ["-D", "n=2"], file, ".");
    try {
        const address = await viewer.address;
        const [page] = await once(http.get(address), "response");
        page.resume();
        assert.equal(page.statusCode, 200);
        assert.doesNotMatch(page.rawHeaders.join(), /x-frame-options|frame-ancestors/i);
        assert.ok(framingPage(address).includes(`<iframe src="${address}"`));
    } finally {
        viewer.stop();
    }

    await assert.rejects(startViewer(fsmc, ["-Wnone-such"], file, ".").address, /no warning/);
    await assert.rejects(startViewer("./no-fsmc", [], file, ".").address, /ENOENT/);
    console.log("done");
}

main();
