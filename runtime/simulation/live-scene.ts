import { Body } from "../../engine/body/body";
import type { Device } from "../../engine/device/device";
import { fromPortText } from "../../engine/math/port-text";
import type { Port } from "../../engine/math/ports";
import type { WorldState } from "../../engine/world/snapshot";
import { World } from "../../engine/world/world";
import { Chip, type ChipHost, type ChipState } from "../chip/chip";
import { digest } from "../chip/digest";
import { DryRunner, type FunctionTable } from "../chip/host-functions";
import type { LogLine } from "../chip/log";
import { type ScriptSandbox, scriptSandbox } from "../chip/shared-sandbox";
import { Signals } from "../chip/signals";
import { Wires } from "../chip/wires";
import type { Fault } from "../sandbox/fault";
import type { CheckedScene } from "../scene/check";
import type { Scene } from "../scene/schema/scene";
import { InputError } from "../text/errors";
import { quote, suggest } from "../text/suggestions";
import { Chat, type ChatState } from "../world/chat";
import { Events } from "./events";

export interface LiveState {
  readonly world: WorldState;
  readonly chips: readonly ChipState[];
  readonly wires: ReadonlyMap<string, string>;
  readonly chat: ChatState;
  readonly warnings: readonly string[];
}

/** About what the objects for one body, device or touch take, and those for one port or log line. */
const BYTES = { thing: 500, entry: 100 };

export function bytesIn({ world, chips }: LiveState): number {
  const things = world.bodies.length + world.devices.length + world.contacts.pairs.length;
  const inChip = ({ image, code, log }: ChipState): number =>
    (image?.bytes.length ?? 0) +
    BYTES.thing +
    BYTES.entry * (code.ports.list.length + 2 * code.holograms.length + log.lines.length);
  return chips.reduce((sum, chip) => sum + inChip(chip), world.jolt.bytes.length + BYTES.thing * things);
}

const MAX_WARNINGS = 100;

const portState = ({ name, value }: Port): unknown => [
  name,
  typeof value === "object" ? [value.x, value.y, value.z] : typeof value === "string" ? fromPortText(value) : value,
];

/** A world and its chips. It takes only input that has been checked; `Simulation` is its public face. */
export class LiveScene implements ChipHost {
  /** In the order in which they run. */
  readonly chips = new Map<string, Chip>();
  readonly signals: Signals;
  readonly wires: Wires;
  readonly events: Events;
  readonly chat = new Chat();
  /** About the scene as a whole. Replaced, never changed. */
  warnings: readonly string[] = [];
  /** The version of the world that was last tidied after. */
  #prunedAt = 0;
  /** Made when first needed after a `tidy`. It may still list chips that have been removed. */
  #chipsByCarrier: Map<number, Chip[]> | undefined;

  private constructor(
    readonly world: World,
    readonly sandbox: ScriptSandbox,
    readonly functions: DryRunner,
    readonly rules: Scene["world"],
  ) {
    this.signals = new Signals(
      world,
      this.chips,
      this.chat,
      (input) => this.wires.sources.get(input),
      () => this.removeOrphans(),
    );
    this.events = new Events(world);
    this.wires = new Wires(this.signals, (owner, input) => this.chips.get(owner)?.noteRewired(input));
    world.onWarning = this.warn;
  }

  /** An empty world with the scene's settings. */
  static async create({ scene, settings }: CheckedScene, functions: FunctionTable): Promise<LiveScene> {
    const [world, sandbox] = await Promise.all([World.create(settings), scriptSandbox()]);
    return new LiveScene(world, sandbox, new DryRunner(functions), scene.world);
  }

  get tick(): number {
    return this.world.tickCount;
  }

  get seed(): number {
    return this.rules.seed;
  }

  has(name: string): boolean {
    return this.signals.has(name);
  }

  chipNamed(name: string): Chip {
    const chip = this.chips.get(name);
    if (!chip)
      throw new InputError(`There is no chip ${quote(String(name))}. ${suggest(String(name), this.chips.keys())}`);
    return chip;
  }

