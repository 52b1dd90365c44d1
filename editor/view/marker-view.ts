import {
  BufferGeometry,
  Group,
  Line,
  LineBasicMaterial,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { MarkerView } from "../../runtime/index";

const BALL = new SphereGeometry(0.5, 16, 8);
const SEGMENT = new BufferGeometry().setFromPoints([new Vector3(0, 0, 0), new Vector3(1, 1, 1)]);

/** Draws the chips' markers. Objects are pooled, and unused ones are hidden. */
export class Markers {
  readonly group = new Group();
  readonly #pool: { ball: Mesh<SphereGeometry, MeshBasicMaterial>; line: Line<BufferGeometry, LineBasicMaterial> }[] =
    [];

  show(markers: readonly MarkerView[]): void {
    while (this.#pool.length < markers.length) {
      const pair = { ball: new Mesh(BALL, new MeshBasicMaterial()), line: new Line(SEGMENT, new LineBasicMaterial()) };
      this.#pool.push(pair);
      this.group.add(pair.ball, pair.line);
    }
    for (const [i, { ball, line }] of this.#pool.entries()) {
      ball.visible = line.visible = false;
      if (i >= markers.length) continue;
      const { pos, to, size, color } = markers[i];
      const shown = to ? line : ball;
      shown.visible = true;
      shown.material.color.set(color);
      shown.position.fromArray(pos);
      // Scaling the unit diagonal by the difference of two points gives the segment between them.
      if (to) line.scale.fromArray(to).sub(line.position);
      else ball.scale.setScalar(size);
    }
  }
}
