/** The worker imports this module, and with it the debugger, only when the user starts to debug. */
import { type BreakpointRequest, Debugger, type Motion, type Stop, type Value } from "../../runtime/debug/index";
import { revisionOf } from "../../runtime/inspect/index";
import { normaliseText } from "../../runtime/text/index";
import { lineMap } from "../project/line-map";
import type { Files } from "../project/project";
import { changeDetector } from "../scheduling/change-detector";
import type {
  BreakpointStatus,
  DebugSettings,
  DebugState,
  FileBreakpoints,
  SourcedProfile,
  VariableNode,
  VariablesQuery,
  VariableTrees,
} from "./debug-messages";
import type { LiveRun } from "./live-run";

/** The ticks between two looks at the clock, in a step or a backward search. */
const SEARCH_TICKS = 8;

const FORWARD_STEPS: readonly Motion[] = ["stepOver", "stepInto", "stepOut"];

const NOT_RUNNING = "This line is not running yet. Ctrl+S reloads.";

/** A file's breakpoints as the debugger has them. */
interface Installed {
  readonly wanted: FileBreakpoints;
  readonly running: string | undefined;
  readonly statuses: readonly BreakpointStatus[];
}

/** Runs a `LiveRun` through the debugger, and translates between the editor's lines and those that are running. */
export class LiveDebugger {
  #settings: DebugSettings | undefined;
  readonly #installed = new Map<string, Installed>();
  #signalConditions: DebugState["signalConditions"] = [];
  /** A step or a backward search, which goes on whether or not the playback is paused. */
  #search: { readonly motion: Motion; hasStarted: boolean } | undefined;
  /** The unfinished forward motion that the playback advances in real time. */
  #playing: "continue" | "step" | undefined;
  readonly #hasNewRevision = changeDetector();
  #stopCount = 0;
  readonly #hasNewState = changeDetector();
  #statuses: readonly BreakpointStatus[] = [];

  private constructor(
    private readonly live: LiveRun,
    private readonly debug: Debugger,
  ) {}

  static async attach(live: LiveRun): Promise<LiveDebugger> {
    return new LiveDebugger(live, await Debugger.attach(live.sim, live.history));
  }

  get isStopped(): boolean {
    return this.debug.stop !== undefined;
  }

  get isSearching(): boolean {
    return this.#search !== undefined;
  }

  /** Whether the debugger is inside a tick, so that a command would make it lose its place. */
  get isInsideTick(): boolean {
    return this.isSearching || this.debug.stop?.chip !== undefined;
  }

  detach(): void {
    this.debug.detach();
  }

