import { Debugger, type Motion, type RunRequest, type Stop } from "../../runtime/debug/index";
import { History } from "../../runtime/history/index";
import type { Fault } from "../../runtime/index";
import { codeOf, staleChips } from "../../runtime/inspect/index";
import { Pacer, ticksIn } from "../../runtime/simulation/index";
import { isInlineScript, isScriptName } from "../../runtime/text/index";
import { FileWatcher } from "../files/file-watcher";
import { folderReader } from "../files/folder";
import { prefabPathsOf } from "../loading/prefab-files";
import { hasFailed, summarise } from "../reports/summary";
import { EXIT, type ExitCode } from "../terminal/exit";
import { describeFault } from "../terminal/output";
import type { Arguments } from "./arguments";
import { type OpenedProgram, openProgram } from "./open-program";

/** The longest time for which a motion keeps the adapter from reading requests. */
const SLICE_MS = 20;
/** The ticks between two looks at the clock. */
const SLICE_TICKS = 8;
const POLL_MS = 100;
/** The interval between slices, when the simulation runs in real time. */
const FRAME_MS = 15;

export interface DebuggeeListener {
  output(category: "stdout" | "stderr" | "console", text: string, place?: { file: string; line: number }): void;
  stopped(stop: Stop): void;
  /** `continue` has reached the end of the run. */
  ended(exitCode: ExitCode): void;
  /** A script has been hot-reloaded. */
  reloaded(): void;
  /** The scene or a prefab's file has changed, which needs a restart. */
  sceneChanged(path: string): void;
  failed(error: unknown): void;
}

const isBackward = (motion: Motion | undefined): boolean =>
  motion === "reverseContinue" || motion === "stepBack" || motion === "stepBackInto";

/** One launch of a program. Runs the debugger's motions in slices, and hot-reloads the scripts that are saved. */
export class Debuggee {
  /** The unfinished motion. */
  #motion: Motion | undefined;
  #cancelSlice = (): void => {};
  readonly #endTick: number | undefined;
  readonly #pacer: Pacer;
  readonly #watcher = new FileWatcher();
  readonly #pollTimer: NodeJS.Timeout | undefined;
  #lastSliceAt = 0;

  private constructor(
    readonly launch: Arguments<"launch">,
    readonly program: OpenedProgram,
    readonly debug: Debugger,
    private readonly history: History,
    private readonly listener: DebuggeeListener,
  ) {
    const { sim, isReplay, lastTick, readsDisk, paths } = program;
    const { seconds, ticks, watch } = launch;
    const length = seconds === undefined ? ticks : ticksIn(seconds, sim.tickRate);
    this.#endTick = length !== undefined ? sim.ticks + length : watch && !isReplay ? undefined : lastTick;
    this.#pacer = new Pacer(sim.tickRate);
    this.#forwardEvents();
    // A step of no ticks delivers the events that the scripts emitted while they loaded.
    sim.step(0);
    this.#watcher.add(paths);
    if (readsDisk) this.#pollTimer = setInterval(() => this.#guarded(() => this.#poll()), POLL_MS);
  }

  /** Throws `UsageError` or `SceneError`. */
  static async start(launch: Arguments<"launch">, listener: DebuggeeListener): Promise<Debuggee> {
    const program = await openProgram(launch);
    const history = new History(
      program.sim,
      program.files,
      { commands: [] },
      {
        beforeStep() {},
        afterStep(error) {
          if (error && !history.isRepeating) listener.output("stderr", error.message);
        },
        replayEnded() {},
        releases: () => [],
      },
    );
    return new Debuggee(launch, program, await Debugger.attach(program.sim, history), history, listener);
  }

  get isMoving(): boolean {
    return this.#motion !== undefined;
  }

  get chips(): string[] {
    return codeOf(this.program.sim).map(({ chip }) => chip);
  }

  /** Replaces any unfinished motion. The listener hears of the outcome after this call has returned. */
  move(motion: Motion, chip?: string): void {
    this.#motion = motion;
    this.#lastSliceAt = performance.now();
    this.#schedule({ motion, chip }, 0);
  }

  pause(): Stop {
    this.#cancelSlice();
    this.#motion = undefined;
    return this.debug.stop ?? this.debug.pause();
  }

