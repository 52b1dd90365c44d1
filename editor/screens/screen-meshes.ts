import { BackSide, CanvasTexture, Group, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace } from "three";
import type { ScreenCamera, ScreenContents } from "../../runtime/screens/index";
import { quaternionOf } from "../build/geometry/pose";
import { Painter } from "./painter";

const PLANE = new PlaneGeometry(1, 1);

/** A screen is usually flush with its body, so it must win the depth test against that face. */
const IN_FRONT = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -2 };

const BACK = new MeshBasicMaterial({ color: 0x2a2f38, side: BackSide });

class ScreenMesh extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  readonly #painter: Painter;
  readonly #texture: CanvasTexture;

  constructor({ name, width, height }: ScreenContents) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
    super(PLANE, new MeshBasicMaterial({ map, ...IN_FRONT }));
    this.#painter = new Painter(canvas);
    this.#texture = map;
    this.userData = { name };
    this.add(new Mesh(PLANE, BACK));
  }

  show(screen: ScreenContents, camera: ScreenCamera): void {
    this.position.fromArray(screen.pos);
    this.quaternion.copy(quaternionOf(screen.quat));
    this.scale.set(screen.size[0], screen.size[1], 1);
    if (this.#painter.paint([screen], () => camera, "#000")) this.#texture.needsUpdate = true;
  }

  release(): void {
    this.removeFromParent();
    this.#texture.dispose();
    this.material.dispose();
  }
}

/** Draws each screen on its part. */
export class ScreenMeshes {
  readonly group = new Group();
  #meshes = new Map<string, ScreenMesh>();

  show(screens: readonly ScreenContents[], camera: ScreenCamera): void {
    const old = this.#meshes;
    this.#meshes = new Map();
    for (const screen of screens) {
      const mesh = old.get(screen.name) ?? new ScreenMesh(screen);
      this.#meshes.set(screen.name, mesh);
      mesh.show(screen, camera);
      if (!mesh.parent) this.group.add(mesh);
    }
    for (const [name, mesh] of old) if (!this.#meshes.has(name)) mesh.release();
  }
}