  /** Call this before each motion: a reload or a seek may have changed the lines that are running. */
  configure(settings: DebugSettings): void {
    const { debug } = this;
    const before = this.#settings;
    this.#settings = settings;
    debug.stopsOnFault = settings.stopsOnFault;
    if (this.#search?.hasStarted && settings === before) return;
    if (settings.signalConditions.join("\n") !== before?.signalConditions.join("\n") || this.#hasNewSignals())
      this.#signalConditions = debug.setSignalBreakpoints(settings.signalConditions);
    let hasChanged = false;
    for (const file of new Set([...this.#installed.keys(), ...Object.keys(settings.files)]))
      hasChanged =
        this.#install(file, Object.hasOwn(settings.files, file) ? settings.files[file] : undefined) || hasChanged;
    if (hasChanged) this.#statuses = [...this.#installed.values()].flatMap(({ statuses }) => statuses);
  }

  /** Simulates about one tick. Returns false if the debugger has stopped. */
  step(): boolean {
    const stop = this.#run(this.#playing ? undefined : "continue", 1);
    this.#playing = stop ? undefined : (this.#playing ?? "continue");
    return !stop;
  }

  startSearch(motion: Motion): void {
    this.#search = { motion, hasStarted: false };
    this.#playing = undefined;
  }

  /** `deadline` is a time of `performance.now()`. */
  search(deadline: number): void {
    while (this.#search && performance.now() < deadline) {
      const { motion, hasStarted } = this.#search;
      const stop = this.#run(hasStarted ? undefined : motion, SEARCH_TICKS);
      // The chip's next run may need an event, or may never come. So a forward step does not race through new ticks.
      if (!stop && FORWARD_STEPS.includes(motion)) this.#playing = "step";
      this.#search = stop || this.#playing ? undefined : { motion, hasStarted: true };
    }
  }

  /** Ends the unfinished motion, if there is one. */
  pause(): void {
    if (this.#playing || this.#search?.hasStarted) {
      this.debug.pause();
      this.#stopCount++;
    }
    this.#playing = this.#search = undefined;
  }

  /** Undefined if the state is the same as at the last call. */
  takeState(): DebugState | undefined {
    const { stop } = this.debug;
    const isWaiting = this.#playing === "step";
    const now = [stop, this.isSearching, isWaiting, this.#settings, this.#statuses, this.#signalConditions];
    if (!this.#hasNewState(now)) return undefined;
    return {
      revision: this.#settings?.revision ?? 0,
      stopCount: this.#stopCount,
      stop,
      sources: this.#sourcesOf(stop?.frames ?? []),
      isSearching: this.isSearching,
      isWaiting,
      breakpoints: this.#statuses,
      signalConditions: this.#signalConditions,
    };
  }

  /** The scopes and the watches, with the members of every node that is expanded. */
  variables({ frame, watches, expanded }: VariablesQuery): VariableTrees {
    const { debug } = this;
    const nodeOf = (parent: string, name: string, { value, type, reference }: Value, isOpen = false): VariableNode => {
      const key = `${parent}\n${name}`;
      const members = reference && (expanded[key] ?? isOpen) ? debug.variables(reference) : undefined;
      return {
        key,
        name,
        value,
        type,
        hasMembers: reference > 0,
        members: members?.map((each) => nodeOf(key, each.name, each)),
      };
    };
    return {
      scopes: (this.isStopped ? debug.scopes(frame) : []).map(({ name, reference }) =>
        nodeOf("scope", name, { value: "", type: "", reference }, name !== "Signals"),
      ),
      watches: watches.map((expression) => {
        const result = debug.evaluate(expression, frame);
        return "error" in result
          ? { ...nodeOf("watch", expression, { value: result.error, type: "", reference: 0 }), isError: true }
          : nodeOf("watch", expression, result);
      }),
    };
  }

  /** Undefined if the expression fails. */
  evaluate(expression: string, frame: number): VariableNode | undefined {
    const [node] = this.variables({
      frame,
      watches: [expression],
      expanded: { [`watch\n${expression}`]: true },
    }).watches;
    return node.isError ? undefined : node;
  }

  profile(): SourcedProfile {
    const profile = this.debug.profile();
    return { ...profile, sources: this.#sourcesOf(profile.chips.flatMap(({ lines }) => lines)) };
  }

  /** Whether a condition that lacked a signal may have it now. */
  #hasNewSignals(): boolean {
    return this.#signalConditions.some(({ verified }) => !verified) && this.#hasNewRevision(revisionOf(this.live.sim));
  }

  #sourcesOf(places: readonly { file: string }[]): Files {
    const files = new Set(places.map(({ file }) => file));
    return Object.fromEntries(Array.from(files, (file) => [file, this.debug.source(file) ?? ""]));
  }

  #run(motion: Motion | undefined, maxTicks: number): Stop | undefined {
    const { live } = this;
    const { stop, output } = this.debug.run({
      motion,
      maxTicks,
      endTick: live.isReadOnly ? live.sim.length : undefined,
    });
    for (const { tick, chip, text } of output) live.addToLog({ tick, chip, level: "info", text });
    if (stop) this.#stopCount++;
    return stop;
  }

  /** Returns whether anything has changed. */
  #install(file: string, wanted: FileBreakpoints | undefined): boolean {
    const [running, before] = [this.debug.source(file), this.#installed.get(file)];
    if (!wanted) {
      this.debug.setBreakpoints(file, []);
      return this.#installed.delete(file);
    }
    if (before?.wanted === wanted && before.running === running) return false;
    const text = normaliseText(wanted.text);
    const toRunning = lineMap(text, running ?? text);
    const requests = new Map<BreakpointRequest, BreakpointRequest>();
    for (const breakpoint of wanted.breakpoints) {
      const { line, fate } = toRunning(breakpoint.line);
      if (fate !== "removed") requests.set(breakpoint, { ...breakpoint, line });
    }
    const answers = this.debug.setBreakpoints(file, [...requests.values()]);
    const answerTo = new Map(Array.from(requests.keys(), (breakpoint, i) => [breakpoint, answers[i]]));
    const statuses = wanted.breakpoints.map((breakpoint): BreakpointStatus => {
      const [{ line }, answer] = [breakpoint, answerTo.get(breakpoint)];
      if (!answer?.verified) return { file, line, problem: answer?.message ?? NOT_RUNNING };
      return { file, line, movedTo: text === running && answer.line !== line ? answer.line : undefined };
    });
    this.#installed.set(file, { wanted, running, statuses });
    return true;
  }
}
