/** Lights, sprites and beams. None is drawn, but each is an entity that a script can place, parent and remove. */
import { clearedAtEnd } from "../core/run";
import { type Entity, Quaternion } from "../core/values";
import { entityIsValid, type VirtualEntity, virtualEntities } from "../entity/entity";
import { entityPointToLocal, entityPointToWorld, entityQuat } from "../entity/pose";
import { holograms } from "../hologram/hologram";

/** The limit keeps a script that never removes its sprites within its memory quota. */
const MAX_DECORATIONS = 256;

const decorations = new Set<Decoration>();

export class Decoration implements VirtualEntity {
  /** Holograms and decorations share one sequence of keys. */
  readonly key = BigInt(++holograms.created);
  readonly model = "";
  readonly className: string;
  parent: Entity = null;
  /** The pose in the parent's frame. */
  localPos: Vec;
  localRotation = new Quaternion(1, 0, 0, 0);
  /** Set while the parent's pose is read. A hologram can close a cycle of parents. */
  isReadingParent = false;

  constructor(className: string, pos: Vec) {
    this.className = className;
    this.localPos = pos.mul(1);
    virtualEntities.set(this.key, this);
    decorations.add(this);
  }

  pos(): Vec {
    return this.fromParent((parent) => entityPointToWorld(parent, this.localPos)) ?? this.localPos.mul(1);
  }

  quat(): Quat {
    return this.fromParent((parent) => entityQuat(parent).mul(this.localRotation)) ?? this.localRotation.mul(1);
  }

  setPose(pos: Vec, rotation: Quat): void {
    this.localPos = this.fromParent((parent) => entityPointToLocal(parent, pos)) ?? pos.mul(1);
    this.localRotation = this.fromParent((parent) => entityQuat(parent).conj().mul(rotation)) ?? rotation;
  }

  /** Keeps the world pose. */
  attach(parent: Entity): void {
    const [pos, rotation] = [this.pos(), this.quat()];
    this.parent = parent;
    this.setPose(pos, rotation);
  }

  remove(): void {
    virtualEntities.delete(this.key);
    decorations.delete(this);
  }

  /** Undefined if there is no parent. */
  fromParent<T>(read: (parent: Entity) => T): T | undefined {
    if (this.isReadingParent || !entityIsValid(this.parent)) return undefined;
    this.isReadingParent = true;
    try {
      return read(this.parent);
    } finally {
      this.isReadingParent = false;
    }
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
