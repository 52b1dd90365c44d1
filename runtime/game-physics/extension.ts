import { NO_BODY } from "../../engine/math/ports";
import { isZero } from "../../engine/math/vec3";
import type { ApiExtension } from "../api/extension";
import { clearBodyWindow, fillBodyWindow } from "../bodies/window";
import type { Chip } from "../chip/chip";
import type { ChipRuntime } from "../chip/chip-runtime";
import type { Extension } from "../chip/extension";
import type { Namespace } from "../chip/namespace";
import type { Run } from "../chip/run";
import { Slot } from "../protocol/index";
import { type Fault, FaultError } from "../sandbox/fault";
import { quote } from "../text/suggestions";
import { BodyIds } from "./body-ids";
import { gameCalls } from "./calls";
import { CheckedPhysics, PhysicsError } from "./checked-physics";
import { GameDraft } from "./draft";
import { gameNamespace, unlessPhysicsFails } from "./namespace";
import type { Physics } from "./physics";
import type { PushSum } from "./push-sum";

/** Gives chips a game's own physics. The game keeps the bodies, so a chip has no state here. */
export class PhysicsExtension implements Extension<null, GameDraft> {
  readonly name = "physics";
  readonly calls = gameCalls();
  readonly initial = null;
  readonly namespace: Namespace;
  /** Chips' images and ports hold these ids, so snapshots and saves must include the table. */
  readonly ids = new BodyIds();
  readonly #physics: CheckedPhysics;

  constructor(
    physics: Physics,
    private readonly api: ApiExtension,
  ) {
    this.#physics = new CheckedPhysics(physics);
    this.namespace = gameNamespace(this.#physics, this.ids, (run, id) => !!run.draftOf(this).settingsOf(id));
  }

  begin(run: Run, _: null, from?: GameDraft): GameDraft {
    return new GameDraft(this.#physics, this.ids, run, from);
  }

  stateAfter(): null {
    return null;
  }

  commit({ run: { chip }, pushes }: GameDraft): void {
    if (pushes) this.api.runAsCommand(chip, () => this.#apply(chip, pushes.values()));
  }

  /**
   * A tick's run faults if the carrier is missing or unreadable. Other runs go ahead with an empty window, so that a
   * chip's persisted values can always be exported.
   */
  beforeRun(run: Run): void {
    const { chip, kind, sandbox } = run;
    const { carrierId } = chip.settings;
    const draft = run.draftOf(this);
    clearBodyWindow(draft);
    sandbox.shared[Slot.Gravity] = 0;
    try {
      sandbox.shared[Slot.Gravity] = this.#physics.gravity();
      if (carrierId === NO_BODY) return;
      if (!draft.settingsOf(carrierId))
        throw new PhysicsError(
          `The body ${quote(String(this.ids.keyOf(carrierId)))}, which carries this chip, has been removed`,
        );
      fillBodyWindow(draft, carrierId);
    } catch (error) {
      if (!(error instanceof PhysicsError)) throw error;
      clearBodyWindow(draft);
      if (kind === "tick") throw new FaultError("error", error.message, { file: chip.program.entry, line: 1 });
    }
  }

  /** Frees the ids of some removed bodies. A carrier keeps its id, so that its chip can run again if it returns. */
  sweepIds({ chips }: ChipRuntime): void {
    let carriers: ReadonlySet<number> | undefined;
    this.ids.sweep((id, key) => {
      if (unlessPhysicsFails(() => this.#physics.body(key) ?? null) !== null) return true;
      carriers ??= new Set(Array.from(chips.values(), ({ settings }) => settings.carrierId));
      return carriers.has(id);
    });
  }

  /** If the game throws, the chip halts, and the run's pushes on later bodies are dropped. */
  #apply(chip: Chip, pushes: Iterable<PushSum>): void {
    try {
      for (const sum of pushes) {
        const impulse = sum.impulse();
        if (!isZero(impulse.linear) || !isZero(impulse.angular)) this.#physics.applyImpulse(sum.body, impulse);
      }
    } catch (error) {
      if (!(error instanceof PhysicsError)) throw error;
      const fault: Fault = { kind: "error", message: error.message, file: chip.program.entry, line: 1, stack: [] };
      chip.halt(fault);
    }
  }
}
