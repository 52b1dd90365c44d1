/** The memory cells that a wirelink addresses: those of a device, and those that an E2 chip answers for in its events. */
import type { Device } from "../../../engine/device/device";
import { defineCall } from "../../chip/call";
import type { Chip } from "../../chip/chip";
import type { StateSlice } from "../../chip/extension";
import { flag, number } from "../../chip/params";
import { MAX_QUEUED_EVENTS } from "../../chip/ports";
import { SCAN_FUEL } from "../../chip/quota";
import type { Run } from "../../chip/run";
import type { GameEvent } from "../../protocol/index";
import { quote } from "../../text/suggestions";
import type { WorldDraft } from "../draft/draft";
import { ownTarget } from "./wirelinks";

const CELL_FUEL = 100;

/** A chip keeps its answers for this many addresses, and forgets the oldest. */
const MAX_ANSWERS = 1024;

/** How an E2 chip serves its own cells. */
interface CellServer {
  readonly readCell: boolean;
  readonly writeCell: boolean;
  /** The last answer of `event readCell`, by address. One chip cannot run inside another, so a reader gets this. */
  readonly answers: ReadonlyMap<number, number>;
}

const CELL_SERVER: StateSlice<CellServer, { server: CellServer; answers?: Map<number, number> }> = {
  name: "cellServer",
  initial: { readCell: false, writeCell: false, answers: new Map() },
  begin: (_, server) => ({ server }),
  stateAfter: ({ server, answers }) => (answers ? { ...server, answers } : server),
};

interface CellAccess {
  readonly writes: Map<Device, Map<number, number>>;
  /** The number of events that the run has sent to each chip. */
  readonly sent: Map<Chip, number>;
}

const CELL_ACCESS: StateSlice<null, CellAccess> = {
  name: "cellAccess",
  initial: null,
  begin: (_run, _state, from) => ({
    writes: new Map(Array.from(from?.writes ?? [], ([device, values]) => [device, new Map(values)])),
    sent: new Map(),
  }),
  stateAfter: () => null,
  commit({ writes }) {
    for (const [device, values] of writes) device.type.memory?.write?.(device, values);
  },
};

/** The integer address, if the device has that cell. */
function cellOf(device: Device | undefined, address: number): number | undefined {
  const cell = Math.floor(address);
  return device?.type.memory && cell >= 0 && cell < device.type.memory.size(device) ? cell : undefined;
}

/** Returns whether the chip will receive the event. */
function sendEvent(
  run: Run,
  chip: Chip,
  execution: number,
  event: GameEvent & ["readCell" | "writeCell", ...number[]],
) {
  if (!chip.isActive || !chip.stateOf(CELL_SERVER)[event[0]] || !Number.isFinite(event[1])) return false;
  const { sent } = run.draftOf(CELL_ACCESS);
  const count = sent.get(chip) ?? 0;
  run.charge(chip.ports.arrivals.length);
  if (count + chip.ports.queuedEvents >= MAX_QUEUED_EVENTS) {
    run.warnOnce(`${quote(chip.name)} takes ${MAX_QUEUED_EVENTS} reads and writes of cells in a tick. The rest fail.`);
    return false;
  }
  sent.set(chip, count + 1);
  run.transfer({ execution, target: chip.name, event });
  return true;
}

export const MEMORY_CELL_CALLS = {
  hasCells: defineCall({
    fuel: CELL_FUEL,
    params: [ownTarget],
    returns: "number",
    handle: (_: WorldDraft, target) =>
      target?.device?.type.memory || target?.chip?.settings.language === "e2" ? 1 : 0,
  }),

  /** Takes the target, the execution's number and the address. Returns NaN if there is no value. */
  readCell: defineCall({
    fuel: CELL_FUEL,
    params: [ownTarget, number, number],
    returns: "number",
    handle({ run }: WorldDraft, target, execution, address) {
      const { chip, device } = target ?? {};
      if (chip && sendEvent(run, chip, execution, ["readCell", address]))
        return chip.stateOf(CELL_SERVER).answers.get(address) ?? 0;
      const cell = cellOf(device, address);
      if (!device?.type.memory || cell === undefined) return Number.NaN;
      return run.draftOf(CELL_ACCESS).writes.get(device)?.get(cell) ?? device.type.memory.read(device, cell);
    },
  }),

  /** Takes the target, the execution's number, the address and the value. Returns 1 if the target takes the value. */
  writeCell: defineCall({
    family: "push",
    fuel: CELL_FUEL,
    params: [ownTarget, number, number, number],
    returns: "number",
    handle({ run }: WorldDraft, target, execution, address, value) {
      if (!target || !Number.isFinite(value)) return 0;
      const { chip, device } = target;
      if (chip) return Number(sendEvent(run, chip, execution, ["writeCell", address, value]));
      const cell = cellOf(device, address);
      if (!device?.type.memory?.write || cell === undefined) return 0;
      const { writes } = run.draftOf(CELL_ACCESS);
      const values = writes.get(device) ?? new Map<number, number>();
      // A cell can be a command, so the device gets each cell in the order of its last write.
      values.delete(cell);
      writes.set(device, values.set(cell, value));
      return 1;
    },
  }),

  subscribeToCells: defineCall({
    family: "event",
    fuel: CELL_FUEL,
    params: [flag],
    handle({ run }: WorldDraft, isWrite) {
      const draft = run.draftOf(CELL_SERVER);
      draft.server = { ...draft.server, [isWrite ? "writeCell" : "readCell"]: true };
    },
  }),

  /** Takes an address and its value, which is NaN for an error. */
  answerCell: defineCall({
    fuel: CELL_FUEL,
    params: [number, number],
    handle({ run }: WorldDraft, address, value) {
      const draft = run.draftOf(CELL_SERVER);
      if (!draft.answers) run.charge(draft.server.answers.size * SCAN_FUEL);
      draft.answers ??= new Map(draft.server.answers);
      draft.answers.delete(address);
      draft.answers.set(address, value);
      if (draft.answers.size > MAX_ANSWERS) draft.answers.delete(draft.answers.keys().next().value as number);
    },
  }),
};
