import {
  BreakpointEvent,
  ContinuedEvent,
  DebugSession,
  Event,
  ExitedEvent,
  InitializedEvent,
  Response,
  TerminatedEvent,
} from "@vscode/debugadapter";
import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Motion, Stop, StopReason } from "../../runtime/debug/index";
import { codeOf } from "../../runtime/inspect/index";
import { EXIT, isUserError, UsageError } from "../terminal/exit";
import { escapeControls, printError } from "../terminal/output";
import { type Arguments, type Command, isCommand, parseArguments } from "./arguments";
import { type BreakpointState, BreakpointTable } from "./breakpoint-table";
import { CAPABILITIES } from "./capabilities";
import { Debuggee } from "./debuggee";
import { Sources } from "./sources";

/** The protocol's reason for each kind of stop, and the words that the client shows. */
const REASONS: Record<StopReason, [reason: string, description: string]> = {
  breakpoint: ["breakpoint", "Paused on a breakpoint"],
  step: ["step", "Paused after a step"],
  fault: ["exception", "Paused on a fault"],
  signal: ["data breakpoint", "Paused on a signal condition"],
  pause: ["pause", "Paused"],
  start: ["entry", "Paused at the start of the history"],
  end: ["step", "Paused at the end of the run"],
};

/** The only thread of a scene that has no chips. No chip can have this name. */
const WORLD_THREAD = "(world)";

/** The requests whose failure the client should show in a notification. Others fail in place, as a watch does. */
const NOTIFYING = ["launch", "restart", "attach"];

type Handlers = { readonly [Name in Command]: (args: Arguments<Name>) => unknown };

/** Translates the Debug Adapter Protocol into calls of the debugger. Each chip is a thread. */
export class Adapter extends DebugSession {
  readonly #sources = new Sources();
  readonly #breakpoints = new BreakpointTable();
  /** A thread's id is its index here, plus 1. A frame's id is likewise its index in the stack, plus 1. */
  readonly #threads: string[] = [];
  #debuggee: Debuggee | undefined;
  #launch: Arguments<"launch"> | undefined;
  #isConfigured = false;
  #stopsOnFault = true;
  #signalConditions: string[] = [];
  /** Whether the unfinished motion is the step that `stopOnEntry` makes. */
  #isEntering = false;
  /** The thread that the user last moved or paused. A stop between ticks is reported for it. */
  #currentThread: string | undefined;
  #firstLine = 1;
  #firstColumn = 1;
  /** Requests are answered in order, so one that follows a launch finds the program loaded. */
  #queue: Promise<void> = Promise.resolve();
  /** The events that must follow the response to the current request. Undefined between requests. */
  #deferred: DebugProtocol.Event[] | undefined;

