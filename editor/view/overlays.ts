import { Box3, Group, type Object3D, type Vector3 } from "three";
import { vectorOf } from "../build/geometry/pose";
import type { Overlay } from "../storage/preferences";
import { COLOURS } from "../styles/palette";
import type { ViewUpdate } from "../worker/messages";
import { LineBatch } from "./line-batch";

/** The length of a force arrow at 1 g, as a multiple of its body's bounding radius. */
const ARROW_LENGTH = 1.5;
/** The angular acceleration, in rad/s², whose arrow goes half-way round. */
const HALF_TURN_ACCELERATION = 10;

const TRAIL_TICKS = 400;

/** Draws forces, beams, contacts, trails, and a box around each selected entity. */
export class Overlays {
  readonly #onTop = new LineBatch(true);
  readonly #inWorld = new LineBatch(false);
  readonly group = new Group().add(this.#onTop.lines, this.#inWorld.lines);
  readonly #trails = new Map<Object3D, { tick: number; at: Vector3 }[]>();

  /** `trailed` lists the objects that leave a trail, each with its colour. */
  draw(
    world: NonNullable<ViewUpdate["world"]>,
    tick: number,
    shown: readonly Overlay[],
    trailed: [Object3D | undefined, number][],
    selected: readonly Box3[],
  ): void {
    const onTop = this.#onTop;
    for (const { centre, force, torque, radius, bounds } of world.debugGeometry?.assemblies ?? []) {
      const [at, linear, angular] = [centre, force, torque].map(vectorOf);
      if (shown.includes("forces") && linear.length() > 0.01)
        onTop.arrow(at, linear.clampLength(0, 4).multiplyScalar(ARROW_LENGTH * radius), COLOURS.force);
      if (shown.includes("forces") && angular.length() > 0.1)
        onTop.arc(
          at,
          angular,
          1.1 * radius,
          (2 * Math.PI * angular.length()) / (angular.length() + HALF_TURN_ACCELERATION),
          COLOURS.torque,
        );
      if (shown.includes("centres")) onTop.cross(at, Math.max(Math.min(3, radius / 2), radius / 6), COLOURS.centre);
      if (shown.includes("bounds"))
        this.#inWorld.box(new Box3(vectorOf(bounds[0]), vectorOf(bounds[1])), COLOURS.bounds);
    }
    for (const [point, normal] of shown.includes("contacts") ? (world.debugGeometry?.contacts ?? []) : [])
      onTop.arrow(vectorOf(point), vectorOf(normal).multiplyScalar(14), COLOURS.contact);
    for (const [from, to, hit] of shown.includes("beams") ? world.beams : []) {
      this.#inWorld.line(vectorOf(from), vectorOf(to), hit ? COLOURS.beam : COLOURS.beamMiss);
      if (hit) onTop.cross(vectorOf(to), 2.5, COLOURS.beam);
    }
    for (const object of this.#trails.keys())
      if (!trailed.some(([each]) => each === object)) this.#trails.delete(object);
    for (const [object, colour] of shown.includes("trails") ? trailed : [])
      if (object) this.#trail(object, tick, colour);
    for (const bounds of selected)
      if (!bounds.isEmpty())
        this.#inWorld.box(
          bounds.expandByScalar(Math.min(1.5, bounds.min.distanceTo(bounds.max) / 25)),
          COLOURS.selected,
        );
    onTop.finish();
    this.#inWorld.finish();
  }

  #trail(object: Object3D, tick: number, colour: number): void {
    const kept = (this.#trails.get(object) ?? []).filter((each) => each.tick < tick && each.tick > tick - TRAIL_TICKS);
    const trail = [...kept, { tick, at: object.position.clone() }];
    this.#trails.set(object, trail);
    for (let i = 1; i < trail.length; i++) this.#inWorld.line(trail[i - 1].at, trail[i].at, colour);
  }
}
