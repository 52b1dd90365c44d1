import ts from "typescript";
import { expect, test } from "vitest";
import { SCRIPT_COMPILER_OPTIONS } from "../../runtime/languages/typescript/index";
import { defineApi, scriptTypes } from "../../runtime/standalone/index";
import { shopGame } from "../support/shop-api";

const libraries = new Map();

/** Type-checks a script, and the declarations themselves. A line after `@ts-expect-error` must have an error. */
function errorsIn(declarations, script) {
  const texts = { "game.d.ts": declarations, "chip.ts": `${script}\nexport {};` };
  const options = { ...SCRIPT_COMPILER_OPTIONS, types: [], skipLibCheck: false };
  const host = ts.createCompilerHost(options);
  const read = host.getSourceFile;
  host.getSourceFile = (name, version) => {
    if (name in texts) return ts.createSourceFile(name, texts[name], version);
    if (!libraries.has(name)) libraries.set(name, read(name, version));
    return libraries.get(name);
  };
  const program = ts.createProgram(Object.keys(texts), options, host);
  return Object.keys(texts)
    .map((name) => program.getSourceFile(name))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
}

test("the declarations type a game's functions, handles and events", () => {
  const script = `
    const total: number = stock().reduce((sum, { item }) => sum + price(item), 0);
    onEvent("knocked", ({ door, at }) => door.turn(at.length() + door.angle()));
    door("north")?.turn(total);
    // @ts-expect-error
    door("north").turn(1);
    // @ts-expect-error
    earn("much");
    // @ts-expect-error
    onEvent("opend", () => {});
    // @ts-expect-error
    onEvent("opened", ({ door }) => door);`;
  expect(errorsIn(scriptTypes(shopGame().api), script)).toEqual([]);
});

test("a game's names win over the script API's, which keeps working", () => {
  const handle = (methods) => ({ find() {}, id() {}, methods });
  const api = defineApi({
    functions: {
      spawn: { params: { class: "string", near: ["Player?"] }, returns: "Player", query() {} },
      aim: { params: { at: "vector", with: "Vec" }, command() {} },
    },
    handles: { Player: handle({ new: { returns: "number", description: "*/ Odd.", query() {} } }), Vec: handle({}) },
  });
  const functions = { gravity: { returns: "vector", fuel: 1, call() {} } };
  const script = `
    const knight = spawn("knight", [null]);
    print(knight.new() + gravity().z, player()?.eyePos().add(vec(1, 2, 3)));
    // @ts-expect-error
    spawn({ sphere: 1 });
    // @ts-expect-error
    knight.eyePos();
    // @ts-expect-error
    aim(vec(), knight);`;
  expect(errorsIn(scriptTypes(api, functions), script)).toEqual([]);
});

test("the help has each description and price, and is the same for a schema that has crossed a network", () => {
  const api = defineApi({
    functions: { fire: { description: "Fires the gun.", fuel: 70, command() {} } },
    events: { hit: {} },
    eventDescriptions: { hit: "A shell has struck." },
  });
  expect(scriptTypes(api)).toMatch(/Fires the gun\..*70 fuel\. \*\/\ndeclare function fire\(\): void;/);
  expect(scriptTypes(api)).toMatch(/A shell has struck\. \*\/\s+hit: \{\};/);
  expect(scriptTypes(JSON.parse(JSON.stringify(api.schema)))).toBe(scriptTypes(api));
});
