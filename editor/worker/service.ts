import { type Command, type CommandKind, isDisturbance, isRejection } from "../../runtime/history/index";
import { SceneError } from "../../runtime/index";
import { metersOf, wireTargetsOf } from "../../runtime/inspect/index";
import { mainSignals } from "../../runtime/lab/index";
import { annotatedSceneJsonSchema } from "../../runtime/scene/index";
import { unpackSave } from "../../runtime/simulation/index";
import { isRecordingName, type Problem } from "../../runtime/text/index";
import { Driver } from "./driver";
import { keyBindingsOf, keyChanges } from "./keyboard";
import { LazyDebugger } from "./lazy-debugger";
import { applyEdits, changedModel, checkEdit, hasSameScene } from "./live-edits";
import { LiveRun, READ_ONLY_REASON } from "./live-run";
import { compile, loadedContentOf } from "./loaded";
import {
  type ApplyResult,
  REWIND_SECONDS,
  type ReloadOutcome,
  type SceneOverview,
  type SimulationService,
  type SourceSet,
} from "./messages";
import { PHYSGUN_JOINT } from "./physgun";
import { csvOf, readoutsOf } from "./readouts";
import { saveOf } from "./save";
import { ScreenPointer } from "./screen-pointer";
import { layouts, trialLoad } from "./trial-load";
import { evaluateTuning, prepareTuning } from "./tuning";
import { ViewFeed } from "./view-feed";
import { VisualMeshes } from "./visual-meshes";

function overviewOf(live: LiveRun): SceneOverview {
  const [{ world }, { chips }] = [live.scene.scene, live.scene.contents];
  const moving = new Set(live.sim.bodies().flatMap(({ name, frozen }) => (frozen ? [] : name)));
  const { player } = keyBindingsOf(live.scene);
  const followedBody = [player, ...chips.map(({ entry }) => entry.on), ...moving].find(
    (name) => name && moving.has(name),
  );
  return {
    hasGround: world.ground !== false,
    water: world.water,
    followedBody,
    mainSignals: mainSignals(live.sim),
  };
}

/**
 * The tick that the user has scrubbed to; or else the start of an unfinished comparison; or else `REWIND_SECONDS` ago.
 */
function rewindTick({ sim, history }: LiveRun): number {
  if (sim.ticks < history.lastTick) return sim.ticks;
  return Math.max(
    history.firstTick,
    history.comparedFrom ?? Math.round(history.lastTick - REWIND_SECONDS * sim.tickRate),
  );
}

/**
 * Whether this source edits the running simulation. A recording can continue with any entry; the page chooses which.
 */
const continues = (live: LiveRun, { entry }: SourceSet): boolean =>
  !live.isReadOnly && (live.entry === entry || isRecordingName(live.entry));

