// install.soak.test.js compiles this file against the installed package.
// The expected error shows that its types have not decayed to `any`.
import { type Fault, Simulation } from "tickchip";

const sim = await Simulation.create(
  { version: 1 },
  { functions: { twice: { params: ["number"], fuel: 1, call: ([n]: [number]) => 2 * n } } },
);
export const height: number = sim.signal("base.pos.z") + 1;
export const faults: Fault[] = [];
sim.on("fault", ({ fault }) => faults.push(fault));
// @ts-expect-error A count of ticks is a number.
sim.step("66");