  readonly #handlers: Handlers = {
    initialize: ({ linesStartAt1, columnsStartAt1, pathFormat }) => {
      [this.#firstLine, this.#firstColumn] = [Number(linesStartAt1), Number(columnsStartAt1)];
      this.#sources.usesUris = pathFormat === "uri";
      this.sendEvent(new InitializedEvent());
      return CAPABILITIES;
    },
    launch: (args) => {
      if (this.#debuggee) throw new UsageError('A program is already running. Send "restart" to replace it.');
      return this.#start(args);
    },
    restart: async ({ arguments: args = this.#launch }) => {
      if (!args) throw new UsageError("No program has been launched.");
      this.#dispose();
      await this.#start(args).catch((error) => {
        this.#terminate();
        throw error;
      });
    },
    configurationDone: () => {
      if (!this.#isConfigured && this.#debuggee) this.#enter(this.#debuggee);
      this.#isConfigured = true;
    },
    terminate: () => this.#terminate(),
    disconnect: () => void this.emit("disconnect"),

    setBreakpoints: ({ source, breakpoints, lines = [] }) => {
      if (!source.path && !source.sourceReference)
        throw new UsageError('setBreakpoints: "source" needs a "path" or a "sourceReference"');
      const requests = breakpoints ?? lines.map((line) => ({ line }));
      this.#breakpoints.replace(
        source,
        requests.map((request) => ({ ...request, line: request.line + 1 - this.#firstLine })),
      );
      this.#installBreakpoints();
      return { breakpoints: this.#breakpoints.statesOf(source).map((state) => this.#toClient(state)) };
    },
    setExceptionBreakpoints: ({ filters, filterOptions }) => {
      const all = [...filters.map((filterId) => ({ filterId, condition: undefined })), ...filterOptions];
      const conditions = all.map(({ filterId, condition = "" }) =>
        filterId === "signal" ? condition.split(";").flatMap((each) => each.trim() || []) : [],
      );
      this.#stopsOnFault = all.some(({ filterId }) => filterId === "fault");
      this.#signalConditions = conditions.flat();
      const errors = this.#installFilters();
      const breakpoints = all.map(({ filterId }, i) => {
        const message =
          filterId === "fault"
            ? undefined
            : filterId !== "signal"
              ? `There is no filter "${filterId}".`
              : conditions[i].length === 0
                ? "Give this filter a condition, such as base.pos.z < 10."
                : conditions[i].map((each) => errors.get(each)).find(Boolean);
        return { verified: message === undefined, message };
      });
      return { breakpoints };
    },

    continue: ({ threadId }) => {
      this.#move("continue", threadId);
      return { allThreadsContinued: true };
    },
    next: ({ threadId }) => this.#move("stepOver", threadId),
    stepIn: ({ threadId }) => this.#move("stepInto", threadId),
    stepOut: ({ threadId }) => this.#move("stepOut", threadId),
    stepBack: ({ threadId, granularity }) =>
      this.#move(granularity === "instruction" ? "stepBackInto" : "stepBack", threadId),
    reverseContinue: ({ threadId }) => this.#move("reverseContinue", threadId),
    pause: ({ threadId = 0 }) => {
      this.#currentThread = this.#threads[threadId - 1];
      this.#reportStop({ ...this.#running.pause(), reason: "pause" });
    },

    threads: () => ({ threads: this.#threadNames.map((name) => ({ id: this.#threadId(name), name })) }),
    stackTrace: ({ threadId, startFrame, levels }) => {
      const frames = this.#framesOf(threadId);
      return {
        stackFrames: frames.slice(startFrame, levels ? startFrame + levels : undefined),
        totalFrames: frames.length,
      };
    },
    scopes: ({ frameId }) => {
      const scopes = this.#running.debug.scopes(this.#frameIndex(frameId)).map(({ name, reference }) => ({
        name,
        variablesReference: reference,
        expensive: false,
        presentationHint: name === "Locals" ? "locals" : undefined,
      }));
      return { scopes };
    },
    variables: ({ variablesReference, start, count }) => {
      const members = this.#running.debug.variables(variablesReference).slice(start, count ? start + count : undefined);
      return { variables: members.map(({ reference, ...member }) => ({ ...member, variablesReference: reference })) };
    },
    evaluate: ({ expression, frameId }) => {
      const result = this.#running.debug.evaluate(expression, frameId ? this.#frameIndex(frameId) : undefined);
      if ("error" in result) throw new UsageError(result.error);
      return { result: result.value, type: result.type, variablesReference: result.reference };
    },
    exceptionInfo: () => {
      const { fault } = this.#stop;
      if (!fault) throw new UsageError("The program is not paused on a fault.");
      const stackTrace = fault.stack.map(({ name, file, line }) => `at ${name} (${file}:${line})`).join("\n");
      return { exceptionId: fault.kind, description: fault.message, breakMode: "unhandled", details: { stackTrace } };
    },
    source: ({ source = {}, sourceReference }) => {
      const reference = source.sourceReference || sourceReference;
      const content = reference
        ? this.#sources.textOf(reference)
        : this.#running.debug.source(this.#sources.fileOf(source, this.#running.program) ?? "");
      if (content === undefined) throw new UsageError("No chip has loaded this source.");
      return { content };
    },
    loadedSources: () => {
      const chips = this.#debuggee ? codeOf(this.#debuggee.program.sim) : [];
      const files = new Set(chips.flatMap(({ script, sources }) => [script, ...Object.keys(sources)]));
      return { sources: Array.from(files, (file) => this.#sourceOf(file)) };
    },
  };

  override handleMessage(message: unknown): void {
    const { type, seq, command } = Object(message);
    if (type === "request" && Number.isInteger(seq) && typeof command === "string")
      this.#enqueue(() => this.#answer(message as DebugProtocol.Request));
    else if (type !== "response" && type !== "event")
      this.rejectMessage('A request needs a "seq", the "type" "request", and a "command".', message);
  }

  /** Answers a message that is not a request, with as much of its `seq` and `command` as can be read. */
  rejectMessage(reason: string, message?: unknown): void {
    const { seq, command } = Object(message);
    const request = { seq: Number.isInteger(seq) ? seq : 0, command: typeof command === "string" ? command : "" };
    this.#enqueue(() => this.#sendFailure(new Response({ ...request, type: "request" }), reason));
  }

  override sendEvent(event: DebugProtocol.Event): void {
    if (this.#deferred) this.#deferred.push(event);
    else super.sendEvent(event);
  }

  /** Answers the requests that have arrived, and then ends the program. */
  close(): Promise<void> {
    this.#enqueue(() => this.#dispose());
    return this.#queue;
  }

  #enqueue(work: () => unknown): void {
    this.#queue = this.#queue.then(async () => void (await work()));
  }

  async #answer(request: DebugProtocol.Request): Promise<void> {
    const { command } = request;
    const response: DebugProtocol.Response = new Response(request);
    const events: DebugProtocol.Event[] = [];
    this.#deferred = events;
    try {
      if (!isCommand(command)) throw new UsageError(`The request "${command}" is not supported.`);
      response.body = await this.#handlers[command](parseArguments(command, request.arguments) as never);
      this.sendResponse(response);
    } catch (error) {
      this.#sendFailure(response, this.#describe(error));
    }
    this.#deferred = undefined;
    for (const event of events) this.sendEvent(event);
  }

  /** The text is a variable of the format, because a client would expand any braces in the format itself. */
  #sendFailure(response: DebugProtocol.Response, text: string): void {
    const showUser = NOTIFYING.includes(response.command);
    const error = /[{}]/.test(text) ? { format: "{_text}", variables: { _text: text } } : { format: text };
    this.sendErrorResponse(response, { id: 1, ...error, showUser });
  }

  #describe(error: unknown): string {
    if (isUserError(error)) return error.message;
    printError(String((error as Error)?.stack ?? error));
    return `Internal error: ${(error as Error)?.message ?? error}`;
  }

  get #running(): Debuggee {
    if (!this.#debuggee) throw new UsageError("No program is running.");
    return this.#debuggee;
  }

  get #stop(): Stop {
    const { debug, isMoving } = this.#running;
    if (isMoving || !debug.stop) throw new UsageError("The program is not paused.");
    return debug.stop;
  }

  /** A program that fails to load leaves the previous one running. */
  async #start(args: Arguments<"launch">): Promise<void> {
    const debuggee: Debuggee = await Debuggee.start(args, {
      output: (category, text, place) => this.#output(category, text, place),
      stopped: (stop) => this.#reportStop(stop),
      ended: (exitCode) => {
        this.sendEvent(new ExitedEvent(exitCode));
        this.#terminate();
      },
      reloaded: () => {
        this.#reportBreakpoints();
        if (!debuggee.isMoving && this.#isConfigured) this.#reportStop(debuggee.pause());
      },
      sceneChanged: (path) => this.#enqueue(() => this.#debuggee === debuggee && this.#restartFor(path, args)),
      failed: (error) => {
        this.#output("stderr", this.#describe(error));
        this.sendEvent(new ExitedEvent(EXIT.failed));
        this.#terminate();
      },
    });
    const isRestart = this.#launch !== undefined;
    this.#dispose();
    [this.#debuggee, this.#launch] = [debuggee, args];
    this.#reportBreakpoints();
    for (const [condition, error] of this.#installFilters())
      this.#output("stderr", `The signal condition "${condition}" is not valid yet: ${error}`);
    if (isRestart) this.sendEvent(new ContinuedEvent(this.#threadId(this.#threadNames[0]), true));
    if (this.#isConfigured) this.#enter(debuggee);
  }

  async #restartFor(path: string, args: Arguments<"launch">): Promise<void> {
    try {
      await this.#start(args);
      this.#output("console", `${path} changed; started again`);
    } catch (error) {
      this.#output("stderr", this.#describe(error));
    }
  }

  #enter(debuggee: Debuggee): void {
    const { stopOnEntry, noDebug } = debuggee.launch;
    this.#isEntering = stopOnEntry === true && !noDebug;
    debuggee.move(this.#isEntering ? "stepInto" : "continue");
  }

  #terminate(): void {
    this.#dispose();
    this.sendEvent(new TerminatedEvent());
  }

  #dispose(): void {
    const debuggee = this.#debuggee;
    this.#debuggee = undefined;
    debuggee?.dispose();
  }

  #move(motion: Motion, threadId = 0): void {
    const name = this.#threads[threadId - 1];
    this.#currentThread = name;
    this.#isEntering = false;
    this.#running.move(motion, this.#running.chips.includes(name) ? name : undefined);
  }

  #installBreakpoints(): BreakpointState[] {
    if (!this.#debuggee || this.#debuggee.launch.noDebug) return [];
    const { debug, program } = this.#debuggee;
    return this.#breakpoints.install(debug, (source) => this.#sources.fileOf(source, program));
  }

  /** Checks the breakpoints against the scripts that are loaded now, and tells the client what has changed. */
  #reportBreakpoints(): void {
    for (const state of this.#installBreakpoints())
      this.sendEvent(new BreakpointEvent("changed", this.#toClient(state)));
  }

  /** Returns the error of each signal condition that has one. */
  #installFilters(): Map<string, string> {
    if (!this.#debuggee) return new Map();
    const { debug, launch } = this.#debuggee;
    debug.stopsOnFault = this.#stopsOnFault && !launch.noDebug;
    const conditions = launch.noDebug ? [] : [...(launch.stopWhen ?? []), ...this.#signalConditions];
    const invalid = debug.setSignalBreakpoints(conditions).filter(({ verified }) => !verified);
    return new Map(invalid.map(({ condition, message = "" }) => [condition, message]));
  }

  #toClient(state: BreakpointState): DebugProtocol.Breakpoint {
    return { ...state, line: this.#clientLine(state.line) };
  }

  #clientLine(line: number): number {
    return line - 1 + this.#firstLine;
  }

  get #threadNames(): string[] {
    const chips = this.#debuggee?.chips ?? [];
    // A chip that is added during a tick is not in the world yet, when the debugger stops in its first run.
    const names = [...new Set([...chips, this.#debuggee?.debug.stop?.chip ?? []].flat())];
    return names.length ? names : [WORLD_THREAD];
  }

  #threadId(name: string): number {
    return this.#threads.indexOf(name) + 1 || this.#threads.push(name);
  }

  #sourceOf(file: string): DebugProtocol.Source {
    const { debug, program } = this.#running;
    return this.#sources.sourceOf(file, debug.source(file), program);
  }

  /** A stop between ticks has one frame without a source, so that the client asks for its scope of signals. */
  #framesOf(threadId: number): DebugProtocol.StackFrame[] {
    const { chip, frames, tick } = this.#stop;
    if (!this.#threads[threadId - 1]) throw new UsageError(`There is no thread ${threadId}.`);
    if (chip !== undefined && chip !== this.#threads[threadId - 1]) return [];
    if (frames.length === 0) return [{ id: 1, name: `(before tick ${tick})`, line: 0, column: 0 }];
    const sources = new Map([...new Set(frames.map(({ file }) => file))].map((file) => [file, this.#sourceOf(file)]));
    return frames.map(({ name, file, line }, i) => ({
      id: i + 1,
      name,
      source: sources.get(file),
      line: this.#clientLine(line),
      column: this.#firstColumn,
    }));
  }

  #frameIndex(frameId: number): number {
    if (frameId < 1 || frameId > Math.max(1, this.#stop.frames.length))
      throw new UsageError(`There is no frame ${frameId}.`);
    return frameId - 1;
  }

  #reportStop(stop: Stop): void {
    const isEntry = this.#isEntering && (stop.reason === "step" || stop.reason === "end");
    const [reason, description] = isEntry ? ["entry", "Paused on entry"] : REASONS[stop.reason];
    const names = this.#threadNames;
    const thread = stop.chip ?? names.find((name) => name === this.#currentThread) ?? names[0];
    this.#isEntering = false;
    this.#reportBreakpoints();
    if (stop.reason === "breakpoint" && stop.description) this.#output("stderr", stop.description, stop.frames[0]);
    const body: DebugProtocol.StoppedEvent["body"] = {
      reason,
      description: `${description}, in tick ${stop.tick}`,
      text: stop.description,
      threadId: this.#threadId(thread),
      allThreadsStopped: true,
      hitBreakpointIds: this.#breakpoints.clientIdsOf(stop.breakpoints),
    };
    this.sendEvent(new Event("stopped", body));
  }

  #output(category: string, text: string, place?: { file: string; line: number }): void {
    const body: DebugProtocol.OutputEvent["body"] = {
      category,
      output: `${escapeControls(text)}\n`,
      ...(place && this.#debuggee && { source: this.#sourceOf(place.file), line: this.#clientLine(place.line) }),
    };
    this.sendEvent(new Event("output", body));
  }
}
