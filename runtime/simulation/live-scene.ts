import { Body } from "../../engine/body/body";
import type { Device } from "../../engine/device/device";
import type { WorldState } from "../../engine/world/snapshot";
import { World } from "../../engine/world/world";
import { ApiExtension } from "../api/extension";
import { CORE_EXTENSION } from "../chip/calls/extension";
import { Chip } from "../chip/chip";
import { ChipRuntime, type ChipRuntimeState } from "../chip/chip-runtime";
import { withWarning } from "../chip/embedding/warnings";
import type { FunctionTable } from "../chip/host-functions";
import { type ScriptSandbox, scriptSandbox } from "../chip/shared-sandbox";
import { CAMERAS } from "../drawing/cameras";
import { HOLOGRAMS } from "../drawing/holograms";
import { MARKERS } from "../drawing/markers";
import type { CheckedScene } from "../scene/check";
import type { Scene } from "../scene/schema/scene";
import { GlobalTables } from "../sharing/global-tables";
import { MESSAGES } from "../sharing/messages";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";
import { bodyEvents } from "../world/events/body-events";
import { Chat, type ChatState } from "../world/events/chat";
import { gameEvents } from "../world/events/game-events";
import { WorldExtension } from "../world/extension";
import { GateNetwork } from "../world/gates/network";
import { screensExtension } from "../world/screens/extension";
import { SimulationEventQueue } from "./events";

export interface LiveState {
  readonly world: WorldState;
  readonly runtime: ChipRuntimeState;
  readonly chat: ChatState;
  readonly warnings: readonly string[];
}

/** A world, and a chip runtime that has the world as an extension. `Simulation` checks the input for this class. */
export class LiveScene {
  readonly runtime: ChipRuntime;
  readonly worldExtension: WorldExtension;
  readonly api: ApiExtension;
  readonly events: SimulationEventQueue;
  /** The warnings about the scene as a whole. The list is replaced and never modified. */
  warnings: readonly string[] = [];
  /** Whether the ticks that are running belong to a loop's measurement, and will be undone. */
  isMeasuring = false;
  readonly chat = new Chat();
  readonly #gameEvents: ReturnType<typeof gameEvents>;
  readonly #gates: GateNetwork;
  /** The world's version at the last `removeOrphans`. */
  #checkedVersion = 0;
  /** Built on first use after a `removeOrphans`. The map may still list chips that have been removed. */
  #chipsByCarrier: Map<number, Chip[]> | undefined;

  private constructor(
    readonly world: World,
    readonly rules: Scene["world"],
    sandbox: ScriptSandbox,
    functions: FunctionTable,
    budget: number | undefined,
  ) {
    const events = new SimulationEventQueue(world);
    const worldExtension = new WorldExtension(world, this.chat);
    this.events = events;
    this.api = new ApiExtension(functions.api.schema);
    this.worldExtension = worldExtension;
    this.#gameEvents = gameEvents(world, worldExtension, this.chat);
    this.runtime = new ChipRuntime({
      sandbox,
      functions,
      budget,
      clock: world,
      seed: rules.seed,
      extensions: [
        CORE_EXTENSION,
        worldExtension,
        this.#gameEvents,
        bodyEvents(world, worldExtension),
        this.api,
        MARKERS,
        HOLOGRAMS,
        CAMERAS,
        screensExtension(world, worldExtension),
        new GlobalTables(),
        MESSAGES,
      ],
      listener: {
        onLog: (chip, line) => events.add("log", { chip: chip.name, ...line }),
        onFault: (chip, fault) => events.add("fault", { chip: chip.name, tick: this.tick, fault }),
        onParamSet: () => this.removeOrphans(),
      },
    });
    this.#gates = new GateNetwork(world, this.runtime);
    world.onWarning = this.warn;
  }

  /** Creates an empty world with the scene's settings. */
  static async create(
    { scene, settings }: CheckedScene,
    functions: FunctionTable,
    budget?: number,
  ): Promise<LiveScene> {
    const [world, sandbox] = await Promise.all([World.create(settings), scriptSandbox()]);
    return new LiveScene(world, scene.world, sandbox, functions, budget);
  }

  /** The number of completed ticks. */
  get tick(): number {
    return this.world.tickCount;
  }

