import { join } from "node:path";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { StreamMessageReader } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { serve } from "../../cli/lsp/server";
import { project } from "./cli";

export const frame = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;

/** The protocol's position of the first `marker` in a text, plus `offset` characters. */
export const positionOf = (text, marker, offset = 0) =>
  TextDocument.create("", "", 0, text).positionAt(text.indexOf(marker) + offset);

export const applyEdits = (text, edits) => TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);

export const textIn = (text, range) => TextDocument.create("", "", 0, text).getText(range);

/** A client of a language server whose input and output are these streams. */
export function clientOf(input, output) {
  const received = [];
  let [lastId, wake] = [0, () => {}];
  new StreamMessageReader(output).listen((message) => {
    received.push(message);
    wake();
  });
  const client = {
    write: (text) => input.write(text),
    notify: (method, params) => client.write(frame(JSON.stringify({ jsonrpc: "2.0", method, params }))),
    /** Removes and returns the earliest message that matches, and waits if there is none yet. */
    async take(matches) {
      while (!received.some(matches))
        await new Promise((resolve) => {
          wake = resolve;
        });
      return received.splice(received.findIndex(matches), 1)[0];
    },
    response(method, params) {
      const id = ++lastId;
      client.write(frame(JSON.stringify({ jsonrpc: "2.0", id, method, params })));
      return client.take((message) => message.id === id && !message.method);
    },
    async request(method, params) {
      const { result, error } = await client.response(method, params);
      if (error) throw new Error(error.message);
      return result;
    },
    diagnostics: async (uri) =>
      (await client.take(({ method, params }) => method === "textDocument/publishDiagnostics" && params.uri === uri))
        .params.diagnostics,
  };
  return client;
}

/** Starts a server in this process, without initializing it. `exit` resolves to its exit code. */
export function startServer() {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const exit = new Promise((resolve) => serve(input, output, resolve));
  onTestFinished(() => void input.end());
  return { ...clientOf(input, output), exit, end: () => input.end() };
}

/** An initialized server whose workspace is a new folder with these files. Its methods take paths in that folder. */
export async function serverIn(files = {}, { capabilities = {}, hasWorkspace = true } = {}) {
  const [folder, client] = [project(files), startServer()];
  const uriOf = (path) => pathToFileURL(join(folder, path)).href;
  await client.request("initialize", { processId: null, rootUri: hasWorkspace ? uriOf("") : null, capabilities });
  client.notify("initialized", {});
  let version = 0;
  return {
    ...client,
    folder,
    uriOf,
    open: (path, text = files[path]) =>
      client.notify("textDocument/didOpen", { textDocument: { uri: uriOf(path), languageId: "e2", version, text } }),
    change: (path, ...contentChanges) =>
      client.notify("textDocument/didChange", {
        textDocument: { uri: uriOf(path), version: ++version },
        contentChanges,
      }),
    close: (path) => client.notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } }),
    ask: (method, path, params) =>
      client.request(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...params }),
    diagnosticsOf: (path) => client.diagnostics(uriOf(path)),
    errorsOf: async (path) => (await client.diagnostics(uriOf(path))).filter(({ severity }) => severity === 1),
  };
}
