import type { Simulation } from "../runtime/index";
import { InputError, normaliseText, Pacer } from "../runtime/tooling";
import { Looks } from "./looks";
import type { Frame, LogEntry, Scripts, SimulationService } from "./messages";

/** A scene too heavy for real time runs slowly, and still answers this often. */
const MAX_WORK_MS = 50;
const MAX_LOG_PER_FRAME = 200;
const MAX_CHIPS_SHOWN = 8;
const BODY_SIGNALS = [
  "pos.x",
  "pos.y",
  "pos.z",
  "vel.x",
  "vel.y",
  "vel.z",
  "angles.pitch",
  "angles.yaw",
  "angles.roll",
];

/** One scene from its start until the next replaces it. */
export class Flight {
  readonly #pacer: Pacer;
  /** The scripts as each chip last loaded them. */
  readonly #loaded = new Map<string, Scripts>();
  readonly #looks = new Looks();
  #log: LogEntry[] = [];
  #shown: string[] = [];
  #drawn = false;

  constructor(
    readonly sim: Simulation,
    /** The simulation reads its files from here. */
    private readonly source: { scripts: Scripts },
    private readonly subject: string | undefined,
    /** The key of each keyboard part. */
    private readonly keyboards: [part: string, key: string][],
  ) {
    this.#pacer = new Pacer(sim.tickRate);
    const add = (tick: number, entry: Omit<LogEntry, "time">): void =>
      void this.#log.push({ time: tick / sim.tickRate, ...entry });
    sim.on("log", ({ tick, chip, level, text }) => add(tick, { chip, level, text }));
    sim.on("warning", ({ tick, text }) => add(tick, { level: "warning", text }));
    sim.on("fault", ({ tick, chip, fault }) => add(tick, { chip, level: "fault", text: fault.message, fault }));
    for (const chip of Object.keys(sim.report().chips)) this.#loaded.set(chip, source.scripts);
  }

  /** Chooses the signals to show, and gives the files in use. Both change with the code. */
  survey(): string[] {
    const { chips, signals } = this.sim.report();
    const first = Object.keys(chips).slice(0, MAX_CHIPS_SHOWN);
    this.#shown = [
      ...Object.keys(signals).filter((name) => first.includes(name.split(".")[0])),
      ...(this.subject ? BODY_SIGNALS.map((name) => `${this.subject}.${name}`) : []),
    ];
    return [...new Set(Object.values(chips).flatMap(({ files }) => files))].filter(
      (file) => file in this.source.scripts,
    );
  }

  reload(scripts: Scripts): ReturnType<SimulationService["reload"]> {
    this.source.scripts = scripts;
    const differs = (chip: string, file: string): boolean =>
      normaliseText(scripts[file] ?? "") !== normaliseText(this.#loaded.get(chip)?.[file] ?? "");
    const outcomes = Object.entries(this.sim.report().chips)
      .filter(([chip, { status, files }]) => status === "faulted" || files.some((file) => differs(chip, file)))
      .map(([chip]) => {
        const result = this.sim.reload(chip);
        if (!result.ok) return { chip, fault: result.fault };
        this.#loaded.set(chip, scripts);
        return { chip };
      });
    return { outcomes, files: this.survey() };
  }

  press(keys: string[]): void {
    for (const [part, key] of this.keyboards) {
      try {
        this.sim.set(`${part}.Pressed`, keys.includes(key));
      } catch (error) {
        // It is wired to something else, or has been removed.
        if (!(error instanceof InputError)) throw error;
      }
    }
  }

  advance(seconds: number): Frame {
    const { sim } = this;
    const deadline = performance.now() + MAX_WORK_MS;
    const due = this.#pacer.advance(seconds);
    for (let done = 1; done < due && performance.now() < deadline; done++) sim.step();
    const before = due > 0 || !this.#drawn ? sim.bodies().map(this.#looks.poseOf) : undefined;
    sim.step(Math.min(due, 1));
    this.#drawn = true;
    return {
      ticks: sim.ticks,
      time: sim.ticks / sim.tickRate,
      poses: before && { before, now: sim.bodies().map(this.#looks.poseOf) },
      looks: this.#looks.takeFresh(),
      markers: sim.markers(),
      fraction: this.#pacer.fraction,
      signals: this.#readShown(),
      log: this.#takeLog(),
    };
  }

  #readShown(): Frame["signals"] {
    try {
      return Object.fromEntries(this.#shown.map((name) => [name, this.sim.signal<number | string>(name)]));
    } catch {
      // One of them has been removed.
      const signals = this.sim.signals();
      this.#shown = this.#shown.filter((name) => name in signals);
      return this.#readShown();
    }
  }

  #takeLog(): LogEntry[] {
    const log = this.#log;
    this.#log = [];
    return log.filter((entry, i) => entry.fault || i >= log.length - MAX_LOG_PER_FRAME);
  }
}
