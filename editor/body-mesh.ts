import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  WireframeGeometry,
} from "three";
import type { BodyView } from "../runtime/index";

const COLOURS: Record<string, number> = {
  wood: 0xb98a55,
  concrete: 0x8b909a,
  grass: 0x5f9455,
  dirt: 0x7d6146,
  sand: 0xcdb884,
  ice: 0xb4dff0,
  glass: 0xa6d5dd,
  rubber: 0x3c4048,
  rubbertire: 0x3c4048,
};
const MOVING = 0xf2a93b;
const FROZEN = 0x62708a;

const EDGE = new LineBasicMaterial({ color: 0x000000, transparent: true, opacity: 0.35 });

function geometryOf(shape: BodyView["shape"]): BufferGeometry {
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
function outlineOf(shape: BodyView["shape"], geometry: BufferGeometry): BufferGeometry {
  if (shape.type === "sphere") return new EdgesGeometry(new SphereGeometry(shape.radius * 1.002, 32, 16), 11);
  if (shape.type !== "cylinder") return new EdgesGeometry(geometry, shape.type === "box" ? 1 : 11);
  return new WireframeGeometry(
    new CylinderGeometry(shape.radius, shape.radius, shape.height * 1.01, 6).rotateX(Math.PI / 2),
  );
}

const lookOf = ({ shape, material, frozen }: BodyView): string => JSON.stringify([shape, material, frozen]);

/** Makes meshes for bodies. Bodies that look alike share their geometry and material. */
export class BodyMeshes {
  readonly #originals = new Map<string, Mesh<BufferGeometry, MeshStandardMaterial>>();

  /** `mesh` itself, if it still looks like the body. */
  meshFor(body: BodyView, mesh: Mesh | undefined): Mesh {
    const look = lookOf(body);
    if (mesh?.name === look) return mesh;
    let original = this.#originals.get(look);
    if (!original) {
      const geometry = geometryOf(body.shape);
      const color = COLOURS[body.material] ?? (body.frozen ? FROZEN : MOVING);
      original = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.6 }));
      Object.assign(original, { name: look, castShadow: true, receiveShadow: true });
      original.add(new LineSegments(outlineOf(body.shape, geometry), EDGE));
      this.#originals.set(look, original);
    }
    return original.clone();
  }

  dispose(): void {
    for (const { geometry, material, children } of this.#originals.values()) {
      for (const resource of [geometry, material, (children[0] as LineSegments).geometry]) resource.dispose();
    }
    this.#originals.clear();
  }
}
