// The server as seen through the protocol library that VS Code uses. library_test.sh runs this.
/// <reference types="node" />
"use strict";

const assert = require("assert/strict");
const { spawn, execFileSync } = require("child_process");
const { once } = require("events");
const fs = require("fs");
const { pathToFileURL } = require("url");
const lsp = require("vscode-languageserver-protocol/node");
const { TextDocument } = require("vscode-languageserver-textdocument");

const fsmc = process.env.FSMC ?? "fsmc";
const library = "/// 😀 The most.\r\nconst limit = 3;\r\n";
const machine = [
    'import "limits é.fsm";',
    "machine m {",
    "    event go;",
    "    var n: u8 in 0..limit;",
    "    /* 😀😀 */ state Idle { on go if n < limit -> Bussy; }",
    "    state   Busy { on go -> Idle; }",
    "}",
    "",
].join("\r\n");

async function main() {
    fs.writeFileSync("limits é.fsm", library);
    const server = spawn(fsmc, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
    const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
    connection.onError(([error]) => assert.fail(error));
    connection.listen();
    /** @returns {Promise<lsp.PublishDiagnosticsParams>} */
    const published = () =>
        new Promise((resolve) => {
            connection.onNotification(lsp.PublishDiagnosticsNotification.type, resolve);
        });
    /** @type {Promise<lsp.RegistrationParams>} */
    const registered = new Promise((resolve) => {
        connection.onRequest(lsp.RegistrationRequest.type, resolve);
    });

    await connection.sendRequest(lsp.InitializeRequest.type, {
        processId: process.pid,
        rootUri: null,
        workspaceFolders: [{ name: "here", uri: pathToFileURL(".").href }],
        capabilities: {
            workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
            textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
        },
    });
    await connection.sendNotification(lsp.InitializedNotification.type, {});
    assert.equal(
        (await registered).registrations[0].method,
        lsp.DidChangeWatchedFilesNotification.type.method,
    );

    const uri = pathToFileURL("m.fsm").href;
    const textDocument = { uri };
    const document = TextDocument.create(uri, "fsm", 1, machine);
    /** @param {string} text */
    const at = (text) => {
        return { textDocument, position: document.positionAt(document.getText().indexOf(text)) };
    };
    /** @param {lsp.TextEdit[] | null | undefined} edits */
    const apply = async (edits) => {
        const contentChanges = (edits ?? []).map((e) => ({ range: e.range, text: e.newText }));
        const version = document.version + 1;
        TextDocument.update(document, contentChanges.reverse(), version);
        const news = published();
        await connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
            textDocument: { uri, version },
            contentChanges,
        });
        assert.deepEqual(await news, { uri, version, diagnostics: [] });
    };

    const first = published();
    await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
        textDocument: { uri, languageId: "fsm", version: 1, text: machine },
    });
    const { diagnostics } = await first;
    assert.ok(diagnostics.every(lsp.Diagnostic.is));
    assert.deepEqual(diagnostics.map(({ range }) => document.getText(range)), ["Bussy"]);

    const completions = await connection.sendRequest(lsp.CompletionRequest.type, at("Bussy"));
    assert.ok(completions && "items" in completions);
    assert.deepEqual(completions.items.map(({ label }) => label), ["Idle", "Busy"]);
    const hover = await connection.sendRequest(lsp.HoverRequest.type, at("limit ->"));
    assert.ok(lsp.Hover.is(hover));
    assert.match(JSON.stringify(hover.contents), /limit: integer = 3.*😀 The most/);
    const symbols = await connection.sendRequest(lsp.DocumentSymbolRequest.type, { textDocument });
    assert.ok(symbols?.length === 1 && lsp.DocumentSymbol.is(symbols[0]));
    const libraryUri = pathToFileURL(fs.realpathSync("limits é.fsm")).href;
    assert.deepEqual(await connection.sendRequest(lsp.DefinitionRequest.type, at("limit;")), [
        lsp.Location.create(libraryUri, lsp.Range.create(1, 6, 1, 11)),
    ]);

    const actions = await connection.sendRequest(lsp.CodeActionRequest.type, {
        textDocument,
        range: diagnostics[0].range,
        context: { diagnostics },
    });
    assert.ok(actions && lsp.CodeAction.is(actions[0]));
    await apply(actions[0].edit?.changes?.[uri]);

    const formatted = execFileSync(fsmc, ["fmt", "-"], { input: document.getText() }).toString();
    const options = { tabSize: 4, insertSpaces: true };
    await apply(
        await connection.sendRequest(lsp.DocumentFormattingRequest.type, { textDocument, options }),
    );
    assert.equal(document.getText(), formatted);

    const renaming = { ...at("limit ->"), newName: "most" };
    const { changes } = (await connection.sendRequest(lsp.RenameRequest.type, renaming)) ?? {};
    assert.deepEqual(Object.keys(changes ?? {}), [libraryUri, uri]);
    assert.equal(
        TextDocument.applyEdits(document, changes?.[uri] ?? []),
        formatted.replace(/\blimit\b/g, "most"),
    );
    await assert.rejects(
        connection.sendRequest(lsp.RenameRequest.type, { ...at("Idle"), newName: "Busy" }),
        { code: lsp.LSPErrorCodes.RequestFailed },
    );
    await assert.rejects(connection.sendRequest("x"), { code: lsp.ErrorCodes.MethodNotFound });

    const ended = once(server, "exit");
    await connection.sendRequest(lsp.ShutdownRequest.type);
    await connection.sendNotification(lsp.ExitNotification.type);
    assert.deepEqual(await ended, [0, null]);
    connection.dispose();
    console.log("done");
}

main();
