import {
  type Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  Vector3,
} from "three";

const MAX_POINTS = 120_000;

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

function perpendiculars(along: Vector3): [Vector3, Vector3] {
  const side = along
    .clone()
    .cross(AXES[Math.abs(along.z) > 0.9 * along.length() ? 0 : 2])
    .normalize();
  return [side, along.clone().normalize().cross(side)];
}

/** A buffer of line segments that is refilled for each render. */
export class LineBatch {
  readonly lines: LineSegments;
  readonly #points = new BufferAttribute(new Float32Array(3 * MAX_POINTS), 3).setUsage(DynamicDrawUsage);
  readonly #colours = new BufferAttribute(new Float32Array(3 * MAX_POINTS), 3).setUsage(DynamicDrawUsage);
  readonly #colour = new Color();
  #count = 0;

  /** With `onTop`, the lines are drawn without a depth test. */
  constructor(onTop: boolean) {
    const geometry = new BufferGeometry().setAttribute("position", this.#points).setAttribute("color", this.#colours);
    this.lines = new LineSegments(
      geometry,
      new LineBasicMaterial({ vertexColors: true, depthTest: !onTop, transparent: onTop, fog: false }),
    );
    Object.assign(this.lines, { frustumCulled: false, renderOrder: Number(onTop) });
  }

  line(from: Vector3, to: Vector3, colour: number): void {
    if (this.#count === MAX_POINTS) return;
    const { r, g, b } = this.#colour.set(colour);
    for (const { x, y, z } of [from, to]) {
      this.#points.setXYZ(this.#count, x, y, z);
      this.#colours.setXYZ(this.#count++, r, g, b);
    }
  }

  cross(at: Vector3, size: number, colour: number): void {
    for (const axis of AXES)
      this.line(at.clone().addScaledVector(axis, -size), at.clone().addScaledVector(axis, size), colour);
  }

  arrow(from: Vector3, along: Vector3, colour: number): void {
    const tip = from.clone().add(along);
    const head = Math.min(along.length() / 3, 10);
    const neck = tip.clone().sub(along.clone().setLength(head));
    this.line(from, tip, colour);
    for (const side of perpendiculars(along))
      for (const spread of [-0.4, 0.4]) this.line(tip, neck.clone().addScaledVector(side, spread * head), colour);
  }

  /** An arrow that turns right-handedly about an axis, through `sweep` radians. */
  arc(centre: Vector3, axis: Vector3, radius: number, sweep: number, colour: number): void {
    const [u, v] = perpendiculars(axis);
    const at = (angle: number): Vector3 =>
      centre
        .clone()
        .addScaledVector(u, radius * Math.cos(angle))
        .addScaledVector(v, radius * Math.sin(angle));
    const segments = Math.ceil(sweep / 0.3);
    for (let i = 1; i < segments; i++) this.line(at(((i - 1) * sweep) / segments), at((i * sweep) / segments), colour);
    const last = at(((segments - 1) * sweep) / segments);
    this.arrow(last, at(sweep).sub(last), colour);
  }

  box(bounds: Box3, colour: number): void {
    const { min, max } = bounds;
    const corner = (i: number): Vector3 =>
      new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    for (let i = 0; i < 8; i++)
      for (const bit of [1, 2, 4]) if (!(i & bit)) this.line(corner(i), corner(i | bit), colour);
  }

  /** Uploads the lines that were added since the last call. */
  finish(): void {
    this.lines.geometry.setDrawRange(0, this.#count);
    this.lines.visible = this.#count > 0;
    for (const attribute of [this.#points, this.#colours]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, 3 * this.#count);
      attribute.needsUpdate = true;
    }
    this.#count = 0;
  }
}
