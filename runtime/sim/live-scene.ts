import { World, type WorldState } from "../../engine/world";
import type { Fault } from "../sandbox/fault";
import type { Document } from "../scene/document";
import { InputError } from "../scene/error";
import { quote, suggest } from "../scene/nearest";
import type { Scene } from "../scene/schema";
import { worldSettings } from "../scene/to-engine";
import { Chip, type ChipHost, type ChipState } from "./chip";
import { digest } from "./digest";
import { Events } from "./events";
import type { FunctionTable } from "./host-functions";
import type { LogLine } from "./log";
import { type ScriptSandbox, scriptSandbox } from "./script-sandbox";
import { Signals } from "./signals";

export interface LiveState {
  readonly tick: number;
  readonly world: WorldState;
  readonly chips: readonly ChipState[];
  readonly warnings: readonly string[];
}

const MAX_WARNINGS = 100;

/** A world and its chips. It takes only input that has been checked; `Simulation` is its public face. */
export class LiveScene implements ChipHost {
  tick = 0;
  /** In the order in which they run. */
  readonly chips = new Map<string, Chip>();
  readonly signals: Signals;
  readonly events = new Events();
  /** About the scene as a whole. Replaced, never changed. */
  warnings: readonly string[] = [];

  private constructor(
    readonly world: World,
    readonly sandbox: ScriptSandbox,
    readonly functions: FunctionTable,
    readonly rules: Scene["world"],
  ) {
    this.signals = new Signals(world, this.chips);
  }

  /** An empty world with the scene's settings. */
  static async create(scene: Scene, document: Document, functions: FunctionTable): Promise<LiveScene> {
    const settings = worldSettings(scene, document);
    const [world, sandbox] = await Promise.all([World.create(settings), scriptSandbox()]);
    return new LiveScene(world, sandbox, functions, scene.world);
  }

  get seed(): number {
    return this.rules.seed;
  }

  has(name: string): boolean {
    return this.chips.has(name) || this.world.bodyNamed(name) !== undefined;
  }

  chipNamed(name: string): Chip {
    const chip = this.chips.get(name);
    if (!chip)
      throw new InputError(`There is no chip ${quote(String(name))}. ${suggest(String(name), this.chips.keys())}`);
    return chip;
  }

  /** Removes a chip, or a body with the chips on it. */
  remove(name: string): void {
    const body = this.world.bodyNamed(name);
    if (!body) {
      if (!this.chips.delete(name)) throw new InputError(`Nothing is called ${quote(String(name))}.`);
      return;
    }
    for (const chip of this.chips.values()) if (chip.carrier === body) this.chips.delete(chip.name);
    this.world.removeBody(body);
  }

  step(): void {
    for (const chip of this.chips.values()) chip.tick();
    this.world.step();
    this.tick++;
    this.events.addCollisions(this.world, this.tick);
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
      const { pos, rot, vel, spin } = body.motion();
      const motion = [pos, rot, vel, spin].flatMap(({ x, y, z }) => [x, y, z]);
      return [body.name, body.settings.mass, body.assembly.rigid.awake, rot.w, motion];
    });
    const chips = Array.from(this.chips.values(), ({ name, fault, ports }) => [
      name,
      fault !== undefined,
      ports.list.map(({ name, value }) => [name, typeof value === "object" ? [value.x, value.y, value.z] : value]),
    ]);
    return digest([this.tick, bodies, chips]);
  }

  save(): LiveState {
    const chips = Array.from(this.chips.values(), (chip) => chip.save());
    return { tick: this.tick, world: this.world.save(), chips, warnings: this.warnings };
  }

  load(state: LiveState): void {
    this.tick = state.tick;
    this.warnings = state.warnings;
    this.world.load(state.world);
    this.chips.clear();
    for (const saved of state.chips) this.chips.set(saved.settings.name, Chip.restore(this, saved));
  }
}
