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
import type { ShapeView } from "../../runtime/index";
import { quaternionOf } from "../build/geometry/pose";
import { COLOURS, MATERIAL_COLOURS } from "../styles/palette";
import type { ViewUpdate } from "../worker/messages";

/** How a body is drawn. */
export type BodyStyle = "moving" | "frozen" | "asleep" | "ghost" | "wire";

const EDGE = new LineBasicMaterial({ color: 0x000000, transparent: true, opacity: 0.3 });
const GHOST_EDGE = new LineBasicMaterial({ color: COLOURS.ghost });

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

/** Lines that show a body's orientation: its edges, or spokes on a wheel. */
function outlineOf(shape: ShapeView, geometry: BufferGeometry): BufferGeometry {
  if (shape.type === "sphere") return new EdgesGeometry(new SphereGeometry(shape.radius * 1.002, 32, 16), 11);
  if (shape.type !== "cylinder" || shape.height > 2 * shape.radius) return new EdgesGeometry(geometry, 30);
  return new WireframeGeometry(
    new CylinderGeometry(shape.radius, shape.radius, shape.height * 1.01, 6).rotateX(Math.PI / 2),
  );
}

type ShapeMesh = Mesh<BufferGeometry, MeshStandardMaterial>;

function meshOf(shape: ShapeView, style: BodyStyle): ShapeMesh {
  const { material, sensor, pos, quat } = shape;
  const ownColor = shape.color ?? MATERIAL_COLOURS[material] ?? COLOURS[style === "frozen" ? style : "moving"];
  const color = style === "ghost" || style === "asleep" ? COLOURS[style] : ownColor;
  const opacity = sensor ? 0.15 : style === "ghost" ? 0.3 : material === "glass" ? 0.45 : 1;
  const geometry = geometryOf(shape);
  const blending = { transparent: opacity < 1, opacity, depthWrite: opacity === 1 };
  const mesh = new Mesh(
    geometry,
    new MeshStandardMaterial({ color, roughness: 0.6, side: DoubleSide, wireframe: style === "wire", ...blending }),
  );
  Object.assign(mesh, { castShadow: opacity > 0.4, receiveShadow: true });
  mesh.position.fromArray(pos);
  mesh.quaternion.copy(quaternionOf(quat));
  return mesh.add(new LineSegments(outlineOf(shape, geometry), style === "ghost" ? GHOST_EDGE : EDGE));
}

/** Creates meshes for bodies. Bodies with the same shapes and style share their geometry and material. */
export class BodyMeshes {
  readonly #shapesById = new Map<number, readonly ShapeView[]>();
  readonly #prototypes = new Map<string, Group>();

  addShapes(newShapes: ViewUpdate["newShapes"]): void {
    for (const [shapesId, shapes] of newShapes) this.#shapesById.set(shapesId, shapes);
  }

  /** Returns `group` itself if it already has these shapes and this style. */
  meshFor(shapesId: number, style: BodyStyle, group: Group | undefined): Group {
    const name = `${shapesId} ${style}`;
    if (group?.name === name) return group;
    let prototype = this.#prototypes.get(name);
    if (!prototype) {
      prototype = Object.assign(new Group(), { name });
      for (const shape of this.#shapesById.get(shapesId) ?? []) prototype.add(meshOf(shape, style));
      this.#prototypes.set(name, prototype);
    }
    return prototype.clone();
  }

  dispose(): void {
    for (const { geometry, material, children } of [...this.#prototypes.values()].flatMap(
      (group) => group.children as ShapeMesh[],
    )) {
      for (const resource of [geometry, material, (children[0] as LineSegments).geometry]) resource.dispose();
    }
    this.#prototypes.clear();
    this.#shapesById.clear();
  }
}
