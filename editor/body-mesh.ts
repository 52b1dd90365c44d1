import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  WireframeGeometry,
} from "three";
import type { ShapeView } from "../runtime/index";
import type { BodyPose, Frame } from "./messages";

const COLOURS: Record<string, number> = {
  wood: 0xb98a55,
  concrete: 0x8b909a,
  grass: 0x5f9455,
  dirt: 0x7d6146,
  sand: 0xcdb884,
  mud: 0x57432f,
  slime: 0x6fae3c,
  flesh: 0xd99a86,
  ice: 0xb4dff0,
  glass: 0xa6d5dd,
  rubber: 0x3c4048,
  rubbertire: 0x3c4048,
};
const MOVING = 0xf2a93b;
const FROZEN = 0x62708a;

const EDGE = new LineBasicMaterial({ color: 0x000000, transparent: true, opacity: 0.35 });

function geometryOf(shape: ShapeView): BufferGeometry {
  if (shape.type === "mesh") {
    const corners = shape.triangles.flatMap((triangle) => triangle.flatMap((index) => shape.vertices[index]));
    const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(corners, 3));
    geometry.computeVertexNormals();
    return geometry;
  }
  if (shape.type === "box") return new BoxGeometry(...shape.size);
  if (shape.type === "sphere") return new SphereGeometry(shape.radius, 32, 16);
  const { radius, height } = shape;
  const upright =
    shape.type === "cylinder"
      ? new CylinderGeometry(radius, radius, height, 32)
      : new CapsuleGeometry(radius, height - 2 * radius, 8, 32);
  return upright.rotateX(Math.PI / 2);
}

/** Lines that show which way a body is turned: a box's edges, and a few meridians on anything round. */
function outlineOf(shape: ShapeView, geometry: BufferGeometry): BufferGeometry {
  if (shape.type === "sphere") return new EdgesGeometry(new SphereGeometry(shape.radius * 1.002, 32, 16), 11);
  if (shape.type !== "cylinder") return new EdgesGeometry(geometry, shape.type === "mesh" ? 30 : 11);
  return new WireframeGeometry(
    new CylinderGeometry(shape.radius, shape.radius, shape.height * 1.01, 6).rotateX(Math.PI / 2),
  );
}

type ShapeMesh = Mesh<BufferGeometry, MeshStandardMaterial>;

function meshOf(shape: ShapeView, frozen: boolean): ShapeMesh {
  const { material, sensor, pos, quat } = shape;
  const geometry = geometryOf(shape);
  const color = COLOURS[material] ?? (frozen ? FROZEN : MOVING);
  const clear =
    sensor || material === "glass" ? { transparent: true, opacity: sensor ? 0.15 : 0.45, depthWrite: false } : {};
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.6, side: DoubleSide, ...clear }));
  Object.assign(mesh, { castShadow: !sensor, receiveShadow: true });
  mesh.position.fromArray(pos);
  mesh.quaternion.set(quat[1], quat[2], quat[3], quat[0]);
  return mesh.add(new LineSegments(outlineOf(shape, geometry), EDGE));
}

/** Makes meshes for bodies. Bodies that look alike share their geometry and material. */
export class BodyMeshes {
  readonly #looks = new Map<number, readonly ShapeView[]>();
  readonly #originals = new Map<string, Group>();

  learn(looks: Frame["looks"]): void {
    for (const [look, shapes] of looks) this.#looks.set(look, shapes);
  }

  /** `group` itself, if it still looks like the body. */
  meshFor({ look, frozen }: BodyPose, group: Group | undefined): Group {
    const name = `${look} ${frozen}`;
    if (group?.name === name) return group;
    let original = this.#originals.get(name);
    if (!original) {
      original = Object.assign(new Group(), { name }).add(
        ...(this.#looks.get(look) ?? []).map((shape) => meshOf(shape, frozen)),
      );
      this.#originals.set(name, original);
    }
    return original.clone();
  }

  dispose(): void {
    for (const { geometry, material, children } of [...this.#originals.values()].flatMap(
      (group) => group.children as ShapeMesh[],
    )) {
      for (const resource of [geometry, material, (children[0] as LineSegments).geometry]) resource.dispose();
    }
    this.#originals.clear();
    this.#looks.clear();
  }
}
