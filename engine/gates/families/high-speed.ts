/** The gates that read and write another part's cells. */
import type { Device } from "../../device/device";
import { ownerOfPart } from "../../device/graph";
import { type ActionContext, action, type Family, KEEP_OUTPUTS } from "../action/action";
import { flag, number, wirelinkInput } from "../action/ports";

const ADDRESSING = [...flag("Clk"), wirelinkInput, ...number("Address")] as const;

/** Looks in the gate's own instance first, and then outwards. A name that starts with "/" is a full name. */
function deviceSeenBy({ world, device }: ActionContext, name: string): Device | undefined {
  if (name.startsWith("/")) return world.devices.named(name.slice(1));
  const scope = device.name.split("/");
  while (scope.pop() !== undefined) {
    const found = world.devices.named([...scope, name].join("/"));
    if (found) return found;
  }
  return undefined;
}

/** The part, if it has the gate's owner and a cell at the address. */
function partWithCell(gate: ActionContext, name: string, address: number): Device | undefined {
  const part = deviceSeenBy(gate, name);
  const size = part?.type.memory?.size(part);
  if (!part || !size) {
    if (name) gate.warn("its input Memory names no part that has cells");
    return undefined;
  }
  if (ownerOfPart(part) === ownerOfPart(gate.device)) return address >= 0 && address < size ? part : undefined;
  gate.warn(`the part "${name}" has another owner`);
  return undefined;
}

export const HIGH_SPEED: Family = {
  highspeed_read: action(
    "While `Clk` is on, reads a cell whenever an input changes. Otherwise the output is held.",
    ADDRESSING,
    number("Out"),
    ([clock, name, address], gate) => {
      if (!clock) return KEEP_OUTPUTS;
      const part = partWithCell(gate, name, address);
      return part?.type.memory?.read(part, Math.floor(address));
    },
  ),
  highspeed_write: action(
    "While `Clk` is on, writes `Data` to a cell whenever an input changes. The output is 1 if there is such a cell.",
    [...ADDRESSING, ...number("Data")],
    flag("Out"),
    ([clock, name, address, data], gate) => {
      const part = clock ? partWithCell(gate, name, address) : undefined;
      part?.type.memory?.write?.(part, new Map([[Math.floor(address), data]]));
      return part?.type.memory?.write !== undefined;
    },
  ),
};
