import {
  BoxGeometry,
  BufferAttribute,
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
import type { Appearance, DrawnVisual, ViewUpdate } from "../worker/messages";

/** How a body is drawn. */
export type BodyStyle = "moving" | "frozen" | "asleep" | "ghost" | "wire";

const EDGE = new LineBasicMaterial({ color: 0x000000, transparent: true, opacity: 0.3 });
const GHOST_EDGE = new LineBasicMaterial({ color: COLOURS.ghost });

export type NewGeometry = Pick<ViewUpdate, "newShapes" | "newMeshes">;

type Geometry = ShapeView | Exclude<DrawnVisual, { type: "model" }>;

function geometryOf(shape: Geometry): BufferGeometry {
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
function outlineOf(shape: Geometry, geometry: BufferGeometry): BufferGeometry {
  if (shape.type === "sphere") return new EdgesGeometry(new SphereGeometry(shape.radius * 1.002, 32, 16), 11);
  if (shape.type !== "cylinder" || shape.height > 2 * shape.radius) return new EdgesGeometry(geometry, 30);
  return new WireframeGeometry(
    new CylinderGeometry(shape.radius, shape.radius, shape.height * 1.01, 6).rotateX(Math.PI / 2),
  );
}

type ShapeMesh = Mesh<BufferGeometry, MeshStandardMaterial>;

type Surface = Pick<ShapeView, "pos" | "quat" | "material" | "color">;

function meshOf(geometry: BufferGeometry, surface: Surface, ownOpacity: number, style: BodyStyle): ShapeMesh {
  const ownColor =
    surface.color ?? MATERIAL_COLOURS[surface.material] ?? COLOURS[style === "frozen" ? style : "moving"];
  const color = style === "ghost" || style === "asleep" ? COLOURS[style] : ownColor;
  const opacity = Math.min(ownOpacity, style === "ghost" ? 0.3 : 1);
  const blending = { transparent: opacity < 1, opacity, depthWrite: opacity === 1 };
  const mesh = new Mesh(
    geometry,
    new MeshStandardMaterial({ color, roughness: 0.6, side: DoubleSide, wireframe: style === "wire", ...blending }),
  );
  Object.assign(mesh, { castShadow: opacity > 0.4, receiveShadow: true });
  mesh.position.fromArray(surface.pos);
  mesh.quaternion.copy(quaternionOf(surface.quat));
  return mesh;
}

function outlinedMeshOf(shape: Geometry & Surface, opacity: number, style: BodyStyle): ShapeMesh {
  const mesh = meshOf(geometryOf(shape), shape, opacity, style);
  return mesh.add(new LineSegments(outlineOf(shape, mesh.geometry), style === "ghost" ? GHOST_EDGE : EDGE));
}

const opacityOf = ({ sensor, material }: ShapeView): number => (sensor ? 0.15 : material === "glass" ? 0.45 : 1);

/** Creates meshes for bodies. Bodies with the same appearance and style share their geometry and material. */
export class BodyMeshes {
  readonly #appearances = new Map<number, Appearance>();
  /** The geometry of each visual's file, by its mesh id. */
  readonly #models = new Map<number, BufferGeometry>();
  readonly #prototypes = new Map<string, Group>();

  add({ newShapes, newMeshes }: NewGeometry): void {
    for (const [shapesId, appearance] of newShapes) this.#appearances.set(shapesId, appearance);
    for (const [meshId, { positions, normals }] of newMeshes) {
      const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
      this.#models.set(meshId, geometry.setAttribute("normal", new BufferAttribute(normals, 3)));
    }
  }

  /** Returns `group` itself if it already has this appearance and this style. */
  meshFor(shapesId: number, style: BodyStyle, group: Group | undefined): Group {
    const name = `${shapesId} ${style}`;
    if (group?.name === name) return group;
    let prototype = this.#prototypes.get(name);
    if (!prototype) {
      prototype = Object.assign(new Group(), { name });
      for (const mesh of this.#meshesOf(this.#appearances.get(shapesId) ?? { shapes: [] }, style)) prototype.add(mesh);
      this.#prototypes.set(name, prototype);
    }
    return prototype.clone();
  }

  dispose(): void {
    for (const { geometry, material, children } of [...this.#prototypes.values()].flatMap(
      (group) => group.children as ShapeMesh[],
    )) {
      for (const resource of [geometry, material, ...children.map((lines) => (lines as LineSegments).geometry)])
        resource.dispose();
    }
    for (const each of [this.#prototypes, this.#appearances, this.#models]) each.clear();
  }

  #meshesOf({ shapes, visuals }: Appearance, style: BodyStyle): ShapeMesh[] {
    if (!visuals || style === "wire") return shapes.map((shape) => outlinedMeshOf(shape, opacityOf(shape), style));
    const [{ material, color }] = shapes;
    // An invisible visual gets no mesh, so that it cannot take a click.
    return visuals.flatMap((visual) =>
      visual.opacity > 0 ? this.#visualMesh({ material, color, ...visual }, style) : [],
    );
  }

  #visualMesh(visual: DrawnVisual & Surface, style: BodyStyle): ShapeMesh {
    if (visual.type !== "model") return outlinedMeshOf(visual, visual.opacity, style);
    const mesh = meshOf(this.#models.get(visual.meshId) as BufferGeometry, visual, visual.opacity, style);
    mesh.scale.setScalar(visual.scale);
    return visual.up === "y" ? mesh.rotateX(Math.PI / 2) : mesh;
  }
}
