import { NO_BODY } from "../../engine/math/ports";
import type { World } from "../../engine/world/world";
import { PHYSICS_CALLS } from "../bodies/calls";
import { fillBodyWindow } from "../bodies/window";
import type { Chip } from "../chip/chip";
import type { Extension } from "../chip/extension";
import type { Namespace } from "../chip/namespace";
import type { Run } from "../chip/run";
import { Slot } from "../protocol/index";
import { ANCHORED_JOINT_CALLS } from "./calls/anchored-joints";
import { CONTRAPTION_CALLS } from "./calls/contraptions";
import { DAMAGE_CALLS } from "./calls/damage";
import { JOINT_CALLS } from "./calls/joints";
import { KINEMATICS_CALLS } from "./calls/kinematics";
import { MEASURE_CALLS } from "./calls/measures";
import { MEMORY_CELL_CALLS } from "./calls/memory-cells";
import { MOTION_EDIT_CALLS } from "./calls/motion-edits";
import { NAMED_JOINT_CALLS } from "./calls/named-joints";
import { PLAYER_EDIT_CALLS } from "./calls/player-edits";
import { PLAYER_CALLS } from "./calls/players";
import { SEARCH_CALLS } from "./calls/search";
import { SEARCH_RESULT_CALLS } from "./calls/search-results";
import { SEAT_CALLS } from "./calls/seats";
import { SETTINGS_EDIT_CALLS } from "./calls/settings-edits";
import { SPAWN_CALLS } from "./calls/spawn";
import { WIRE_EDIT_CALLS } from "./calls/wire-edits";
import { WIRELINK_CALLS } from "./calls/wirelinks";
import { CollisionQuota } from "./collision-quota";
import { WorldDraft } from "./draft/draft";
import { carrierOf } from "./draft/lookup";
import { NOTHING_SPAWNED, type Spawned } from "./draft/spawned";
import type { Chat } from "./events/chat";
import { worldNamespace } from "./namespace";

const WORLD_CALLS = {
  ...PHYSICS_CALLS,
  ...SPAWN_CALLS,
  ...MOTION_EDIT_CALLS,
  ...SETTINGS_EDIT_CALLS,
  ...DAMAGE_CALLS,
  ...JOINT_CALLS,
  ...ANCHORED_JOINT_CALLS,
  ...NAMED_JOINT_CALLS,
  ...KINEMATICS_CALLS,
  ...CONTRAPTION_CALLS,
  ...SEARCH_CALLS,
  ...SEARCH_RESULT_CALLS,
  ...MEASURE_CALLS,
  ...PLAYER_CALLS,
  ...PLAYER_EDIT_CALLS,
  ...SEAT_CALLS,
  ...WIRELINK_CALLS,
  ...MEMORY_CELL_CALLS,
  ...WIRE_EDIT_CALLS,
};

/** Gives chips the engine's world. A chip's state is the bodies and joints that it has spawned. */
export class WorldExtension implements Extension<Spawned, WorldDraft> {
  readonly name = "world";
  readonly calls = WORLD_CALLS;
  readonly initial = NOTHING_SPAWNED;
  readonly namespace: Namespace;
  readonly collisionQuota: CollisionQuota;

  constructor(
    private readonly world: World,
    chat: Chat,
  ) {
    this.namespace = worldNamespace(world, this, chat);
    this.collisionQuota = new CollisionQuota(world, this);
  }

  begin(run: Run, spawned: Spawned, from?: WorldDraft): WorldDraft {
    return new WorldDraft(this.world, run, spawned, from);
  }

  stateAfter(draft: WorldDraft): Spawned {
    return draft.spawnedAfter();
  }

  stateForReload(spawned: Spawned): Spawned {
    return spawned;
  }

  commit(draft: WorldDraft): void {
    draft.commit();
  }

  beforeRun(run: Run): void {
    run.sandbox.shared[Slot.Gravity] = this.world.settings.gravity;
    fillBodyWindow(run.draftOf(this), run.chip.settings.carrierId);
  }

  /** The new script needs assembled bodies. No recording holds a refused reload, so a refusal must undo that rebuild. */
  beforeReload(): (() => void) | undefined {
    const { world } = this;
    const before = world.isRebuildDeferred ? world.save() : undefined;
    world.reassemble();
    return before && (() => world.load(before));
  }

  fuelOutsideRuns({ collisions }: Spawned): number {
    return collisions?.fuel ?? 0;
  }

  removed(spawned: Spawned): void {
    this.collisionQuota.release(spawned);
  }

  /** Whether the body that carried the chip has been removed. */
  isOrphan(chip: Chip): boolean {
    return chip.settings.carrierId !== NO_BODY && !carrierOf(this.world, chip);
  }
}
