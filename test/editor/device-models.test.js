import { expect, test } from "vitest";
import { flameModelFor, mountModelFor, spanModelFor } from "../../editor/view/device-models";
import { JOINT_TYPES, PART_TYPES } from "../../engine/world/catalogue";

test("the view has a model for each of Wiremod's types, and a flame for its thrusters", () => {
  const types = Object.keys({ ...JOINT_TYPES, ...PART_TYPES }).filter((type) => type.startsWith("wire"));
  expect(types.filter((type) => !(mountModelFor(type) ?? spanModelFor(type)))).toEqual([]);
  expect(types.filter(flameModelFor)).toEqual(["wireThruster", "wireVectorThruster"]);
});
