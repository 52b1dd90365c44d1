import type { Body } from "../../engine/body/body";
import { fromAngles } from "../../engine/math/quat";
import { ticksIn } from "../../engine/math/units";
import { setKinematicTarget } from "../../engine/world/kinematics";
import type { World } from "../../engine/world/world";
import type { Signals } from "../chip/signals";
import type { TimelineEntry } from "../scene/schema/scene";
import { InputError } from "../text/errors";
import type { JsonDocument } from "../text/json-document";
import { bodyNamed } from "../world/draft/lookup";
import { pushBody } from "./push";

function kinematicNamed(world: World, name: string): Body {
  const body = bodyNamed(world, name);
  if (!body.settings.kinematic) throw new InputError('Only a body with "kinematic": true can be moved.');
  return body;
}

/** The scene's scheduled actions. A timeline has no mutable state, so snapshots leave it out. */
export class Timeline {
  readonly #byTick = new Map<number, TimelineEntry[]>();

  /** The entries must have passed `checkScene`. */
  constructor(
    private readonly entries: readonly TimelineEntry[],
    private readonly world: World,
    private readonly signals: Signals,
  ) {
    for (const entry of entries) {
      const due = entry.tick ?? ticksIn(entry.at as number, world.tickRate);
      if (!this.#byTick.get(due)?.push(entry)) this.#byTick.set(due, [entry]);
    }
  }

  /** Throws `SceneError` for an entry with an unknown or unsuitable body or signal. */
  checkNames(document: JsonDocument): void {
    const { world, signals } = this;
    for (const [i, { set, push, move }] of this.entries.entries()) {
      const path = ["timeline", i];
      if (move !== undefined) document.withLocation([...path, "move"], () => kinematicNamed(world, move));
      if (push !== undefined) document.withLocation([...path, "push"], () => bodyNamed(world, push));
      for (const [name, value] of Object.entries(set ?? {})) {
        document.withLocation([...path, "set", name], () => signals.prepareSet(name, value), "key");
      }
    }
  }

  /** Applies this tick's entries. An action whose body or port has been removed is reported to `onSkipped`. */
  apply(tick: number, onSkipped: (reason: string) => void): void {
    const attempt = (act: () => void): void => {
      try {
        act();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        onSkipped(error.message);
      }
    };
    const { world, signals } = this;
    for (const entry of this.#byTick.get(tick) ?? []) {
      const { set = {}, push, move, pos, angles, over = 0 } = entry;
      for (const [name, value] of Object.entries(set)) attempt(() => signals.prepareSet(name, value)());
      if (push !== undefined) attempt(() => pushBody(world, push, entry));
      const to = { ...(pos && { pos }), ...(angles && { rot: fromAngles(angles) }) };
      if (move !== undefined) attempt(() => setKinematicTarget(world, kinematicNamed(world, move), to, over));
    }
  }
}