  /** Removes a chip, a joint, a part or a body, with all that is on it or that it has made; or the wire to an input. */
  remove(name: string): void {
    const { world } = this;
    const [chip, device, body] = [this.chips.get(name), world.devices.named(name), world.bodyNamed(name)];
    if (!chip && !device && !body) {
      if (!this.wires.sources.has(name)) throw new InputError(`Nothing is called ${quote(String(name))}.`);
      this.wires.cut(name);
      return;
    }
    // Only what goes is looked at, so that removing n things takes time in proportion to n.
    const gone: (Chip | Body | Device)[] = chip ? [chip] : [];
    world.onRemoved = (thing) => gone.push(thing);
    if (device) world.removeDevice(device);
    else if (body) world.removeBody(body);
    for (const thing of gone) {
      if (thing instanceof Chip && this.chips.has(thing.name)) this.#removeChip(thing);
      if (thing instanceof Body) gone.push(...this.#chipsOn(thing));
      this.wires.dropEnd(thing.name);
    }
    world.onRemoved = undefined;
  }

  /** After any change to what there is: removes the chips whose bodies have gone, and finds the wires' ports again. */
  removeOrphans(): void {
    this.#chipsByCarrier = undefined;
    while (this.#prunedAt !== this.world.version) {
      this.#prunedAt = this.world.version;
      for (const chip of this.chips.values()) if (chip.isStranded) this.#removeChip(chip);
    }
    this.wires.connect(this.warn);
  }

  /** The first part of a tick. */
  runChips(): void {
    const { world, wires } = this;
    world.reassemble();
    world.devices.beforeChips();
    for (const chip of this.chips.values()) {
      wires.carryTo(chip.name);
      chip.tick();
      if (this.#prunedAt !== world.version) this.removeOrphans();
    }
    this.chat.pass();
    for (const device of world.devices) wires.carryTo(device.name);
  }

  /** The rest of it. */
  stepWorld(): void {
    const { world } = this;
    world.step();
    this.events.addStep();
    for (const chip of this.chips.values()) chip.limitContacts();
    if (this.#prunedAt !== world.version) this.removeOrphans();
  }

  readonly warn = (text: string): void => {
    if (this.warnings.length >= MAX_WARNINGS || this.warnings.includes(text)) return;
    this.warnings = [...this.warnings, text];
    this.events.add("warning", { tick: this.tick, text });
  };

  onLog(chip: Chip, line: LogLine): void {
    this.events.add("log", { chip: chip.name, ...line });
  }

  onFault(chip: Chip, fault: Fault): void {
    this.events.add("fault", { chip: chip.name, tick: this.tick, fault });
  }

  /** Covers what can be observed. Images and fuel are left out, since they change with the script engine's version. */
  hash(): string {
    const bodies = Array.from(this.world.bodies(), (body) => {
      const { pos, rot, vel, angVel: spin } = body.motion();
      const motion = [pos, rot, vel, spin].flatMap(({ x, y, z }) => [x, y, z]);
      const { health, burnsUntil } = body.status;
      const harm = health === undefined && burnsUntil === undefined ? [] : [health, burnsUntil];
      return [body.name, body.settings.mass, body.awake, rot.w, motion, ...harm];
    });
    const chips = Array.from(this.chips.values(), ({ name, fault, ports }) => [
      name,
      fault !== undefined,
      ports.list.map(portState),
    ]);
    const devices = Array.from(this.world.devices, ({ name, broken, ports }) => [
      name,
      broken,
      Array.from(ports.values(), portState),
    ]);
    return digest([this.tick, bodies, chips, devices]);
  }

  save(): LiveState {
    const chips = Array.from(this.chips.values(), (chip) => chip.save());
    return {
      world: this.world.save(),
      chips,
      wires: this.wires.save(),
      chat: this.chat.state,
      warnings: this.warnings,
    };
  }

  load(state: LiveState): void {
    this.wires.replace(state.wires);
    this.warnings = state.warnings;
    this.chat.state = state.chat;
    this.world.load(state.world);
    this.events.lookAfresh();
    this.chips.clear();
    for (const saved of state.chips) this.chips.set(saved.settings.name, Chip.restore(this, saved));
    this.removeOrphans();
  }

  #chipsOn({ id }: Body): readonly Chip[] {
    if (!this.#chipsByCarrier) {
      this.#chipsByCarrier = new Map();
      for (const chip of this.chips.values()) {
        const { carrierId } = chip.settings;
        if (!this.#chipsByCarrier.get(carrierId)?.push(chip)) this.#chipsByCarrier.set(carrierId, [chip]);
      }
    }
    return this.#chipsByCarrier.get(id) ?? [];
  }

  #removeChip(chip: Chip): void {
    this.chips.delete(chip.name);
    chip.removeWhatItMade();
  }
}
