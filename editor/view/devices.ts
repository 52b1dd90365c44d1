import { Group, type Vector3 } from "three";
import type { DeviceView } from "../../runtime/inspect/index";
import { UP, vectorOf } from "../build/geometry/pose";
import { driverModelFor, flameModelFor, mountModelFor, spanModelFor } from "./device-models";
import { interpolatePose, withPrevious } from "./transforms";

/** A slack rope is drawn as this many straight segments. */
const ROPE_SEGMENTS = 8;

/** A flame's length at 1 g, as a multiple of its thruster's size. */
const FLAME_LENGTH = 9;

function stretch(object: Group, from: Vector3, to: Vector3, size: number): void {
  const along = to.clone().sub(from);
  object.position.copy(from);
  object.scale.set(size, size, Math.max(along.length(), 1e-6));
  if (along.lengthSq() > 0) object.quaternion.setFromUnitVectors(UP, along.normalize());
}

class DeviceObject extends Group {
  /** Has the pose of the device's frame at its first end. */
  readonly mount = new Group();
  readonly #spans: Group[];
  readonly #flame: Group | undefined;
  readonly #driver: Group | undefined;

  constructor({ name, type }: DeviceView) {
    super();
    this.userData = { name };
    const model = mountModelFor(type);
    if (model) this.mount.add(model);
    this.#driver = driverModelFor(type);
    if (this.#driver) this.mount.add(this.#driver);
    this.#spans = Array.from({ length: type === "rope" ? ROPE_SEGMENTS : 1 }, () => spanModelFor(type) ?? []).flat();
    this.#flame = flameModelFor(type);
    this.add(this.mount, ...this.#spans, ...(this.#flame ? [this.#flame] : []));
  }

  place(before: DeviceView, now: DeviceView, fraction: number, hidden: readonly string[]): void {
    const { mount } = this;
    if (this.#driver) this.#driver.visible = now.driver !== undefined && !hidden.includes(now.driver);
    interpolatePose(mount, before, now, fraction);
    mount.scale.setScalar(now.size);
    const [from, to] = [mount.position, vectorOf(before.to).lerp(vectorOf(now.to), fraction)];
    // A parabola of sag s over a span d is about d + 8s²/3d long.
    const slack = Math.max(0, (now.length ?? 0) - from.distanceTo(to));
    const sag = Math.max(slack / 2, Math.sqrt((3 * from.distanceTo(to) * slack) / 8));
    const at = (i: number, t = i / this.#spans.length): Vector3 =>
      from
        .clone()
        .lerp(to, t)
        .addScaledVector(UP, -4 * sag * t * (1 - t));
    for (const [i, span] of this.#spans.entries()) stretch(span, at(i), at(i + 1), Math.max(now.size, 4));
    if (!this.#flame) return;
    const thrust = vectorOf(now.thrust);
    this.#flame.visible = thrust.length() > 0.002;
    if (!this.#flame.visible) return;
    const length = now.size * FLAME_LENGTH * Math.min(2, Math.sqrt(thrust.length()));
    const nozzle = from.clone().addScaledVector(thrust.normalize(), -0.9 * now.size);
    stretch(this.#flame, nozzle, nozzle.clone().addScaledVector(thrust, length), now.size);
  }
}

/** Draws joints, parts and chips. */
export class Devices {
  readonly group = new Group();
  #objects = new Map<string, DeviceObject>();

  mountOf(name: string | undefined): Group | undefined {
    return [...this.#objects.values()].find(({ userData }) => userData.name === name)?.mount;
  }

  /** `hidden` names the drivers that are not drawn. */
  show(before: readonly DeviceView[], now: readonly DeviceView[], fraction: number, hidden: readonly string[]): void {
    const old = this.#objects;
    this.#objects = new Map();
    for (const [previous, current] of withPrevious(before, now)) {
      const key = `${current.name} ${current.type} ${current.on}`;
      const object = old.get(key) ?? this.#objects.get(key) ?? new DeviceObject(current);
      this.#objects.set(key, object);
      object.place(previous, current, fraction, hidden);
      if (!object.parent) this.group.add(object);
    }
    for (const [key, object] of old) if (!this.#objects.has(key)) object.removeFromParent();
  }
}
