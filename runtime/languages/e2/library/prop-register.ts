/** The props that this chip has spawned. The register outlasts a reload, as they do. */
import { physicsOf, removeBody } from "./entity";

interface SpawnedProp {
  readonly model: string;
  /** The `curtime` at which it was spawned. */
  readonly time: number;
  /** It was spawned with `propSpawnUndo` on, so a reload leaves it. */
  readonly stays: boolean;
}

function openPropRegister(): { byBody: Map<Body, SpawnedProp> } {
  const register = persist("e2.props", { byBody: new Map<Body, SpawnedProp>() });
  for (const [prop, { stays }] of register.byBody) {
    if (!stays && physicsOf(prop)) removeBody(prop);
    if (!physicsOf(prop)) register.byBody.delete(prop);
  }
  return register;
}

export const spawnedProps = openPropRegister();
