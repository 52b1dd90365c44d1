import { type BufferGeometry, DoubleSide, Group, Mesh, MeshLambertMaterial, Plane } from "three";
import type { DeviceView } from "../../runtime/inspect/index";
import { vectorOf } from "../build/geometry/pose";
import { hologramGeometry } from "./hologram-shapes";
import { interpolatePose, withPrevious } from "./transforms";

type HologramView = NonNullable<DeviceView["holograms"]>[number];
type HologramMesh = Mesh<BufferGeometry, MeshLambertMaterial>;

/** A scale of 0 would leave a shape with no normals. */
const nonZero = (scale: number): number => (Math.abs(scale) < 1e-4 ? 1e-4 : scale);

function applyStyle(mesh: HologramMesh, { shape, scale, color, opacity, shaded }: HologramView["style"]): void {
  const { material } = mesh;
  const isTransparent = opacity < 1;
  mesh.geometry = hologramGeometry(shape);
  mesh.scale.set(nonZero(scale.x), nonZero(scale.y), nonZero(scale.z));
  material.color.set(shaded ? color : 0);
  material.emissive.set(shaded ? 0 : color);
  if (material.transparent !== isTransparent) material.needsUpdate = true;
  Object.assign(material, { opacity, transparent: isTransparent, depthWrite: !isTransparent });
}

/** Clip planes are interpolated with their hologram, or the cut would jitter. */
function planesBetween(previous: HologramView, current: HologramView, fraction: number): Plane[] {
  return current.clips.map((clip, i) => {
    const old = previous.clips.length === current.clips.length ? previous.clips[i] : clip;
    const [point, normal] = [0, 1].map((part) => vectorOf(old[part]).lerp(vectorOf(clip[part]), fraction));
    return new Plane().setFromNormalAndCoplanarPoint(normal.normalize(), point);
  });
}

/** Draws the E2 chips' holograms. Meshes are pooled, and unused ones are hidden. */
export class Holograms {
  readonly group = new Group();
  readonly #pool: HologramMesh[] = [];

  show(before: readonly DeviceView[], now: readonly DeviceView[], fraction: number): void {
    let used = 0;
    for (const [old, { holograms }] of withPrevious(before, now)) {
      for (const [previous, current] of holograms ? withPrevious(old.holograms ?? [], holograms) : []) {
        const mesh = this.#pool[used++] ?? this.#add();
        applyStyle(mesh, current.style);
        interpolatePose(mesh, previous, current, fraction);
        mesh.material.clippingPlanes = current.clips.length ? planesBetween(previous, current, fraction) : null;
      }
    }
    for (const [i, mesh] of this.#pool.entries()) mesh.visible = i < used;
  }

  #add(): HologramMesh {
    const mesh = new Mesh(hologramGeometry("cube"), new MeshLambertMaterial({ side: DoubleSide }));
    this.#pool.push(mesh);
    this.group.add(mesh);
    return mesh;
  }
}
