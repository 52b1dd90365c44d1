import { SceneError, Simulation } from "../../runtime/index";
import { metersOf, wireTargetsOf } from "../../runtime/inspect/index";
import { evaluateParams, mainSignals, tunableParamsOf, variationsOf } from "../../runtime/lab/index";
import { sceneJsonSchema } from "../../runtime/scene/index";
import { isRecordingName, isSceneName } from "../../runtime/text/index";
import { REWIND_SECONDS } from "./budget";
import { type Action, type Command, Disk, HAND, isRefusal } from "./commands";
import { keysOf, pressesFor } from "./keyboard";
import { changedModel, update } from "./live-edits";
import { isDisturbance, LiveRun, sceneTextOf } from "./live-run";
import { compile, loadedIn } from "./loaded";
import type { Applied, Overview, ReloadOutcome, SimulationService, Source } from "./messages";
import { csvOf, readoutsOf } from "./readouts";
import { trialLoad } from "./trial-load";
import { Feed } from "./view-feed";

function overviewOf(flight: LiveRun): Overview {
  const { world, chips } = flight.scene;
  const moving = new Set(flight.sim.bodies().flatMap(({ name, frozen }) => (frozen ? [] : name)));
  const { player } = keysOf(flight.scene);
  const subject = [player, ...Object.values(chips).map(({ on }) => on), ...moving].find(
    (name) => name && moving.has(name),
  );
  return {
    hasGround: world.ground !== false,
    water: world.water,
    subject,
    main: mainSignals(flight.sim),
  };
}

/** Where the user has scrubbed to; or else where an unfinished comparison began; or else a little while ago. */
function rewindTick({ sim, history, comparedFrom }: LiveRun): number {
  if (sim.ticks < history.last) return sim.ticks;
  return Math.max(history.first, comparedFrom ?? Math.round(history.last - REWIND_SECONDS * sim.tickRate));
}

/** Whether edits from this source belong in the flight. The page decides which entry a recording goes on as. */
const continues = (flight: LiveRun, { entry }: Source): boolean =>
  flight.entry === entry || isRecordingName(flight.entry);

