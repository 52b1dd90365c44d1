/** Calls about a chip's connections: its wires, and the chips, parts and joints that E2's wirelinks name. */
import type { Device } from "../../../engine/device/device";
import { devicesOf } from "../../../engine/device/graph";
import { NO_BODY, type Port } from "../../../engine/math/ports";
import { defineCall } from "../../chip/call";
import { receivePortValue, sendPortValue } from "../../chip/calls/port-values";
import { ownPort, PORT_FUEL } from "../../chip/calls/ports";
import type { Chip } from "../../chip/chip";
import { type CallParam, number, refine, rest, text } from "../../chip/params";
import type { ChipPort, ChipPorts } from "../../chip/ports";
import { SCAN_FUEL } from "../../chip/quota";
import { splitSignal } from "../../chip/signals";
import type { WirelinkInfo, WirelinkPort } from "../../protocol/index";
import { quote } from "../../text/suggestions";
import type { WorldDraft } from "../draft/draft";

/** A chip, a part or a joint, as a wirelink sees it. */
export interface Target {
  readonly name: string;
  readonly ports: ReadonlyMap<string, Port>;
  readonly body: number;
  readonly owners: readonly string[];
  readonly chip?: Chip;
  readonly device?: Device;
}

const WIRELINK_FUEL = 100;

/** The most characters of long strings that wirelinks may put in the inputs of one part or joint. */
const MAX_TEXT_IN_DEVICE = 16_384;

const chipTarget = (chip: Chip, { byName }: ChipPorts): Target => ({
  name: chip.name,
  ports: byName,
  body: chip.settings.carrierId,
  owners: [chip.settings.owner],
  chip,
});

/** The body that a device counts as in E2: a part's own body or else its carrier, and a joint's first body. */
export const bodyIdOf = ({ setup, a, b }: Device): number =>
  (setup.kind === "part" ? (b ?? a) : (a ?? b))?.id ?? NO_BODY;

function deviceTarget(device: Device): Target {
  const { name, ports, a, b } = device;
  const owners = [a, b].flatMap((body) => body?.settings.owner ?? []);
  return { name, ports, body: bodyIdOf(device), owners: owners.length ? owners : [""], device };
}

/** The empty name is the chip's own. */
function targetNamed({ run: { chip, script }, world }: WorldDraft, name: string): Target | undefined {
  if (name === "" || name === chip.name) return chipTarget(chip, script.ports);
  const [other, device] = [chip.runtime.chips.get(name), world.devices.named(name)];
  if (other) return chipTarget(other, other.ports);
  return device && !device.setup.creator ? deviceTarget(device) : undefined;
}

/** Warns and returns undefined unless the target exists and has the chip's owner. */
function ownTargetNamed(name: string, draft: WorldDraft): Target | undefined {
  const { run } = draft;
  const { chip } = run;
  const isSelf = name === "" || name === chip.name;
  if (!isSelf) run.require("find");
  const fullName = isSelf ? name : draft.resolve(name, (each) => each && targetNamed(draft, each));
  const target = fullName === undefined ? undefined : targetNamed(draft, fullName);
  if (target?.owners.every((owner) => owner === chip.settings.owner)) return target;
  const cause = target ? "it has another owner" : "there is no such part, joint or chip";
  run.warnOnce(`The wirelink to ${quote(name.slice(0, 64))} carries nothing: ${cause}.`);
  return undefined;
}

export const ownTarget = refine(text, ownTargetNamed);

/** The port with this name or alias, if it has this direction. */
export function portNamed({ ports, device }: Target, direction: Port["direction"], name: string): Port | undefined {
  const port = ports.get(device?.type.aliases?.[direction]?.get(name) ?? name);
  return port?.direction === direction ? port : undefined;
}

/** A target's name, a port's name and the port's type. Gives undefined unless the target has such a port. */
const targetPort = (
  direction: Port["direction"],
): CallParam<{ target: Target; port: Port } | undefined, WorldDraft> => ({
  stub: ["string", "string", "string"],
  read(args, index, draft) {
    const target = ownTarget.read(args, index, draft);
    if (!target) return undefined;
    const port = portNamed(target, direction, text.read(args, index + 1, draft));
    if (!port) return undefined;
    return port.type === text.read(args, index + 2, draft) ? { target, port } : undefined;
  },
});

const chipPort: CallParam<ChipPort, WorldDraft> = {
  ...ownPort,
  read: (args, at, { run }) => ownPort.read(args, at, run),
};

