import { afterEach, expect, test, vi } from "vitest";
import { createService } from "../../editor/worker/service";
import { Simulation } from "../../runtime/index";

const SCENE = {
  version: 1,
  bodies: { cart: { sphere: 5, mass: 1 }, rock: { sphere: 1, pos: [50, 0, 1] } },
  parts: { jet: { type: "thruster", on: "cart" } },
  chips: { pilot: { source: 'output("Out", 0);' } },
  wires: { "jet.A": "pilot.Out" },
  expect: [{ signal: "rock.mass", min: 0 }],
};

const sourceOf = (scene) => ({ entry: "a.scene.json", files: { "a.scene.json": JSON.stringify(scene) } });
const withBodies = (bodies) => ({ bodies: { ...SCENE.bodies, ...bodies } });

afterEach(() => vi.restoreAllMocks());

/** Saves a changed scene at tick 1, and counts the simulations that the save creates. */
async function save(changes) {
  const service = createService();
  await service.open(sourceOf(SCENE));
  service.seek(1);
  const before = service.recording();
  const create = vi.spyOn(Simulation, "create");
  const result = await service.apply(sourceOf({ ...SCENE, ...changes }));
  return { ...result, created: create.mock.calls.length, isUntouched: service.recording() === before };
}

test.each([
  ["a live key", withBodies({ cart: { sphere: 5, mass: 2 } })],
  ["a new body", withBodies({ ball: { sphere: 1, pos: [0, 50, 1] } })],
])("an edit that involves no signal is applied without a second simulation: %s", async (_, changes) => {
  expect(await save(changes)).toMatchObject({ created: 0, tick: 1, isUntouched: false });
});

test.each([
  [0, withBodies({ cart: { sphere: 5, material: "metl" } }), 'Did you mean "metal"?'],
  [0, withBodies({ cart: undefined }), 'There is no body "cart"'],
  [1, withBodies({ rock: undefined }), "expect[0].signal"],
  [1, { wires: { "jet.A": "pilot.Ot" } }, 'Did you mean "Out"?'],
])(
  "an error takes %i loads to find, and leaves the running simulation untouched (%#)",
  async (created, changes, cause) => {
    const problems = [{ line: 1, message: expect.stringContaining(cause) }];
    expect(await save(changes)).toMatchObject({ created, problems, isUntouched: true });
  },
);
