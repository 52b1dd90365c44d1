import type { Entity } from "../core/values";
import { entityIsValid } from "./entity";
import { entityPointToLocal, entityPointToWorld, entityQuat } from "./pose";

/** The pose of a virtual entity that can follow another entity. Holograms have a cached version of their own. */
export class ParentedEntity {
  parent: Entity = null;
  /** The pose in the parent's frame. */
  localPos: Vec;
  localRotation: Quat;
  /** Set while the parent's pose is read. A hologram can close a cycle of parents. */
  isReadingParent = false;

  constructor(pos: Vec, rotation: Quat) {
    this.localPos = pos;
    this.localRotation = rotation;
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
