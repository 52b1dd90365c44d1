// install.soak.test.js compiles this file against the installed package. Each entry has a declaration file of its own, and
// this file shows that their types fit together. The expected errors show that none has decayed to `any`.
import { World } from "@dimforge/rapier3d-compat";
import * as main from "tickchip";
import { type Api, ChipRuntime, type ChipView, defineApi } from "tickchip/chips";
import { type ChipHost, type MountedEditor, mountEditor } from "tickchip/editor";
import { rapierPhysics } from "tickchip/rapier";

const chipsApi = defineApi({ events: { opened: { by: "string" } } });
const mainApi = main.defineApi({ events: { opened: { by: "string" } } });
export const apis: [main.Api, Api] = [chipsApi, mainApi];

const physics = rapierPhysics(new World({ x: 0, y: -9.81, z: 0 }), { up: "y" });
const chips = await ChipRuntime.create({ tickRate: 60, api: mainApi, physics });
const sim = await main.Simulation.create({ version: 1 }, { api: chipsApi });
chips.emit("door", "opened", { by: "blue" });
sim.emit("door", "opened", { by: "blue" });
// @ts-expect-error The field is a string.
chips.emit("door", "opened", { by: 1 });
// @ts-expect-error The API has no such event.
sim.emit("door", "closed", { by: "blue" });
// @ts-expect-error The first argument is a Rapier world.
rapierPhysics("world");

const editor: MountedEditor = mountEditor(document.body, { chips, chip: "door", api: chipsApi });
editor.update({ chips: sim, api: mainApi });
const remote: ChipHost = {
  inspect: async (chip): Promise<ChipView | undefined> => sim.inspect(chip),
  reload: async (chip, source) => chips.reload(chip, source),
};
editor.update({ chips: remote, api: mainApi.schema, onReload: (result) => result.ok || result.fault.line });
// @ts-expect-error There is no such theme.
editor.update({ theme: "blue" });
// @ts-expect-error The chip's name is required.
mountEditor(document.body, { chips });
