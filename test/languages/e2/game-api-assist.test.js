import { expect, test } from "vitest";
import { defineApi } from "../../../runtime/index";
import { e2Manual } from "../../../runtime/languages/e2/index";
import { ask } from "../../support/e2-service";

const query = () => {};

const { schema } = defineApi({
  functions: {
    Light: { params: { name: "string" }, returns: "TrafficLight?", fuel: 40, description: "Finds a light.", query },
    queue: { params: { at: "TrafficLight", lanes: ["number"] }, returns: [{ plate: "string" }], query },
  },
  events: { jammed: { light: "TrafficLight", isSevere: "boolean" } },
  eventDescriptions: { jammed: "When cars stop." },
  handles: {
    TrafficLight: {
      description: "A light at a crossing.",
      find: query,
      id: query,
      methods: { setGreen: { params: { on: "boolean" }, description: "Switches the light.", command: query } },
    },
  },
});

const at = (method, marked, api = schema) => ask(method, marked, { api });

const labels = (...where) => at("completions", ...where).map(({ label }) => label);

test.each([
  'light("a"):‸',
  "@persist L:trafficLight\nL:‸",
  "event jammed(L:trafficLight, S) { L:‸",
  "R = array()\nR[1, trafficLight]:‸",
  "function trafficLight first(N) { return light(1) }\nfirst(1):‸",
  "light(1, 2):‸",
])("%j completes the handle's methods", (text) => {
  expect(labels(text).sort()).toEqual(["id", "isValid", "setGreen", "toString"]);
});

test.each([
  ["‸", "light"],
  ["@persist L:‸", "trafficLight"],
  ["event ‸", "jammed(Light:trafficLight, IsSevere:number)"],
  ["array():‸", "pushTrafficLight"],
])("%j completes %s only in a game that has it", (text, label) => {
  expect(labels(text)).toContain(label);
  expect(labels(text, defineApi({}).schema)).not.toContain(label);
});

test.each([
  ['li‸ght("a")', "light(Name:string): trafficLight", "Finds a light. The result may be null. Costs an extra 40 fuel."],
  [
    'light("a"):set‸Green(1)',
    "trafficLight:setGreen(On:number)",
    "Switches the light. On is 1 or 0. Takes effect when the run ends.",
  ],
  [
    "event jam‸med(L, S) {}",
    "event jammed(Light:trafficLight, IsSevere:number)",
    "When cars stop. IsSevere is 1 or 0.",
  ],
  ["@persist L:traffic‸Light", "trafficLight", "A light at a crossing."],
  ['L = light("a")\n‸L:id()', "L:trafficLight", "A global."],
])("the hover of %j", (text, code, help) => {
  expect(at("hover", text)).toEqual([{ code, help }]);
});

test("signature help names the parameters, and describes lists and records", () => {
  expect(at("signatureHelp", 'queue(light("a"), ‸').signatures).toMatchObject([
    {
      label: "queue(At:trafficLight, Lanes:array): table",
      help: 'Lanes is `array(number, …)`. The result is `table(table("plate" = string), …)`.',
      activeParameter: 1,
    },
  ]);
});

test("diagnostics check a script against the API", () => {
  const found = at("diagnostics", 'L = light("a")\nL:setGreen(1)\nL:setGren(1)\nevent jamed() {}');
  expect(found.map(({ start: { line, column }, message }) => `${line}:${column} ${message}`)).toEqual([
    '3:3 This game does not have trafficLight:setGren(number). Did you mean "setGreen"?',
    '4:1 This game does not have event jamed. Did you mean "jammed"?',
  ]);
});

test("the manual lists the game's functions and events", () => {
  const signatures = e2Manual(schema).flatMap((entry) => entry.signatures);
  expect(signatures).toContain("trafficLight:setGreen(On:number)");
  expect(signatures).toContain("event jammed(Light:trafficLight, IsSevere:number)");
});
