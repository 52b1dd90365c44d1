import { hasMotors } from "../../engine/world/catalogue";
import { checkContents, type Inventory } from "../scene/check";
import { type ExpandedScene, expandAddition } from "../scene/expand";
import { parseContents } from "../scene/parse";
import type { FileReader } from "../text/files";
import { enclosingScopes, scopeOf } from "../text/scoped-names";
import { buildContents } from "./build/contents";
import type { LiveScene } from "./live-scene";

function inventoryOf(live: LiveScene): Inventory {
  const { world } = live;
  const bodies = Array.from(world.bodies(), ({ settings }) => settings);
  const devices = [...world.devices];
  const joints = devices.filter(({ setup }) => setup.kind === "joint").length;
  // A simulation keeps no list of its instances. One exists for as long as a name begins with its scope.
  const scopes = new Set<string>();
  for (const named of [bodies, devices, live.runtime.chips.values()])
    for (const { name } of named) if (name.includes("/")) scopes.add(scopeOf(name));
  const instances = new Set([...scopes].flatMap(enclosingScopes));
  return {
    materials: world.settings.materials,
    bodies,
    counts: { bodies: world.bodyCount, joints, parts: devices.length - joints, chips: live.runtime.chips.size },
    motorCount: devices.filter(({ setup }) => hasMotors(setup.typeName)).length,
    coordinates: devices.filter(({ type }) => type.coordinate).map(({ name }) => name),
    has: (name) => live.runtime.signals.has(name) || instances.has(`${name}/`),
  };
}

/** Adds contents, written as in a scene, to a running scene. After a `SceneError`, nothing has been added. */
export function addContents(
  live: LiveScene,
  scene: Pick<ExpandedScene, "scene" | "document">,
  written: string | object,
  read: FileReader,
): void {
  const inventory = inventoryOf(live);
  const contents = checkContents(expandAddition(parseContents(written), scene, inventory, read), inventory, read);
  // Building checked bodies and ragdolls cannot fail, so they need no snapshot to roll back to.
  const { chips, parts, joints, wires } = contents;
  const mayFail = chips.length + parts.length + wires.length > 0 || joints.some(({ generated }) => !generated);
  const before = mayFail ? live.save() : undefined;
  const dropEvents = live.events.checkpoint();
  live.api.holdingCommands((dropCommands) => {
    const rollBack = (): void => {
      dropEvents();
      dropCommands();
      if (before) live.load(before);
    };
    live.runtime.functions.loadAfterDryRun(() => buildContents(live, contents, read), rollBack);
  });
}
