import {
  type Beam,
  ownerOf,
  type ScreenState,
  screenStatesOf,
  viewDebugGeometry,
  viewDevices,
  watchBeams,
} from "../../runtime/inspect/index";
import { Pacer, type Triple } from "../../runtime/simulation/index";
import type { Driver } from "./driver";
import type { LazyDebugger } from "./lazy-debugger";
import type { LiveRun } from "./live-run";
import { watchLoaded } from "./loaded";
import type { GhostPose, LoadedContent, RenderState, ViewUpdate } from "./messages";
import { ScreenFeed } from "./screen-feed";
import { ShapeCache } from "./shape-cache";
import type { VisualMeshes } from "./visual-meshes";

/** The longest time spent stepping for one view update. A scene that needs more runs slower than real time. */
const MAX_WORK_MS = 50;

/** The world at one tick: the poses that the view interpolates, and the screens with their contents. */
interface Capture {
  readonly poses: RenderState;
  readonly screens: readonly ScreenState[];
}

/** Steps a `LiveRun` in real time, and makes the view updates that the page draws. */
export class ViewFeed {
  readonly #pacer: Pacer;
  readonly #shapes: ShapeCache;
  readonly #screens = new ScreenFeed();
  readonly #beams: Beam[];
  readonly #takeLoaded: () => LoadedContent | undefined;
  /** Whether anything other than `advance` has changed the world since the last view update. */
  stale = true;
  #hadDebugGeometry = false;

  constructor(
    private readonly live: LiveRun,
    private readonly lazyDebugger: LazyDebugger,
    private readonly driver: Driver,
    meshes: VisualMeshes,
  ) {
    this.#shapes = new ShapeCache(meshes, (text) => live.addToLog({ tick: live.sim.ticks, level: "warning", text }));
    this.#pacer = new Pacer(live.sim.tickRate);
    this.#beams = watchBeams(live.sim);
    this.#takeLoaded = watchLoaded(live);
    live.beforeStep = () => this.#beams.splice(0);
  }

  advance(seconds: number, withDebugGeometry: boolean): ViewUpdate {
    const { live } = this;
    const { sim, history } = live;
    const deadline = performance.now() + MAX_WORK_MS;
    const { attached } = this.lazyDebugger;
    const due = this.#ticksDue(seconds, deadline);
    let isRunning = due > 0;
    for (let done = 1; isRunning && done < due && performance.now() < deadline; done++) isRunning = this.#step();
    let before = due > 0 || this.stale || withDebugGeometry !== this.#hadDebugGeometry ? this.#capture() : undefined;
    isRunning &&= this.#step();
    if (attached?.isStopped && before && due > 0) before = this.#capture();
    const now = isRunning ? this.#capture() : before;
    this.stale = false;
    this.#hadDebugGeometry = withDebugGeometry;
    return {
      clock: {
        tick: sim.ticks,
        tickRate: sim.tickRate,
        first: history.firstTick,
        last: history.lastTick,
        hasGhost: history.ghostTrace !== undefined,
        comparedFrom: history.comparedFrom,
      },
      loaded: this.#takeLoaded(),
      world: now && {
        before: (before ?? now).poses,
        now: now.poses,
        markers: sim.markers(),
        screens: this.#screens.updatesFor(now.screens),
        beams: this.#beams,
        debugGeometry: withDebugGeometry ? viewDebugGeometry(sim) : undefined,
      },
      fraction: seconds > 0 && live.ticksLeft > 0 ? this.#pacer.fraction : 1,
      ...this.#shapes.takeNew(),
      log: live.takeLog(),
      debug: this.lazyDebugger.attached?.takeState(),
    };
  }

  /** Also carries out the debugger's step or backward search, during which no tick is due. */
  #ticksDue(seconds: number, deadline: number): number {
    const { attached, isLoading } = this.lazyDebugger;
    if (attached?.isSearching) {
      attached.search(deadline);
      this.stale = true;
      return 0;
    }
    if (seconds === 0) attached?.pause();
    const least = seconds > 0 && attached?.isStopped ? 1 : 0;
    return isLoading ? 0 : Math.min(Math.max(least, this.#pacer.advance(seconds)), this.live.ticksLeft);
  }

  /** Returns false if the debugger has stopped. */
  #step(): boolean {
    const { attached } = this.lazyDebugger;
    if (!attached?.isInsideTick) this.driver.applyInputs();
    if (!attached) this.live.history.step();
    else if (!attached.step()) return false;
    this.lazyDebugger.applyHeldInputs();
    return true;
  }

  #capture(): Capture {
    const { sim, projectFiles } = this.live;
    this.#shapes.useFiles(projectFiles);
    const screens = screenStatesOf(sim);
    const poses = {
      bodies: sim.bodies().map(this.#shapes.poseOf),
      devices: viewDevices(sim),
      ghosts: this.#ghosts(),
      screens: screens.map(({ name, pos, quat, targets }) => ({ name, pos, quat, targets })),
      driverView: this.driver.view(),
    };
    return { poses, screens };
  }

  #ghosts(): GhostPose[] {
    const { sim, history } = this.live;
    const ghost = history.ghostTrace;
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
