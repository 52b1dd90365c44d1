// These tests fail when the engine or the runtime gains something that the portable layer may have to keep. To mend one,
// give the new thing a place in runtime/saves/ or runtime/simulation/saved-world/, and use it in `worldOfEveryDevice`.
import { expect, test } from "vitest";
import { traitsSchema } from "../../engine/body/traits";
import { bodySchema } from "../../runtime/scene/schema/body";
import { JOINT_KEYS, PART_KEYS } from "../../runtime/scene/schema/device";
import { contentsSchema } from "../../runtime/scene/schema/scene";
import { internalsOf } from "../../runtime/simulation/internals";
import { deviceStates } from "../../runtime/simulation/saved-world/device-states";
import { savedTypes } from "../../runtime/simulation/saved-world/devices";
import { expectSameWorld, resumeSimulation, worldOfEveryDevice } from "../support/saves";

const sorted = (names) => [...new Set(names)].sort();
const words = (...lists) => sorted(lists.join(" ").split(" "));

test("every type of device, with every field of its state, survives a portable save", async () => {
  const sim = await worldOfEveryDevice();
  const typeNames = new Map(Array.from(savedTypes(), ([name, { type }]) => [type, name]));
  const fields = {};
  for (const { setup, state } of internalsOf(sim).live.world.devices) {
    const name = typeNames.get(setup.type);
    fields[name] = sorted([...(fields[name] ?? []), ...Object.keys(state)]);
  }
  const withinOneTick = { servo: ["impulse", "elapsed"], linearServo: ["impulse", "elapsed"] };
  const savedFields = Array.from(typeNames.values(), (name) => [
    name,
    sorted([...Object.keys(deviceStates()[name]?.shape ?? {}), ...(withinOneTick[name] ?? [])]),
  ]);
  expect(fields).toEqual(Object.fromEntries(savedFields));
  expectSameWorld(await resumeSimulation(sim.save()), sim);
});

test("each field of a snapshot is in the portable layer, or is known to start anew", async () => {
  const { live } = internalsOf(await worldOfEveryDevice());
  const snapshot = live.save();
  const { world, runtime } = snapshot;
  const keysIn = (...records) => sorted(records.flatMap(Object.keys));
  // In each row, the first list is saved. The second is derived from the first, or starts anew.
  expect({
    scene: keysIn(snapshot),
    world: keysIn(world),
    body: keysIn(...world.bodies),
    shape: keysIn(...world.bodies.map(({ settings }) => settings.shape)),
    assembly: keysIn(...world.assemblies),
    device: keysIn(...world.devices),
    deviceLive: keysIn(...world.devices.map(({ live }) => live)),
    runtime: keysIn(runtime),
    chip: keysIn(...runtime.chips),
    chipSettings: keysIn(...runtime.chips.map(({ settings }) => settings)),
    extensions: sorted(live.runtime.extensions.map(({ name }) => name)),
  }).toEqual({
    scene: words("world runtime chat", "warnings"),
    world: words("nextId tickCount bodies assemblies devices contacts damage wind", "jolt edits substeps"),
    body: words("id settings status", "offset"),
    shape: words("colliders inertia centreOfMass", "mass boundingRadius thickness immovable"),
    assembly: words("pendingImpulse", "joltBodyId members iterations history"),
    device: words("setup ends frames live ports", "constraints"),
    deviceLive: words("state broken", "errorTicks allowedDifficulty"),
    runtime: words("chips wires shared"),
    chip: words(
      "settings script inherited fault overrides log states events isPaused",
      "image usage due budgetHistory",
    ),
    chipSettings: words("name file language carrierId mount owner quota disabled"),
    extensions: words(
      "api world globalTables messages screens",
      "core bodyEvents gameEvents holograms markers cameras",
    ),
  });
});

test("each key of a scene's contents is known to have a place in the portable layer", () => {
  // A save takes a body's traits and a type's own settings from their schemas, so those need no list.
  const bodyKeys = Object.keys(bodySchema.shape).filter((key) => !(key in traitsSchema.shape));
  expect(
    [Object.keys(contentsSchema.shape), bodyKeys, Object.keys(JOINT_KEYS), Object.keys(PART_KEYS)].map(sorted),
  ).toEqual([
    words("bodies joints parts chips wires ragdolls prefabs instances"),
    words(
      "box sphere cylinder capsule hull mesh heightField shapes",
      "mass density material color sensor layers mask pos angles vel angVelVector inertia massCenter visuals",
    ),
    words("a b at to axis frameA frameB angle length speed collide broken inputs"),
    words("on at direction inputs"),
  ]);
});
