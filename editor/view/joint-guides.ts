import {
  type Camera,
  Group,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  type Ray,
  SphereGeometry,
  Vector3,
} from "three";
import type { DeviceView, JointTravel } from "../../runtime/inspect/index";
import { poseOf, quaternionOf, UP, vectorOf } from "../build/geometry/pose";
import { COLOURS } from "../styles/palette";
import { pointOnTravel } from "./joint-drag";
import { LineBatch } from "./line-batch";

const MAX_KNOBS = 300;

/** A knob's radius, and the distance within which the pointer takes it, as fractions of its distance from the camera. */
const KNOB_SIZE = 0.007;
const KNOB_REACH = 0.016;

/** The types of device that have an axis but no travel. */
const OTHER_AXES = ["clutch", "keepUpright", "ballSocket"];

/** The distance of a knob from its joint's axis, in units. */
export const knobRadius = ({ size, travel }: DeviceView): number =>
  (travel?.coordinate === "length" ? 2 : 3) * size + 6;

/** Draws joints' axes and limits, with a knob at the position of each hinge and slider. */
export class JointGuides {
  readonly #lines = new LineBatch(true);
  readonly #knobMesh = new InstancedMesh(
    new SphereGeometry(1, 12, 8),
    new MeshBasicMaterial({ color: COLOURS.knob, depthTest: false, transparent: true, fog: false }),
    MAX_KNOBS,
  );
  readonly group = new Group().add(
    this.#lines.lines,
    Object.assign(this.#knobMesh, { renderOrder: 2, frustumCulled: false }),
  );
  #knobs: { readonly joint: DeviceView; readonly at: Vector3 }[] = [];

  /** The joint whose knob is nearest to the ray, if any is within reach. */
  jointAt(ray: Ray): DeviceView | undefined {
    const miss = ({ at }: { at: Vector3 }): number => ray.distanceToPoint(at) / at.distanceTo(ray.origin);
    return this.#knobs.filter((knob) => miss(knob) < KNOB_REACH).sort((p, q) => miss(p) - miss(q))[0]?.joint;
  }

  draw(
    devices: readonly DeviceView[],
    camera: Camera,
    { isShown, hasKnob }: Record<"isShown" | "hasKnob", (device: DeviceView) => boolean>,
  ): void {
    this.#knobs = [];
    for (const device of devices.filter(isShown)) {
      const { travel, cone, geared, type } = device;
      const radius = knobRadius(device);
      if (travel || OTHER_AXES.includes(type)) this.#drawAxis(device, radius);
      if (cone) this.#drawCone(cone, radius);
      const [driver, driven] = geared?.map((name) => devices.find((each) => each.name === name)) ?? [];
      if (driver && driven) this.#lines.line(vectorOf(driver.pos), vectorOf(driven.pos), COLOURS.knob);
      if (!travel) continue;
      this.#drawTravel(travel, radius);
      if (travel.canBeSet && hasKnob(device) && this.#knobs.length < MAX_KNOBS)
        this.#knobs.push({ joint: device, at: pointOnTravel(travel, travel.position, radius) });
    }
    for (const [i, { at }] of this.#knobs.entries()) {
      const size = KNOB_SIZE * at.distanceTo(camera.position);
      this.#knobMesh.setMatrixAt(i, new Matrix4().makeScale(size, size, size).setPosition(at));
    }
    this.#knobMesh.count = this.#knobs.length;
    this.#knobMesh.instanceMatrix.needsUpdate = true;
    this.#lines.finish();
  }

  #drawAxis({ pos, quat }: DeviceView, radius: number): void {
    const along = UP.clone().applyQuaternion(quaternionOf(quat)).multiplyScalar(radius);
    const [tip, tail] = [vectorOf(pos).add(along), vectorOf(pos).sub(along)];
    const neck = tip.clone().addScaledVector(along, -0.6);
    this.#lines.line(tail, neck, COLOURS.axis);
    this.#lines.arrow(neck, tip.sub(neck), COLOURS.axis);
  }

  /** The track is an arc or a line. A spoke marks each limit, the zero and the position. */
  #drawTravel(travel: JointTravel, radius: number): void {
    const { coordinate, position, min, max } = travel;
    const isHinge = coordinate === "angle";
    const spoke = (at: number, from: number, to: number, colour: number): void =>
      this.#lines.line(pointOnTravel(travel, at, from * radius), pointOnTravel(travel, at, to * radius), colour);
    const open = isHinge ? 180 : 3 * radius;
    const from = Number.isFinite(min) && (!isHinge || min > position - 360) ? min : position - open;
    const to = Math.min(Number.isFinite(max) ? max : position + open, isHinge ? from + 720 : Infinity);
    const segments = isHinge ? Math.ceil((to - from) / 10) : 1;
    const at = (i: number): Vector3 => pointOnTravel(travel, MathUtils.lerp(from, to, i / segments), radius);
    for (let i = 0; i < segments; i++) this.#lines.line(at(i), at(i + 1), COLOURS.axis);
    for (const limit of [min, max].filter(Number.isFinite)) spoke(limit, 0, 1.3, COLOURS.limit);
    spoke(0, 0.85, 1.15, COLOURS.axis);
    spoke(position, 0, 1, COLOURS.knob);
  }

  #drawCone(cone: NonNullable<DeviceView["cone"]>, radius: number): void {
    const [pose, swing] = [poseOf(cone), MathUtils.degToRad(cone.swing)];
    const rim = (i: number): Vector3 =>
      new Vector3(Math.sin(swing), 0, Math.cos(swing))
        .applyAxisAngle(UP, (i * Math.PI) / 12)
        .multiplyScalar(radius)
        .applyMatrix4(pose);
    for (let i = 0; i < 24; i++) {
      this.#lines.line(rim(i), rim(i + 1), COLOURS.limit);
      if (i % 6 === 0) this.#lines.line(vectorOf(cone.pos), rim(i), COLOURS.limit);
    }
  }
}
