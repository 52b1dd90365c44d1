import type { BodyState } from "../../engine/body/body";
import type { World } from "../../engine/world/world";
import type { Program } from "../languages/program";
import { type Event, Slot } from "../protocol/index";
import { type Fault, HostCallError } from "../sandbox/fault";
import type { Arguments, Image, RunContext } from "../sandbox/sandbox";
import type { ApiFamily } from "../scene/schema/chip";
import { fillBodyWindow, REMOVED } from "../world/calls/bodies";
import { answer } from "../world/calls/dispatch";
import type { Watch } from "../world/calls/events";
import type { Holograms } from "../world/calls/holograms";
import type { Marker } from "../world/calls/markers";
import type { Following } from "../world/calls/news";
import { EditCharges } from "../world/edit-charges";
import { Changes } from "../world/transaction";
import type { Chip } from "./chip";
import { type LogLine, logLine, MAX_LINES_PER_RUN } from "./log";
import type { ChipPorts } from "./ports";
import { outOfFuel } from "./quota";
import type { ScriptSandbox } from "./shared-sandbox";

/** One version of a chip's script, as the host knows it. */
export interface Code {
  readonly program: Program;
  readonly ports: ChipPorts;
  /** A bit for each `Topic` that it listens to for its whole contraption. */
  topics: number;
  /** The bodies whose changes it listens to, by id. Replaced, never changed. */
  watched: ReadonlyMap<number, Watch>;
  /** Replaced, never changed, so that snapshots can share it. */
  markers: ReadonlyMap<string, Marker>;
  /** Likewise. Only E2 has these two. */
  holograms: Holograms;
  following: Following | undefined;
}

/** A load runs the top level. A trial is a tick whose result is thrown away. */
export type RunKind = "load" | "tick" | "trial";

/** Finding a warning's line costs fuel, so a run looks for no more than these. */
const MAX_WARNINGS_PER_RUN = 8;

/** One stay of a chip in the sandbox: what it may use, and what it has asked for. */
export class Run implements RunContext {
  readonly world: World;
  readonly sandbox: ScriptSandbox;
  readonly modules: Program;
  readonly memory: number;
  readonly now: number;
  readonly lines: LogLine[] = [];
  events: readonly Event[] = [];
  eventsTold = 0;
  #markers: Map<string, Marker> | undefined;
  #holograms: Holograms[number][] | undefined;
  #editCharges: EditCharges | undefined;
  #warnings = 0;

  constructor(
    readonly chip: Chip,
    readonly code: Code,
    readonly kind: RunKind,
    readonly fuel: number,
    readonly changes = new Changes(chip.host.world),
  ) {
    const { world, sandbox, tick } = chip.host;
    this.world = world;
    this.sandbox = sandbox;
    this.modules = code.program;
    this.memory = chip.settings.quota.memory;
    this.now = Math.floor((1000 * tick) / world.tickRate);
  }

  /** Loads `image`, and does `work` in it. If there is no fault, the sandbox is left holding the result. */
  perform(image: Image, work: (sandbox: ScriptSandbox) => void): Fault | undefined {
    const { sandbox, world, chip } = this;
    const { shared } = sandbox;
    sandbox.enter(image, this);
    shared[Slot.Tick] = chip.host.tick;
    shared[Slot.NextRun] = chip.host.tick + (this.kind === "load" ? 0 : 1);
    shared[Slot.HasEvents] = this.events.length;
    shared[Slot.TickRate] = world.tickRate;
    shared[Slot.Gravity] = world.settings.gravity;
    fillBodyWindow(this, chip.settings.carrierId);
    const fault = sandbox.catchFault(() => work(sandbox));
    if (fault?.kind === "fuel")
      return {
        ...fault,
        message: outOfFuel(chip.settings.quota, this.fuel, this.kind === "load", chip.settings.language),
      };
    if (fault?.kind === "memory")
      return { ...fault, message: `${fault.message}: the chip may hold ${this.memory} bytes` };
    return fault;
  }

  call(args: Arguments): number | string | undefined {
    return answer(this, args);
  }

  require(family: ApiFamily): void {
    if (this.chip.settings.disabled.has(family))
      throw new HostCallError(`The "${family}" functions are switched off for this chip`);
  }

  /** The run's own copy of its markers, made when it first draws. */
  get markers(): Map<string, Marker> {
    this.#markers ??= new Map(this.code.markers);
    return this.#markers;
  }

  /** Likewise. */
  get holograms(): Holograms[number][] {
    this.#holograms ??= [...this.code.holograms];
    return this.#holograms;
  }

  get editCharges(): EditCharges {
    this.#editCharges ??= new EditCharges(this.world);
    return this.#editCharges;
  }

  commit(): void {
    if (this.#holograms) this.code.holograms = this.#holograms;
    if (this.#markers) this.code.markers = this.#markers;
    this.changes.commit();
  }

  body(id: number): BodyState {
    const body = this.changes.view(id);
    if (!body) throw new HostCallError(REMOVED);
    return body;
  }

  log(level: LogLine["level"], text: string): void {
    const { tick } = this.chip.host;
    if (this.lines.length < MAX_LINES_PER_RUN) this.lines.push(logLine(tick, level, text));
    else if (this.lines.length === MAX_LINES_PER_RUN) {
      this.lines.push(logLine(tick, "warning", `A run may write ${MAX_LINES_PER_RUN} lines; the rest were dropped.`));
    }
  }

  /** Tells of a mistake once for each line of the script that makes it. */
  warn(text: string): void {
    if (this.kind === "trial" || this.#warnings++ >= MAX_WARNINGS_PER_RUN) return;
    const { file, line } = this.sandbox.callerLocation();
    const warning = `${file}:${line}: ${text}`;
    if (this.chip.log.isNewWarning(warning)) this.log("warning", warning);
  }
}