  dispose(): void {
    this.#cancelSlice();
    clearInterval(this.#pollTimer);
    this.debug.detach();
    this.program.sim.dispose();
  }

  #forwardEvents(): void {
    const { sim, folder } = this.program;
    const output: DebuggeeListener["output"] = (...line) => {
      if (!this.history.isRepeating) this.listener.output(...line);
    };
    sim.on("log", ({ chip, level, text }) =>
      level === "warning" ? output("stderr", `${chip}: warning: ${text}`) : output("stdout", `${chip}: ${text}`),
    );
    sim.on("warning", ({ text }) => output("stderr", `warning: ${text}`));
    sim.on("fault", ({ chip, fault }) => output("stderr", `${chip} faulted at ${describeFault(fault, folder)}`, fault));
  }

  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.listener.failed(error);
    }
  }

  #schedule(start: Pick<RunRequest, "motion" | "chip">, delayMs: number): void {
    this.#cancelSlice();
    const slice = (): void => this.#guarded(() => this.#runSlice(start));
    if (delayMs > 0) {
      const timer = setTimeout(slice, delayMs);
      this.#cancelSlice = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(slice);
      this.#cancelSlice = () => clearImmediate(immediate);
    }
  }

  #runSlice(start: Pick<RunRequest, "motion" | "chip">): void {
    const { listener } = this;
    const now = performance.now();
    const isPaced = this.launch.watch === true && !isBackward(this.#motion);
    const least = start.motion === undefined ? 0 : start.motion === "continue" ? 1 : SLICE_TICKS;
    let due = isPaced ? Math.max(least, this.#pacer.advance((now - this.#lastSliceAt) / 1000)) : Infinity;
    this.#lastSliceAt = now;
    for (let request = start; due > 0; request = {}) {
      const maxTicks = Math.min(due, SLICE_TICKS);
      const { stop, output } = this.debug.run({ ...request, maxTicks, endTick: this.#endTick });
      for (const message of output) listener.output("console", message.text, message);
      if (stop) {
        this.#finish(stop);
        return;
      }
      due = performance.now() < now + SLICE_MS ? due - maxTicks : 0;
    }
    this.#schedule({}, isPaced ? FRAME_MS : 0);
  }

  /** A step that reaches the end only stops there, so that the user can still go back. */
  #finish(stop: Stop): void {
    const isEnd = stop.reason === "end" && this.#motion === "continue";
    this.#motion = undefined;
    if (isEnd) this.#end();
    else this.listener.stopped(stop);
  }

  #end(): void {
    const { sim, name, folder, isReplay } = this.program;
    const report = sim.report();
    this.listener.output("console", summarise(report, name, folder, { withLogs: false, physicsTime: sim.physicsTime }));
    this.listener.ended(hasFailed(report, isReplay) ? EXIT.failed : EXIT.ok);
  }

  #poll(): void {
    // A reload in the middle of a backward search would start a branch at an arbitrary tick.
    if (isBackward(this.#motion)) return;
    const { name, paths } = this.program;
    const changed = this.#watcher.poll(paths);
    if (changed.length === 0) return;
    const scenes = isScriptName(name) ? [] : [name, ...prefabPathsOf(name)];
    const scene = changed.find((path) => scenes.includes(path));
    if (scene === undefined) this.#reload();
    else this.listener.sceneChanged(scene);
    this.#watcher.add(paths);
  }

  /** A faulted chip is retried at any change, since the change may have added a missing import. */
  #reload(): void {
    const { sim, folder } = this.program;
    const read = folderReader(folder);
    const readable = (path: string): string | undefined => {
      try {
        return read(path);
      } catch (error) {
        this.listener.output("stderr", `${path} was not reloaded: ${(error as Error).message}`);
        return undefined;
      }
    };
    const stale = staleChips(sim, readable);
    let hasReloaded = false;
    for (const { chip, script, fault: halted } of codeOf(sim)) {
      const source = stale.includes(chip) || halted ? (readable(script) ?? this.#inlineSource(script)) : undefined;
      if (source === undefined) continue;
      const fault = this.history.execute({ do: "reload", chip, source, files: {} }, "edit");
      this.#reportReload(chip, fault);
      hasReloaded ||= !fault;
    }
    if (hasReloaded) this.listener.reloaded();
  }

  #inlineSource(script: string): string | undefined {
    return isInlineScript(script) ? this.debug.source(script) : undefined;
  }

  #reportReload(chip: string, fault: Fault | undefined): void {
    const { sim, folder } = this.program;
    if (fault) this.listener.output("stderr", `${chip} not reloaded: ${describeFault(fault, folder)}`, fault);
    else this.listener.output("console", `${chip} reloaded at tick ${sim.ticks}`);
  }
}
