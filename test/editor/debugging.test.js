import { expect, test } from "vitest";
import { createService } from "../../editor/worker/service";
import { SUMMER } from "../support/dap";

const SCENE = { ...JSON.parse(SUMMER["a.scene.json"]), parts: { button: { type: "keyboard", on: "base", key: "w" } } };
const SOURCE = { entry: "a.scene.json", files: { ...SUMMER, "a.scene.json": JSON.stringify(SCENE) } };

async function debug(breakpoints, text = SUMMER["a.ts"]) {
  const service = createService();
  const settings = { revision: 1, files: { "a.ts": { text, breakpoints } }, signalConditions: [], stopsOnFault: true };
  const session = {
    service,
    settings,
    log: [],
    /** Plays as the page does, until the debugger stops or `tick` is reached. Returns the stop's line. */
    async play(motion, tick = 20) {
      await (motion ? service.debugMove(motion) : service.debug(session.settings));
      for (;;) {
        const { debug: state, clock, log } = service.advance(motion ? 0 : 0.1, false);
        session.log.push(...log.map((entry) => entry.text));
        session.state = state ?? session.state;
        if (state?.stop && !state.isSearching) return state.stop.frames[0]?.line;
        if (!motion && clock.tick >= tick) return undefined;
      }
    },
    value: (expression) => service.evaluate(expression, 0).value,
  };
  await service.debug(settings);
  await service.open(SOURCE);
  return session;
}

test("the worker stops at a line of unsaved text where that line runs, and again after a restart", async () => {
  const edited = SUMMER["a.ts"].replace("onTick(", "print(1);\nprint(2);\nonTick(");
  const session = await debug(
    [{ line: 4 }, { line: 9, hitCondition: "3" }, { line: 11, logMessage: "n {state.n}" }],
    edited,
  );
  const { service, play, value } = session;
  expect([await play(), value("doubled")]).toEqual([7, "6"]);
  expect(session.state.breakpoints[0].problem).toContain("not running yet");
  expect(session.log).toEqual(["loaded", "n 1", "n 2"]);
  expect([await play("stepBack"), await play("stepInto"), value("x")]).toEqual([6, 2, "3"]);
  await service.open(SOURCE);
  expect([await play(), value("doubled")]).toEqual([7, "6"]);
  await service.apply({ ...SOURCE, files: { ...SOURCE.files, "a.ts": edited } });
  expect(await play()).toBe(4);
});

test("a key that is pressed at a stop keeps the stop, and takes effect after the tick", async () => {
  const { service, play, value } = await debug([{ line: 6, hitCondition: "2" }]);
  await play();
  service.press(["w"], [0, 0, 0]);
  expect([await play("stepOver"), value("button.Pressed")]).toEqual([7, expect.stringMatching(/^(0|false)$/)]);
  await play(undefined, 5);
  expect(value("button.Pressed")).toMatch(/^(1|true)$/);
});

test("a step that no run ends goes on in real time, and a condition is checked again when its signal appears", async () => {
  const session = await debug([]);
  const { service, play } = session;
  session.settings.signalConditions = ["one.Later > 0"];
  service.set("one.Limit", 2, "input");
  expect([await play(), session.state.signalConditions[0].verified]).toEqual([8, false]);
  await service.debugMove("stepOver");
  const { debug: state, clock } = service.advance(0, false);
  expect(state).toMatchObject({ isWaiting: true, isSearching: false, stop: undefined });
  expect(service.advance(0.1, false).clock.tick).toBe(clock.tick + 1);
  await service.apply({
    ...SOURCE,
    files: { ...SOURCE.files, "a.ts": 'const later = output("Later", 0);\nonTick(() => {\nlater.value++;\n});' },
  });
  await play();
  expect(session.state.signalConditions[0].verified).toBe(true);
});

test("a run that is debugged, profiled and left has the hash of an undisturbed run", async () => {
  const { service, play } = await debug([{ line: 7, hitCondition: "% 4" }]);
  for (const motion of [undefined, undefined, "stepOver", "reverseContinue", "stepBack"]) await play(motion);
  const { watches } = service.variables({ frame: 0, watches: ["state.n = 99", "nope"], expanded: {} });
  expect(watches[1]).toMatchObject({ isError: true, value: expect.stringContaining("nope") });
  expect(service.profile().chips[0].functions.map(({ name }) => name)).toContain("twice");
  await service.debug(undefined);
  const plain = createService();
  await plain.open(SOURCE);
  const hashes = [service, plain].map((each) => {
    for (let tick = 1; tick <= 15; tick++) each.seek(tick);
    return each.readouts({ plotted: [], seconds: 1, withHash: true }).hash;
  });
  expect(hashes[0]).toBe(hashes[1]);
});
