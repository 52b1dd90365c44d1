/** Calls about what a chip is connected to: its wires, and the things that E2's wirelinks name. */
import type { Device } from "../../../engine/device/device";
import { NO_BODY, type Port } from "../../../engine/math/ports";
import type { Chip } from "../../chip/chip";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { splitSignal } from "../../chip/signals";
import type { WirelinkInfo } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { quote } from "../../text/suggestions";
import { textAt } from "./crossing";
import { givePortValue, takePortValue } from "./ports";

interface Linked {
  readonly name: string;
  readonly ports: ReadonlyMap<string, Port>;
  readonly body: number;
  readonly owners: readonly string[];
}

const linkedChip = ({ name, settings }: Chip, { byName }: Chip["ports"]): Linked => ({
  name,
  ports: byName,
  body: settings.carrierId,
  owners: [settings.owner],
});

function linkedDevice({ name, ports, setup, a, b }: Device): Linked {
  const owners = [a, b].flatMap((body) => body?.settings.owner ?? []);
  const body = setup.kind === "part" ? (b ?? a) : (a ?? b);
  return { name, ports, body: body?.id ?? NO_BODY, owners: owners.length ? owners : [""] };
}

function linkedTo({ chip, code, world }: Run, name: string): Linked | undefined {
  if (name === "" || name === chip.name) return linkedChip(chip, code.ports);
  const [other, device] = [chip.host.chips.get(name), world.devices.named(name)];
  if (other) return linkedChip(other, other.ports);
  return device && !device.setup.creator ? linkedDevice(device) : undefined;
}

function firstPartOn(run: Run, id: number): string | undefined {
  run.require("find");
  const devices = run.world.body(id)?.devices ?? [];
  run.sandbox.charge(PRICE.link + devices.length * PRICE.perFilteredBody);
  return devices.find(({ setup }) => setup.kind === "part" && !setup.creator)?.name;
}

/** The thing that a call names, if it is there and has the chip's owner. The empty name is the chip's own. */
function linkedAt(run: Run, args: Arguments): Linked | undefined {
  const { chip } = run;
  const name = args.text(1) ?? firstPartOn(run, args.number(1));
  if (name === undefined) return undefined;
  run.sandbox.charge(PRICE.link);
  if (name !== "" && name !== chip.name) run.require("find");
  const linked = linkedTo(run, name);
  if (linked?.owners.every((owner) => owner === chip.settings.owner)) return linked;
  const why = linked ? "it has another owner" : "there is no such part, joint or chip";
  const warning = `The wirelink to ${quote(name.slice(0, 64))} carries nothing: ${why}.`;
  if (run.kind !== "trial" && chip.log.isNewWarning(warning)) run.log("warning", warning);
  return undefined;
}

function linkedPort(run: Run, args: Arguments, direction: Port["direction"]): Port | undefined {
  const port = linkedAt(run, args)?.ports.get(textAt(args, 2));
  return port?.direction === direction && port.type === textAt(args, 3) ? port : undefined;
}

export function describeLink(run: Run, args: Arguments): string | undefined {
  const linked = linkedAt(run, args);
  if (!linked) return undefined;
  const ports = args.number(2) ? [...linked.ports.values()] : [];
  run.sandbox.charge(ports.length * PRICE.port);
  const facts: WirelinkInfo = {
    name: linked.name,
    body: linked.body,
    ports: ports.map(({ name, type, direction }) => [name, type, direction]),
  };
  return JSON.stringify(facts);
}

export function readLink(run: Run, args: Arguments): string | number | undefined {
  const port = linkedPort(run, args, "output");
  return port && (givePortValue(run, port) ?? 1);
}

export function writeLink(run: Run, args: Arguments): void {
  // An input can fire a thruster or pull a winch.
  run.require("push");
  const port = linkedPort(run, args, "input");
  if (port) takePortValue(run, port, args, 4);
}

/** The body of what each of a port's wires leads to, and `NO_BODY` for a value from outside. */
export function listWires(run: Run, args: Arguments): string {
  const { chip, code, world } = run;
  const { wires } = chip.host;
  const port = code.ports.list[args.number(1)];
  if (!port) throw new HostCallError("There is no such port");
  const own = `${chip.name}.${port.name}`;
  const isOf = (signal: string, whole: string): boolean => signal === whole || signal.startsWith(`${whole}.`);
  const isInput = port.direction === "input";
  run.sandbox.charge(PRICE.link + (isInput ? chip.overrides : wires.sources).size * PRICE.perFilteredBody);
  const ends = isInput
    ? [wires.sources.get(own) ?? []].flat()
    : [...wires.sources].flatMap(([input, source]) => (isOf(source, own) ? input : []));
  if (isInput && ends.length === 0 && chip.wasGiven(port.name)) return JSON.stringify([NO_BODY]);
  run.sandbox.charge(ends.length * PRICE.link);
  const bodyOf = (name: string): number => linkedTo(run, name)?.body ?? world.bodyNamed(name)?.id ?? NO_BODY;
  return JSON.stringify(ends.map((signal) => bodyOf(splitSignal(signal)[0])));
}
