import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatE2 } from "../../runtime/languages/e2/index";
import { applyEdits, positionOf, serverIn, textIn } from "../support/lsp";

const LIBRARY = "function number twice(Value) {\n  return 2 * Value\n}\n";
const MAIN = '@outputs Out\n#include "lib/math"\nOut = twice(2)\n';
const FILES = { "main.e2": MAIN, "lib/math.txt": LIBRARY };

describe("diagnostics", () => {
  test("all of a file's errors are published, and follow incremental edits", async () => {
    const text = '@outputs A B\nA = nope()\nB = "x" * vec()\n';
    const server = await serverIn();
    server.open("a.e2", text);
    const errors = await server.errorsOf("a.e2");
    expect(errors.map(({ range }) => range.start.line)).toEqual([1, 2]);
    expect(textIn(text, errors[0].range)).toContain("nope");
    server.change("a.e2", { range: { start: positionOf(text, "nope"), end: positionOf(text, "()") }, text: "pi" });
    expect((await server.errorsOf("a.e2")).map(({ range }) => range.start.line)).toEqual([2]);
    server.close("a.e2");
    expect(await server.diagnosticsOf("a.e2")).toEqual([]);
  });

  test("an unused variable is a warning with the tag for unnecessary code", async () => {
    const server = await serverIn();
    server.open("a.e2", "if (first()) { let Idle = 1 }");
    expect(await server.diagnosticsOf("a.e2")).toMatchObject([{ severity: 2, tags: [1] }]);
  });

  test("a script is checked again when an include is edited, and when the edit is discarded", async () => {
    const server = await serverIn(FILES);
    server.open("main.e2");
    expect(await server.errorsOf("main.e2")).toEqual([]);
    server.open("lib/math.txt", LIBRARY.replace("twice", "double"));
    expect((await server.errorsOf("main.e2"))[0].message).toContain("twice");
    server.close("lib/math.txt");
    expect(await server.errorsOf("main.e2")).toEqual([]);
  });

  test("a change on the disk is noticed, whether or not the client reports it", async () => {
    const server = await serverIn(FILES);
    server.open("main.e2");
    await server.diagnosticsOf("main.e2");
    rmSync(join(server.folder, "lib/math.txt"));
    server.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: server.uriOf("lib/math.txt"), type: 3 }] });
    expect((await server.errorsOf("main.e2"))[0].message).toContain("lib/math");
    writeFileSync(join(server.folder, "lib/math.e2"), Buffer.from(`\uFEFF${LIBRARY}`, "utf16le"));
    server.change("main.e2", { text: MAIN });
    expect(await server.errorsOf("main.e2")).toEqual([]);
  });

  test.each([
    ["from a folder further up, in any letter case", "bots/a.e2", "LIB/Math", true],
    ["from the script's folder, without a workspace", "a.e2", "lib/math", false],
  ])("an include resolves %s", async (_, path, include, hasWorkspace) => {
    const server = await serverIn({ ...FILES, [path]: MAIN.replace("lib/math", include) }, { hasWorkspace });
    server.open(path);
    expect(await server.errorsOf(path)).toEqual([]);
  });

  test("a document that is not a file is checked by itself", async () => {
    const server = await serverIn();
    server.notify("textDocument/didOpen", { textDocument: { uri: "untitled:1", version: 1, text: "print(Nope)" } });
    expect((await server.diagnostics("untitled:1"))[0].message).toContain("Nope");
  });
});

describe("assistance", () => {
  test("completion follows the receiver's type, and adds brackets only where there are none", async () => {
    const text = "V = vec()\nprint(V:length())\nV:";
    const capabilities = { textDocument: { completion: { completionItem: { snippetSupport: true } } } };
    const server = await serverIn({ "a.e2": text }, { capabilities });
    server.open("a.e2");
    const complete = (position) => server.ask("completion", "a.e2", { position });
    const items = await complete({ line: 2, character: 99 });
    expect(items.map(({ label }) => label)).not.toContain("applyForce");
    expect(items.find(({ label }) => label === "dot")).toMatchObject({ kind: 2, insertText: "dot($0)" });
    const beforeBracket = await complete(positionOf(text, "length", 2));
    expect(beforeBracket.find(({ label }) => label === "length")).not.toHaveProperty("insertText");
  });

  test("signature help marks the argument at the cursor", async () => {
    const server = await serverIn({ "a.e2": "function lift(Height, Push:vector) {}\nlift(1, " });
    server.open("a.e2");
    const help = await server.ask("signatureHelp", "a.e2", { position: { line: 1, character: 8 } });
    expect(help.signatures[help.activeSignature].parameters[help.activeParameter].label).toBe("Push:vector");
  });
});