/** The simulation worker's service, which steps one `LiveRun` at a time. */
export function createService(): SimulationService {
  let live: LiveRun | undefined;
  let suspended: LiveRun | undefined;
  let feed: ViewFeed | undefined;
  let pointer: ScreenPointer | undefined;
  let driver: Driver | undefined;
  let keys: string[] = [];
  const lazyDebugger = new LazyDebugger();
  const meshes = new VisualMeshes();

  /** Makes the next view update carry the world, even if no tick is simulated. */
  function invalidateView(): void {
    if (feed) feed.stale = true;
  }

  function resultOf(
    current: LiveRun,
    rest: { overview?: SceneOverview; note?: string; reloads?: ReloadOutcome[] },
  ): ApplyResult {
    invalidateView();
    return { reloads: [], ...rest, loaded: loadedContentOf(current), tick: current.sim.ticks };
  }

  function disposeSuspended(): void {
    suspended?.sim.dispose();
    suspended = undefined;
  }

  function activate(next: LiveRun, note?: string): ApplyResult {
    lazyDebugger.follow(next);
    pointer = new ScreenPointer(next, (signal, value) => tryExecute({ do: "set", signal, value }));
    driver = new Driver(next, tryExecute);
    [live, feed, keys] = [next, new ViewFeed(next, lazyDebugger, driver, meshes), []];
    return resultOf(next, { overview: overviewOf(next), note });
  }

  function replaceWith(next: LiveRun, note?: string): ApplyResult {
    const previous = live;
    const result = activate(next, note);
    previous?.sim.dispose();
    disposeSuspended();
    return result;
  }

  async function catchingSceneErrors<T>(work: () => Promise<T>): Promise<T | { problems: readonly Problem[] }> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof SceneError) return { problems: error.problems };
      throw error;
    }
  }

  /** Returns the reason if the simulation rejects the command. */
  function tryExecute(command: Command, kind: CommandKind = "disturbance"): string | undefined {
    if (live?.isReadOnly) return READ_ONLY_REASON;
    try {
      live?.history.execute(command, kind);
      invalidateView();
      return undefined;
    } catch (error) {
      if (isRejection(error)) return error.message;
      throw error;
    }
  }

  const open = (source: SourceSet): Promise<ApplyResult> =>
    catchingSceneErrors(async () => replaceWith(await LiveRun.create(source)));

  return {
    open,

    suspend: (source) =>
      catchingSceneErrors(async () => {
        const fresh = await LiveRun.create(source);
        disposeSuspended();
        suspended = live;
        return activate(fresh);
      }),

    resume() {
      const kept = suspended;
      suspended = undefined;
      return kept && replaceWith(kept);
    },

    apply: (source) =>
      catchingSceneErrors(async () => {
        if (!live || !continues(live, source)) return open(source);
        const isSame = hasSameScene(live, source) && !changedModel(live, source);
        if (!isSame && live.history.lastTick === 0 && !live.history.ghostTrace) return open(source);
        // Every error in the scene is found before the running simulation is changed.
        const fresh = !isSame && checkEdit(live, source).mustLoad ? await LiveRun.create(source) : undefined;
        if (live.entry !== source.entry) live.history.stopReplay();
        live.entry = source.entry;
        const result = applyEdits(live, source, { reloadFaulted: true });
        if ("restartFor" in result)
          return replaceWith(fresh ?? (await LiveRun.create(source)), `Restarted, because ${result.restartFor}.`);
        fresh?.sim.dispose();
        return resultOf(live, result);
      }),

    compare: (source) =>
      catchingSceneErrors(async () => {
        if (!live || !continues(live, source)) return open(source);
        const fresh = await LiveRun.create(source, live.history.commands.all().filter(isDisturbance));
        live.entry = source.entry;
        const tick = rewindTick(live);
        const ghost = live.history.asGhost();
        // A comparison from tick 0 uses the fresh simulation. If a script fails to load there, it is reloaded instead,
        // so that the chip keeps its old code.
        if (tick > 0 || metersOf(fresh.sim).some(({ faulted }) => faulted)) {
          live.history.seek(tick);
          live.history.compareWith(ghost);
          const result = applyEdits(live, source, { reloadFaulted: false });
          if (!("restartFor" in result)) {
            fresh.sim.dispose();
            return resultOf(live, result);
          }
        }
        fresh.history.compareWith(ghost);
        return replaceWith(fresh);
      }),

    compile,

    advance(seconds, withDebugGeometry) {
      if (seconds > 0 && !lazyDebugger.attached?.isInsideTick) pointer?.apply();
      const update = feed?.advance(seconds, withDebugGeometry);
      if (update?.clock.last) disposeSuspended();
      return update;
    },

    seek(tick) {
      lazyDebugger.attached?.pause();
      live?.history.seek(Math.min(tick, live.history.lastTick + 1, live.sim.ticks + live.ticksLeft));
      invalidateView();
    },

    forgetGhost() {
      live?.history.forgetGhost();
      invalidateView();
    },

    debug: (settings) => lazyDebugger.configure(settings),
    debugMove: (motion) => lazyDebugger.move(motion),
    debugPause: () => lazyDebugger.attached?.pause(),
    variables: (query) => lazyDebugger.attached?.variables(query),
    evaluate: (expression, frame) => lazyDebugger.attached?.evaluate(expression, frame),
    profile: () => lazyDebugger.attached?.profile(),

    set: (signal, value, kind) =>
      tryExecute({ do: "set", signal, value: value as never }, kind === "param" ? "edit" : "disturbance"),

    press: (now, aim) =>
      lazyDebugger.betweenTicks("keys", () => {
        // The simulation rejects an input that is wired or has been removed, and the key then does nothing.
        for (const [signal, value] of live ? keyChanges(live, keys, now, aim) : [])
          tryExecute({ do: "set", signal, value: value as never });
        keys = now;
      }),

    pointAtScreen: (point) => pointer?.move(point),
    enterSeat: (seat) =>
      lazyDebugger.attached?.isInsideTick
        ? { reason: "The debugger has stopped within a tick. Continue first." }
        : driver?.enter(seat),
    driveKeys: (now) => driver?.press(now),
    driveTurn: (turn) => driver?.turn(turn),
    leaveSeat: (staysSeated) =>
      lazyDebugger.betweenTicks("leave", () => {
        driver?.leave(staysSeated);
        invalidateView();
      }),

    grab(body, local) {
      if (lazyDebugger.attached?.isInsideTick) return;
      tryExecute({ do: "remove", name: PHYSGUN_JOINT });
      tryExecute({ do: "grab", joint: PHYSGUN_JOINT, body, local });
    },
    drag: (target) =>
      lazyDebugger.betweenTicks("drag", () =>
        tryExecute({ do: "set", signal: `${PHYSGUN_JOINT}.Target`, value: target }),
      ),
    release: () => lazyDebugger.betweenTicks("release", () => tryExecute({ do: "remove", name: PHYSGUN_JOINT })),

    readouts: (query) => live && readoutsOf(live, query),
    wireTargets: (owner) => (live ? wireTargetsOf(live.sim, owner) : []),
    csv: () => (live ? csvOf(live) : ""),
    recording: () => live?.sim.recording(),

    save: () => live && saveOf(live),
    unpackSave: (bytes, name) => catchingSceneErrors(() => unpackSave(bytes, name)),
    sceneSchema: annotatedSceneJsonSchema,
    trialLoad,
    layouts,
    prepareTuning,
    evaluateTuning,
  };
}
