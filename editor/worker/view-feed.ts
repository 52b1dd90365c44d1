import { type Beam, ownerOf, viewDebugGeometry, viewDevices, watchBeams } from "../../runtime/inspect/index";
import { Pacer, type Triple } from "../../runtime/simulation/index";
import type { LiveRun } from "./live-run";
import { watchLoaded } from "./loaded";
import type { Frame, GhostPose, Loaded, Picture } from "./messages";
import { Looks } from "./shape-cache";

/** A scene too heavy for real time runs slowly, and still answers this often. */
const MAX_WORK_MS = 50;

/** Runs a flight in real time, and gives pictures of it. */
export class Feed {
  readonly #pacer: Pacer;
  readonly #looks = new Looks();
  readonly #beams: Beam[];
  readonly #takeLoaded: () => Loaded | undefined;
  /** Whether the world has changed since the last picture, other than by `advance`. */
  stale = true;
  #hadWorkings = false;

  constructor(private readonly flight: LiveRun) {
    this.#pacer = new Pacer(flight.sim.tickRate);
    this.#beams = watchBeams(flight.sim);
    this.#takeLoaded = watchLoaded(flight);
    flight.onStep = () => this.#beams.splice(0);
  }

  advance(seconds: number, withWorkings: boolean): Frame {
    const { flight } = this;
    const { sim, history } = flight;
    const deadline = performance.now() + MAX_WORK_MS;
    const due = this.#pacer.advance(seconds);
    for (let done = 1; done < due && performance.now() < deadline; done++) flight.step();
    const before = due > 0 || this.stale || withWorkings !== this.#hadWorkings ? this.#picture() : undefined;
    if (due > 0) flight.step();
    this.stale = false;
    this.#hadWorkings = withWorkings;
    return {
      clock: {
        tick: sim.ticks,
        tickRate: sim.tickRate,
        first: history.first,
        last: history.last,
        hasGhost: flight.ghost !== undefined,
        comparedFrom: flight.comparedFrom,
      },
      loaded: this.#takeLoaded(),
      world: before && {
        before,
        now: due > 0 ? this.#picture() : before,
        markers: sim.markers(),
        beams: this.#beams,
        workings: withWorkings ? viewDebugGeometry(sim) : undefined,
      },
      fraction: seconds > 0 ? this.#pacer.fraction : 1,
      looks: this.#looks.takeFresh(),
      log: flight.takeLog(),
    };
  }

  #picture(): Picture {
    const { sim } = this.flight;
    return { bodies: sim.bodies().map(this.#looks.poseOf), devices: viewDevices(sim), ghosts: this.#ghosts() };
  }

  #ghosts(): GhostPose[] {
    const { ghost, sim } = this.flight;
    return (ghost?.signals ?? []).flatMap((signal) => {
      if (!ghost || !signal.endsWith(".angles.pitch")) return [];
      const name = ownerOf(signal);
      const triple = (key: string, parts: string[]): Triple =>
        parts.map((part) => ghost.at(`${name}.${key}.${part}`, sim.ticks)) as Triple;
      const [pos, angles] = [triple("pos", ["x", "y", "z"]), triple("angles", ["pitch", "yaw", "roll"])];
      return Number.isNaN(pos[0] + angles[0]) ? [] : { name, pos, angles };
    });
  }
}
