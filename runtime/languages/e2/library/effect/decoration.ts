/** Lights, sprites and beams. None is drawn, but each is an entity that a script can place, parent and remove. */
import { clearedAtEnd } from "../core/run";
import { type Entity, Quaternion } from "../core/values";
import { entityIsValid, type VirtualEntity, virtualEntities } from "../entity/entity";
import { ParentedEntity } from "../entity/parented";
import { holograms } from "../hologram/hologram";

/** The limit keeps a script that never removes its sprites within its memory quota. */
const MAX_DECORATIONS = 256;

const decorations = new Set<Decoration>();

export class Decoration extends ParentedEntity implements VirtualEntity {
  /** Holograms and decorations share one sequence of keys. */
  readonly key = BigInt(++holograms.created);
  readonly model = "";
  readonly className: string;

  constructor(className: string, pos: Vec) {
    super(pos.mul(1), new Quaternion(1, 0, 0, 0));
    this.className = className;
    virtualEntities.set(this.key, this);
    decorations.add(this);
  }

  remove(): void {
    virtualEntities.delete(this.key);
    decorations.delete(this);
  }
}

const decorationCleanUp = clearedAtEnd({
  clear(): void {
    for (const each of decorations) each.remove();
  },
  /** Removes the oldest decoration if there is no room for another. */
  makeRoom(): void {
    if (decorations.size >= MAX_DECORATIONS) decorations.values().next().value?.remove();
  },
});

export function newDecoration(className: string, pos: Vec, parent: Entity = null): Decoration {
  decorationCleanUp.makeRoom();
  const decoration = new Decoration(className, pos);
  if (entityIsValid(parent)) decoration.attach(parent);
  return decoration;
}
