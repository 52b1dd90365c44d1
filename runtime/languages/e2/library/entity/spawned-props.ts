/** The props that this chip has spawned. Like the props, this registry survives a reload. */
import { entityBody, removeBody } from "./entity";

interface SpawnedProp {
  readonly model: string;
  /** The `curtime` at which the prop was spawned. */
  readonly time: number;
  /** The prop was spawned with `propSpawnUndo` on, so a reload does not remove it. */
  readonly stays: boolean;
}

function loadPropRegistry(): { byBody: Map<Body, SpawnedProp> } {
  const registry = persist("e2.props", { byBody: new Map<Body, SpawnedProp>() });
  for (const [prop, { stays }] of registry.byBody) {
    if (!stays && entityBody(prop)) removeBody(prop);
    if (!entityBody(prop)) registry.byBody.delete(prop);
  }
  return registry;
}

export const spawnedProps = loadPropRegistry();