function otherChipOn({ run }: WorldDraft, id: number): Chip | undefined {
  const { chips } = run.chip.runtime;
  run.charge(chips.size * SCAN_FUEL);
  return [...chips.values()].find((chip) => chip !== run.chip && chip.settings.carrierId === id);
}

/** The signals at the other ends of a port's wires. */
function wireEnds({ name, runtime }: Chip, port: Port): string[] {
  const { sources } = runtime.wires;
  const signal = `${name}.${port.name}`;
  if (port.direction === "input") return [sources.get(signal) ?? []].flat();
  return [...sources].flatMap(([input, source]) => (source === signal || source.startsWith(`${signal}.`) ? input : []));
}

export const WIRELINK_CALLS = {
  describeWirelink: defineCall({
    fuel: WIRELINK_FUEL,
    params: [ownTarget],
    returns: "json?",
    handle: (_: WorldDraft, target): WirelinkInfo | undefined => target && { name: target.name, body: target.body },
  }),

  listWirelinkPorts: defineCall({
    fuel: WIRELINK_FUEL,
    params: [ownTarget],
    returns: "json",
    handle({ run }: WorldDraft, target): WirelinkPort[] {
      const ports = [...(target?.ports.values() ?? [])];
      // The game lists an output that shares an input's name, but none of its older names.
      for (const [name, output] of target?.device?.type.aliases?.output ?? [])
        if (target?.ports.has(name)) ports.push({ ...(target.ports.get(output) as Port), name });
      run.charge(ports.length * PORT_FUEL);
      return ports.map(({ name, type, encodes, direction }) => [name, encodes ?? type, direction]);
    },
  }),

  /** Returns the name of the first part on a body, or else of the first other chip, if a wirelink can reach it. */
  findFirstPart: defineCall({
    family: "find",
    fuel: 2 * WIRELINK_FUEL,
    params: [number],
    returns: "string?",
    handle(draft: WorldDraft, id) {
      const body = draft.world.body(id);
      const devices = body ? devicesOf(body) : [];
      draft.run.charge(devices.length * SCAN_FUEL);
      const part =
        devices.find(({ setup }) => setup.kind === "part" && !setup.creator) ?? (body && otherChipOn(draft, id));
      // In an instance, a name without the "/" could stand for another part.
      const name = part && (draft.scope ? `/${part.name}` : part.name);
      return name && ownTargetNamed(name, draft) ? name : undefined;
    },
  }),

  /** As `readPort`, but returns "" if the value is in the shared slots, and undefined if there is no such output. */
  readWirelink: defineCall({
    fuel: WIRELINK_FUEL,
    params: [targetPort("output")],
    returns: "string?",
    handle: ({ run }: WorldDraft, found) => found && (sendPortValue(run, found.port) ?? ""),
  }),

  /**
   * This counts as a push, because an input can fire a thruster or pull a winch. Takes the number of the script's
   * execution before the value.
   */
  writeWirelink: defineCall({
    family: "push",
    fuel: WIRELINK_FUEL,
    params: [targetPort("input"), number, rest],
    handle({ run }: WorldDraft, found, execution, rest) {
      if (!found) return;
      const signal = `${found.target.name}.${found.port.name}`;
      const source = run.chip.runtime.wires.sources.get(signal);
      if (source) run.warnOnce(`A wirelink sets ${signal}, but the wire from ${source} overwrites it in every tick.`);
      const { target, port } = found;
      const value = receivePortValue(run, port, rest, target.ports, target.device && MAX_TEXT_IN_DEVICE);
      const fuel = run.chip.runtime.transfers.fuelForInput(target.name);
      if (value === undefined || fuel === 0) return;
      run.charge(fuel);
      run.transfer({ execution, port, value, target: target.name });
    },
  }),

  /** Returns the body at the other end of each of a port's wires. A value from outside counts as a wire to `NO_BODY`. */
  listWiredBodies: defineCall({
    fuel: WIRELINK_FUEL,
    params: [chipPort],
    returns: "json",
    handle(draft: WorldDraft, port) {
      const { run, world } = draft;
      const { chip } = run;
      const isInput = port.direction === "input";
      run.charge((isInput ? chip.overrides : chip.runtime.wires.sources).size * SCAN_FUEL);
      const ends = wireEnds(chip, port);
      if (isInput && ends.length === 0 && chip.hasOverride(port.name)) return [NO_BODY];
      run.charge(ends.length * WIRELINK_FUEL);
      return ends
        .map((signal) => splitSignal(signal)[0])
        .map((name) => targetNamed(draft, name)?.body ?? world.bodyNamed(name)?.id ?? NO_BODY);
    },
  }),
};