// Each form shifts the columns or the lines of the names that follow.
describe.each([
  ["plain text", (text) => text],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a byte order mark", (text) => `\uFEFF${text}`],
  ["surrogate pairs", (text) => text.replace(/^(?=function|Out)/gm, "#[😀é]# ")],
])("positions with %s", (_, rewrite) => {
  const [main, library] = [MAIN, LIBRARY].map(rewrite);
  const position = positionOf(main, "twice", 1);
  async function start() {
    const server = await serverIn({ "main.e2": main, "lib/math.txt": library, "other.e2": MAIN });
    for (const path of ["main.e2", "lib/math.txt"]) server.open(path);
    return server;
  }

  test("definition and references cross includes", async () => {
    const server = await start();
    const [{ uri, range }] = await server.ask("definition", "main.e2", { position });
    expect([uri, textIn(library, range)]).toEqual([server.uriOf("lib/math.txt"), "twice"]);
    const uses = await server.ask("references", "main.e2", { position, context: { includeDeclaration: false } });
    expect(uses.map((each) => each.uri).sort()).toEqual(["main.e2", "other.e2"].map(server.uriOf));
  });

  test("rename edits open and closed files", async () => {
    const server = await start();
    const { changes } = await server.ask("rename", "main.e2", { position, newName: "double" });
    for (const [path, text] of Object.entries({ "main.e2": main, "lib/math.txt": library, "other.e2": MAIN }))
      expect(applyEdits(text, changes[server.uriOf(path)])).toBe(text.replace("twice", "double"));
  });

  test("semantic tokens cover the names", async () => {
    const { data } = await (await start()).ask("semanticTokens/full", "lib/math.txt");
    const names = [];
    for (let [i, line, character] = [0, 0, 0]; i < data.length; i += 5) {
      [line, character] = [line + data[i], (data[i] ? 0 : character) + data[i + 1]];
      names.push(textIn(library, { start: { line, character }, end: { line, character: character + data[i + 2] } }));
    }
    expect(names.filter((name) => name !== "number")).toEqual(["twice", "Value", "Value"]);
  });

  test.each(["", "\n", "\n \n\n", "\n  "])("formatting's edits give the formatter's text, after %j", async (end) => {
    const text = rewrite(`Out=1\nif(Out){\nprint( "😀" )\n}${end}`);
    const options = { tabSize: 4, insertSpaces: true };
    const server = await serverIn();
    server.open("a.e2", text);
    const formatted = applyEdits(text, await server.ask("formatting", "a.e2", { options }));
    expect(formatted).toContain('    print("😀")');
    expect(formatted).toBe(formatE2(text, options));
  });
});

test("a refused rename is a failed request, with the reason", async () => {
  const server = await serverIn(FILES);
  const params = { textDocument: { uri: server.uriOf("main.e2") }, position: positionOf(MAIN, "twice"), newName: "2" };
  expect((await server.response("textDocument/rename", params)).error).toMatchObject({ code: -32803 });
});

test("symbols are a tree only for a client that accepts one", async () => {
  const capabilities = { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } };
  const [tree] = await (await serverIn(FILES, { capabilities })).ask("documentSymbol", "lib/math.txt");
  expect([tree.name, tree.kind, textIn(LIBRARY, tree.selectionRange)]).toEqual(["twice", 12, "twice"]);
  const [flat] = await (await serverIn(FILES)).ask("documentSymbol", "lib/math.txt");
  expect([flat.name, textIn(LIBRARY, flat.location.range)]).toEqual(["twice", LIBRARY.trimEnd()]);
});

test("formatting a selection changes only its lines", async () => {
  const text = "A=1\nB=2\nC=3\n";
  const server = await serverIn({ "a.e2": text });
  const range = { start: positionOf(text, "B"), end: positionOf(text, "C") };
  expect(applyEdits(text, await server.ask("rangeFormatting", "a.e2", { range }))).toBe("A=1\nB = 2\nC=3\n");
});