  receivesChat(chip: Chip): boolean {
    return chip.stateOf(this.#gameEvents).chat === true;
  }

  /**
   * Removes a chip, a joint, a part or a body, with everything that it carries or has spawned. Given an instance's name,
   * removes all that the instance holds. Given an input's name, removes that input's wire.
   */
  remove(name: string): void {
    const { signals, wires, chips } = this.runtime;
    if (name !== "world" && signals.has(name)) this.#removeEntity(name);
    else if (wires.sources.has(name)) wires.cut(name);
    else {
      const entities = [...chips.values(), ...this.world.devices, ...this.world.bodies()];
      const members = entities.filter((each) => each.name.startsWith(`${name}/`));
      if (members.length === 0) throw new InputError(`Nothing is called ${quote(String(name))}.`);
      for (const member of members) this.#removeEntity(member.name);
    }
  }

  /** Does nothing if the entity has already gone with another. */
  #removeEntity(name: string): void {
    const { world, runtime } = this;
    const [chip, device, body] = [runtime.chips.get(name), world.devices.named(name), world.bodyNamed(name)];
    // Only the removed things are visited, so that removing n things takes time in proportion to n.
    const removed: (Chip | Body | Device)[] = chip ? [chip] : [];
    world.onRemoved = (thing) => removed.push(thing);
    if (device) world.removeDevice(device);
    else if (body) world.removeBody(body);
    for (const thing of removed) {
      if (thing instanceof Chip && runtime.chips.has(thing.name)) runtime.removeChip(thing);
      if (thing instanceof Body) removed.push(...this.#chipsOn(thing));
      runtime.wires.dropEnd(thing.name);
    }
    world.onRemoved = undefined;
  }

  /** Removes the chips whose carriers no longer exist, and reconnects the wires. Call it after adding or removing anything. */
  removeOrphans(): void {
    const { world, runtime } = this;
    this.#chipsByCarrier = undefined;
    while (this.#checkedVersion !== world.version) {
      this.#checkedVersion = world.version;
      for (const chip of runtime.chips.values()) if (this.worldExtension.isOrphan(chip)) runtime.removeChip(chip);
    }
    runtime.wires.connect(this.warn);
  }

  /** The first half of a tick: updates the sensors, runs the chips and the gates, and copies wired values to the devices. */
  runChips(): void {
    const { world, runtime } = this;
    world.reassemble();
    world.devices.beforeChips();
    this.#gates.beforeChips();
    runtime.runChips(this.removeNewOrphans, this.#gates.beforeChip);
    this.#gates.afterChips();
    this.chat.clearPending();
    for (const device of world.devices) runtime.wires.copyTo(device.name);
  }

  /** The second half of a tick. */
  stepWorld(): void {
    this.worldExtension.collisionQuota.around(this.runtime.chips.values(), () => {
      this.world.step();
      this.events.addStepEvents();
    });
    this.removeNewOrphans();
  }

  readonly warn = (text: string): void => {
    const before = this.warnings;
    this.warnings = withWarning(before, text);
    if (this.warnings !== before) this.events.add("warning", { tick: this.tick, text });
  };

  save(): LiveState {
    return { runtime: this.runtime.save(), world: this.world.save(), chat: this.chat.state, warnings: this.warnings };
  }

  load(state: LiveState): void {
    this.warnings = state.warnings;
    this.chat.state = state.chat;
    this.world.load(state.world);
    this.events.resetObservations();
    this.runtime.load(state.runtime);
    this.removeOrphans();
  }

  /** As `removeOrphans`, but only if a body or a device has come or gone since the last call. */
  readonly removeNewOrphans = (): void => {
    if (this.#checkedVersion !== this.world.version) this.removeOrphans();
  };

  #chipsOn({ id }: Body): readonly Chip[] {
    if (!this.#chipsByCarrier) {
      this.#chipsByCarrier = new Map();
      for (const chip of this.runtime.chips.values()) {
        const { carrierId } = chip.settings;
        if (!this.#chipsByCarrier.get(carrierId)?.push(chip)) this.#chipsByCarrier.set(carrierId, [chip]);
      }
    }
    return this.#chipsByCarrier.get(id) ?? [];
  }
}