/** One flight at a time, and all that the page can ask of it. */
export function createService(): SimulationService {
  let flight: LiveRun | undefined;
  let parked: LiveRun | undefined;
  let feed: Feed | undefined;
  let keys: string[] = [];

  function done(current: LiveRun, rest: { overview?: Overview; note?: string; reloads?: ReloadOutcome[] }): Applied {
    (feed as Feed).stale = true;
    return { reloads: [], ...rest, loaded: loadedIn(current), tick: current.sim.ticks };
  }

  function dropParked(): void {
    parked?.sim.dispose();
    parked = undefined;
  }

  function show(next: LiveRun, note?: string): Applied {
    [flight, feed, keys] = [next, new Feed(next), []];
    return done(next, { overview: overviewOf(next), note });
  }

  function adopt(next: LiveRun, note?: string): Applied {
    flight?.sim.dispose();
    dropParked();
    return show(next, note);
  }

  async function reporting(work: () => Promise<Applied>): Promise<Applied> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof SceneError) return { problems: error.problems };
      throw error;
    }
  }

  /** It gives the reason if the simulation will not have it. */
  function attempt(deed: Command, kind: Action["kind"] = "disturbance"): string | undefined {
    try {
      flight?.act(deed, kind);
      if (feed) feed.stale = true;
      return undefined;
    } catch (error) {
      if (isRefusal(error)) return error.message;
      throw error;
    }
  }

  const open = (source: Source): Promise<Applied> => reporting(async () => adopt(await LiveRun.begin(source)));

  return {
    open,

    park: (source) =>
      reporting(async () => {
        const fresh = await LiveRun.begin(source);
        dropParked();
        parked = flight;
        return show(fresh);
      }),

    resume() {
      const kept = parked;
      parked = undefined;
      return kept && adopt(kept);
    },

    apply: (source) =>
      reporting(async () => {
        if (!flight || !continues(flight, source)) return open(source);
        // A changed scene is built once on its own, which finds its mistakes with their lines.
        const isSame = sceneTextOf(source) === flight.sceneText && !changedModel(flight, source);
        const fresh = isSame ? undefined : await LiveRun.begin(source);
        if (fresh && flight.history.last === 0 && !flight.ghost) return adopt(fresh);
        if (flight.entry !== source.entry) flight.goLive();
        flight.entry = source.entry;
        const result = update(flight, source, { revive: true });
        if ("restartFor" in result) return adopt(fresh as LiveRun, `Started again, since ${result.restartFor}.`);
        fresh?.sim.dispose();
        return done(flight, result);
      }),

    compare: (source) =>
      reporting(async () => {
        if (!flight || !continues(flight, source)) return open(source);
        const fresh = await LiveRun.begin(source, flight.history.actions.filter(isDisturbance));
        flight.entry = source.entry;
        const tick = rewindTick(flight);
        const past = flight.past();
        // From the very start, the new code is loaded rather than reloaded; but code that cannot load replaces nothing.
        if (tick > 0 || metersOf(fresh.sim).some(({ faulted }) => faulted)) {
          flight.seek(tick);
          flight.branch(past);
          const result = update(flight, source, { revive: false });
          if (!("restartFor" in result)) {
            fresh.sim.dispose();
            return done(flight, result);
          }
        }
        fresh.branch(past);
        return adopt(fresh);
      }),

    compile,

    advance(seconds, withWorkings) {
      const frame = feed?.advance(seconds, withWorkings);
      if (frame?.clock.last) dropParked();
      return frame;
    },

    seek(tick) {
      flight?.seek(Math.min(tick, flight.history.last + 1));
      if (feed) feed.stale = true;
    },

    forgetGhost() {
      flight?.forgetGhost();
      if (feed) feed.stale = true;
    },

    set: (signal, value, kind) =>
      attempt({ do: "set", signal, value: value as never }, kind === "param" ? "edit" : "disturbance"),

    press(now, aim) {
      // One that is wired to something else, or has been removed, is refused.
      for (const [signal, value] of flight ? pressesFor(flight.scene, keys, now, aim) : [])
        attempt({ do: "set", signal, value: value as never });
      keys = now;
    },

    grab(body, local) {
      attempt({ do: "remove", name: HAND });
      attempt({ do: "grab", body, local });
    },
    drag: (target) => void attempt({ do: "set", signal: `${HAND}.Target`, value: target }),
    release: () => void attempt({ do: "remove", name: HAND }),

    readouts: (wishes) => flight && readoutsOf(flight, wishes),
    sockets: (owner) => (flight ? wireTargetsOf(flight.sim, owner) : []),
    csv: () => (flight ? csvOf(flight) : ""),
    recording: () => flight?.sim.recording(),
    sceneSchema: sceneJsonSchema,
    trialLoad,

    async prepareTuning({ entry, files }) {
      if (!isSceneName(entry)) return { reason: "Tuning needs a scene, whose expectations say what is wanted." };
      let sim: Simulation | undefined;
      try {
        const variations = variationsOf(files[entry], entry);
        sim = await Simulation.create(variations[0].text, { name: entry, files: new Disk(files).read });
        const report = sim.report();
        if (report.expectations.length === 0 && report.cost === undefined)
          return { reason: 'There is nothing to aim for. Give the scene an "expect" or a "cost".' };
        const fault = Object.values(report.chips).find(({ fault }) => fault)?.fault;
        return fault
          ? { reason: `${fault.file}:${fault.line}: ${fault.message}` }
          : { entry, files, variations, knobs: tunableParamsOf(report) };
      } catch (error) {
        if (isRefusal(error)) return { reason: error.message };
        throw error;
      } finally {
        sim?.dispose();
      }
    },

    trial: ({ variations, entry, files }, values) => evaluateParams(variations, entry, new Disk(files).read, values),
  };
}
