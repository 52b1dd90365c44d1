import { DoubleSide, Group, Mesh, MeshStandardMaterial, PlaneGeometry, Vector3 } from "three";
import type { WaterView } from "../worker/messages";

/** Water without edges is drawn this wide, in units. */
const UNBOUNDED_WIDTH = 100_000;

const SQUARE = new PlaneGeometry(1, 1, 32, 32);
const SURFACE = new MeshStandardMaterial({
  color: 0x2f7fc4,
  roughness: 0.25,
  transparent: true,
  opacity: 0.5,
  side: DoubleSide,
  depthWrite: false,
});

export class WaterSurfaces {
  readonly group = new Group();

  show(waters: readonly WaterView[]): void {
    this.group.clear();
    for (const {
      level,
      normal,
      min = [-UNBOUNDED_WIDTH / 2, -UNBOUNDED_WIDTH / 2],
      max = [UNBOUNDED_WIDTH / 2, UNBOUNDED_WIDTH / 2],
    } of waters) {
      const mesh = new Mesh(SQUARE, SURFACE);
      mesh.position.set((min[0] + max[0]) / 2, (min[1] + max[1]) / 2, level);
      mesh.scale.set(max[0] - min[0], max[1] - min[1], 1);
      mesh.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), new Vector3().copy(normal));
      this.group.add(mesh);
    }
  }
}
