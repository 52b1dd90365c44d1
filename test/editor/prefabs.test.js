import { expect, test } from "vitest";
import { dependenciesOf } from "../../editor/project/dependencies";
import { chooseEntry } from "../../editor/transfer/import-layout";
import { projectOfSave } from "../../editor/transfer/saved-project";
import { createService } from "../../editor/worker/service";

const textOf = (scene) => JSON.stringify({ version: 1, ...scene });

const cart = (frame) =>
  textOf({
    bodies: { frame: { sphere: 5, mass: 1, ...frame } },
    parts: { key: { type: "keyboard", key: "k", on: "frame" } },
    chips: { pilot: { script: "pilot.ts", on: "frame" } },
  });

const FILES = {
  "cart.scene.json": textOf({ prefabs: { cart: "kit/cart.scene.json" }, instances: { inner: { of: "cart" } } }),
  "kit/cart.scene.json": cart(),
  "kit/pilot.ts": "",
  "track.scene.json": textOf({
    world: { gravity: 0, ground: false },
    prefabs: { cart: "cart.scene.json" },
    instances: { one: { of: "cart" }, two: { of: "cart", pos: [50, 0, 0] } },
  }),
};
const withCart = (frame) => ({ entry: "track.scene.json", files: { ...FILES, "kit/cart.scene.json": cart(frame) } });

const valueIn = (service, signal) =>
  service
    .readouts({ inspected: signal.split(".")[0], plotted: [], seconds: 1 })
    .readings.find(({ signals }) => signals[0] === signal).values[0];

test("editing a prefab's file changes every instance in the running world, and a seek undoes that", async () => {
  const service = createService();
  expect(await service.open(withCart())).toMatchObject({
    overview: { followedBody: "one/inner/frame" },
    loaded: { usesKeys: true },
  });
  for (const tick of [1, 2]) service.seek(tick);
  const masses = () => ["one", "two"].map((name) => valueIn(service, `${name}/inner/frame.mass`));
  const edited = { sphere: 6, mass: 7 };
  expect(await service.apply(withCart(edited))).toMatchObject({
    tick: 2,
    note: "The scene was changed without a restart.",
    loaded: { prefabs: { "kit/cart.scene.json": cart(edited) } },
  });
  expect(masses()).toEqual([7, 7]);
  expect(await service.apply(withCart({ mass: -1 }))).toMatchObject({ problems: [{ file: "kit/cart.scene.json" }] });

  const project = projectOfSave(await service.unpackSave(service.save(), "a.save"), "a");
  expect(project.files["kit/cart.scene.json"]).toBe(cart(edited));
  service.seek(1);
  expect(masses()).toEqual([1, 1]);
  expect(await service.open(project)).toMatchObject({ loaded: { prefabs: { "kit/cart.scene.json": cart(edited) } } });
  expect(masses()).toEqual([7, 7]);
});

test("a share link takes a scene's prefabs and their scripts, and an import opens the scene that is no prefab", () => {
  const { used, isComplete } = dependenciesOf("track.scene.json", { ...FILES, "other.ts": "" });
  expect([[...used], isComplete]).toEqual([["cart.scene.json", "kit/cart.scene.json", "kit/pilot.ts"], true]);
  expect(chooseEntry(FILES, "download")).toBe("track.scene.json");
});
