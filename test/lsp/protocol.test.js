import fc from "fast-check";
import { expect, test } from "vitest";
import { frame, serverIn, startServer } from "../support/lsp";
import { runLength } from "../support/soak";

// The error codes of JSON-RPC and of the Language Server Protocol.
const [PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS] = [-32700, -32600, -32601, -32602];
const SERVER_NOT_INITIALIZED = -32002;

const INITIALIZE = { processId: null, rootUri: null, capabilities: {} };
const START = { line: 0, character: 0 };

async function expectAlive(server) {
  server.open("alive.e2", "print(1)");
  expect((await server.ask("hover", "alive.e2", { position: START })).contents.value).toContain("print(");
}

test.each([
  ["a body that is not JSON", frame("{nope"), null, PARSE_ERROR],
  ["an empty body", frame(""), null, PARSE_ERROR],
  ["a header without a length", 'Content-Type: x\r\n\r\n{"a":1}', null, PARSE_ERROR],
  ["a negative length", "Content-Length: -7\r\n\r\n{}", null, PARSE_ERROR],
  ["a length that is too short", 'Content-Length: 3\r\n\r\n{"id":1}', null, PARSE_ERROR],
  ["a length over the limit", "Content-Length: 99999999999\r\n\r\n{}", null, PARSE_ERROR],
  ["null", frame("null"), null, INVALID_REQUEST],
  ["a batch", frame("[]"), null, INVALID_REQUEST],
  ["a request without a method", frame('{"jsonrpc":"2.0","id":"a"}'), "a", INVALID_REQUEST],
  ["an id that is an object", frame('{"jsonrpc":"2.0","id":{},"method":"shutdown"}'), null, INVALID_REQUEST],
  ["an unknown method", frame('{"jsonrpc":"2.0","id":"a","method":"constructor"}'), "a", METHOD_NOT_FOUND],
  ["no parameters", frame('{"jsonrpc":"2.0","id":"a","method":"textDocument/hover"}'), "a", INVALID_PARAMS],
])("%s gets the protocol's error, and the next message is served", async (_, text, id, code) => {
  const server = await serverIn();
  server.write(text);
  await expectAlive(server);
  expect(await server.take(({ error }) => error)).toMatchObject({ id, error: { code } });
});

test("an invalid parameter is named in the response, or for a notification, in the client's log", async () => {
  const server = await serverIn();
  const textDocument = { uri: server.uriOf("a.e2") };
  const { error } = await server.response("textDocument/hover", { textDocument, position: { ...START, line: -1 } });
  expect(error).toMatchObject({ code: INVALID_PARAMS, message: expect.stringContaining("params.position.line") });
  server.notify("textDocument/didOpen", { textDocument });
  const { params } = await server.take(({ method }) => method === "window/logMessage");
  expect(params.message).toContain("params.textDocument.text");
});

test("a message may arrive one byte at a time", async () => {
  const server = await serverIn();
  for (const byte of Buffer.from(frame('{"jsonrpc":"2.0","id":"é😀","method":"shutdown"}')))
    server.write(Buffer.of(byte));
  expect(await server.take(({ id }) => id === "é😀")).toMatchObject({ result: null });
});

test("requests are served only between initialize and shutdown, and exit then gives the code 0", async () => {
  const server = startServer();
  const codeOf = async (method, params) => (await server.response(method, params)).error?.code;
  expect(await codeOf("shutdown")).toBe(SERVER_NOT_INITIALIZED);
  expect(await codeOf("initialize", {})).toBe(INVALID_PARAMS);
  expect(await codeOf("initialize", INITIALIZE)).toBeUndefined();
  expect(await codeOf("initialize", INITIALIZE)).toBe(INVALID_REQUEST);
  expect(await codeOf("shutdown")).toBeUndefined();
  expect(await codeOf("shutdown")).toBe(INVALID_REQUEST);
  server.notify("exit");
  expect(await server.exit).toBe(0);
});

test("if the input ends without a shutdown, the server finishes its work and gives the code 1", async () => {
  const server = await serverIn();
  server.open("a.e2", "A = ");
  const hover = server.ask("hover", "missing.e2", { position: START });
  server.end();
  expect(await server.exit).toBe(1);
  expect(await hover).toBeNull();
  expect(await server.errorsOf("a.e2")).toHaveLength(1);
});

test("random parameters never cause an internal error", async () => {
  const server = await serverIn({ "a.e2": "A = 1\nprint(A)" });
  server.open("a.e2");
  const position = fc.record({
    line: fc.integer({ min: -1, max: 4 }),
    character: fc.oneof(fc.nat(9), fc.maxSafeNat()),
  });
  const uri = fc.constantFrom(
    ...["a.e2", "b.e2", "", "a.ts"].map(server.uriOf),
    "file://host/a.e2",
    "file:///%",
    "x:",
    "",
  );
  const orJunk = (valid) => fc.oneof({ weight: 8, arbitrary: valid }, fc.jsonValue({ maxDepth: 1 }));
  const params = fc.record({
    textDocument: orJunk(fc.record({ uri })),
    position: orJunk(position),
    range: orJunk(fc.record({ start: position, end: position })),
    newName: orJunk(fc.string()),
    context: fc.jsonValue({ maxDepth: 1 }),
    options: orJunk(fc.record({ tabSize: fc.maxSafeNat() })),
  });
  const methods = "completion hover signatureHelp definition references documentHighlight prepareRename rename";
  const method = fc.constantFrom(...`${methods} documentSymbol semanticTokens/full rangeFormatting`.split(" "));
  await fc.assert(
    fc.asyncProperty(method, params, async (name, value) => {
      const { error } = await server.response(`textDocument/${name}`, value);
      expect([undefined, INVALID_PARAMS, -32803], error?.message).toContain(error?.code);
    }),
    { seed: 1, numRuns: runLength({ quick: 100, soak: 3000 }) },
  );
  server.notify("$/cancelRequest");
  await expectAlive(server);
});
