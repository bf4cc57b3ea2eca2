// Starts `fsmc lsp` for .fsm files, and shows `fsmc view` beside the source.
/// <reference types="node" />
"use strict";

const path = require("path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { framingPage, startViewer } = require("./viewer");

/** @type {LanguageClient | undefined} */
let client;
/** @type {Map<string, vscode.WebviewPanel>} */
const panels = new Map();

/**
 * The settings, and the folder in which their relative paths start.
 * @returns {{program: string, options: string[], folder: string | undefined}}
 */
function readSettings() {
    const settings = vscode.workspace.getConfiguration("fsmc");
    const first = vscode.workspace.workspaceFolders?.[0]?.uri;
    const folder = first?.scheme === "file" ? first.fsPath : undefined;
    const program = settings.get("path", "") || "fsmc";
    const isPath = program !== path.basename(program);
    return {
        program: isPath && folder ? path.resolve(folder, program) : program,
        options: settings.get("options", []),
        folder,
    };
}

/**
 * @param {string} program
 * @param {unknown} error
 */
async function reportFailure(program, error) {
    const reason = error instanceof Error ? error.message : String(error);
    if (!reason.includes("ENOENT")) {
        // A notification would make links of a file's text, and a dialog does not.
        await vscode.window.showErrorMessage("fsmc has stopped.", { modal: true, detail: reason });
    } else if (await vscode.window.showErrorMessage(`Cannot find ${program}.`, "Set its path")) {
        await vscode.commands.executeCommand("workbench.action.openSettings", "fsmc.path");
    }
}

/** @returns {Promise<void>} */
async function stopServer() {
    const old = client;
    client = undefined;
    if (old?.isRunning()) await old.dispose();
}

/** @returns {Promise<void>} */
async function startServer() {
    await stopServer();
    const { program, options, folder } = readSettings();
    client = new LanguageClient(
        "fsmc",
        "fsmc",
        { command: program, args: ["lsp", ...options], options: { cwd: folder } },
        { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "fsm" })) },
    );
    await client.start().catch((error) => {
        // The client reports other failures itself.
        if (String(error).includes("ENOENT")) reportFailure(program, error);
    });
}

/**
 * @param {vscode.Uri} [chosen] The file whose menu was used; by default, the one being edited.
 * @returns {Promise<void>}
 */
async function openViewer(chosen) {
    const uri = chosen ?? vscode.window.activeTextEditor?.document.uri;
    if (uri?.scheme !== "file") {
        vscode.window.showErrorMessage("The viewer shows a saved .fsm file.");
        return;
    }
    const file = uri.fsPath;
    if (panels.has(file)) {
        panels.get(file)?.reveal(undefined, true);
        return;
    }
    const { program, options, folder } = readSettings();
    const viewer = startViewer(program, options, file, folder ?? path.dirname(file));
    const panel = vscode.window.createWebviewPanel(
        "fsmc.view",
        `View ${path.basename(file)}`,
        { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
        { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] },
    );
    panels.set(file, panel);
    panel.onDidDispose(() => {
        panels.delete(file);
        viewer.stop();
    });
    try {
        const { origin, pathname } = new URL(await viewer.address);
        // In a remote window this forwards the port. Some hosts would drop a path given to it.
        const outside = await vscode.env.asExternalUri(vscode.Uri.parse(origin));
        panel.webview.html = framingPage(vscode.Uri.joinPath(outside, pathname).toString(true));
    } catch (error) {
        if (panels.get(file) === panel) {
            panel.dispose();
            await reportFailure(program, error);
        }
    }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
function activate(context) {
    // Each start waits for the last, so that two servers never run at once.
    let started = startServer();
    const restart = () => (started = started.then(startServer, startServer));
    context.subscriptions.push(
        vscode.commands.registerCommand("fsmc.view", openViewer),
        vscode.commands.registerCommand("fsmc.restart", restart),
        vscode.workspace.onDidGrantWorkspaceTrust(restart),
        vscode.workspace.onDidChangeConfiguration((change) => {
            if (change.affectsConfiguration("fsmc")) restart();
        }),
    );
    return started;
}

/** @returns {Promise<void>} */
function deactivate() {
    for (const panel of [...panels.values()]) panel.dispose();
    return stopServer();
}

module.exports = { activate, deactivate };
