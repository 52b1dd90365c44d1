import { expect, test } from "vitest";
import { ScreenStore } from "../../editor/workbench/screen-store";
import { createService } from "../../editor/worker/service";
import { e2Chip, sceneWith, VIEWER } from "../screens/scene";

/** The box moves to the cursor at each use of the screen. */
const SOURCE = `if (first()) { S:egpBox(1, vec2(), vec2(9, 9)) }
event tick() { if (S["User", entity]) { S:egpPos(1, S:egpCursor(owner())) } }`;

async function openEditor() {
  const service = createService();
  const scene = {
    version: 1,
    ...sceneWith({ chip: e2Chip(SOURCE) }, { parts: { ann: { ...VIEWER, at: [-500, 0, 0] } } }),
  };
  await service.open({ entry: "a.scene.json", files: { "a.scene.json": JSON.stringify(scene) } });
  const store = new ScreenStore();
  const advance = (frames, seconds = 0.016) => {
    let update;
    for (let i = 0; i < frames; i++) {
      update = service.advance(seconds, false);
      store.update(update);
    }
    return update;
  };
  const position = () => store.all.value[0].objects.flatMap(({ x, y }) => [x, y]);
  const click = (x, y) => {
    for (const isPressed of [true, false]) service.pointAtScreen({ screen: "panel", x, y, isPressed });
  };
  return { service, advance, position, click };
}

test("a click between two ticks reaches the chip, and the recording has its inputs", async () => {
  const { service, advance, position, click } = await openEditor();
  click(100, 200);
  advance(5);
  service.pointAtScreen(undefined);
  advance(2);
  expect(position()).toEqual([100, 200]);
  expect(JSON.parse(service.recording()).inputs.map(({ signal, value }) => `${signal}=${value}`)).toEqual([
    "panel.CursorX=100",
    "panel.CursorY=200",
    "ann.Use=true",
    "ann.Use=false",
    "panel.CursorX=-1",
    "panel.CursorY=-1",
  ]);
});

test("objects are sent only when they change, and follow a rewind that the mouse does not cut short", async () => {
  const { service, advance, position, click } = await openEditor();
  advance(5);
  click(100, 200);
  const { clock, world } = advance(9);
  expect(world.screens[0]).not.toHaveProperty("objects");
  service.seek(1);
  advance(1, 0);
  expect(position()).toEqual([0, 0]);
  service.pointAtScreen({ screen: "panel", x: 1, y: 1, isPressed: false });
  expect(advance(2).clock.last).toBe(clock.last);
});
