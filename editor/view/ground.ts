import {
  CanvasTexture,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  RepeatWrapping,
  SRGBColorSpace,
  type Vector3,
} from "three";

/** In units. */
const CELL = 50;
export const GROUND_SIZE = 8000;
const PIXELS = 128;

/** A texture fades into the distance cleanly, where drawn lines would shimmer. */
function gridTexture(fill: string, lines: string): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  Object.assign(pen, { fillStyle: fill, strokeStyle: lines, lineWidth: 3 });
  pen.fillRect(0, 0, PIXELS, PIXELS);
  pen.strokeRect(0, 0, PIXELS, PIXELS);
  const texture = new CanvasTexture(canvas);
  texture.repeat.setScalar(GROUND_SIZE / CELL);
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
    anisotropy: 4,
  });
}

/** The plane z = 0. In a scene with no ground only its grid is drawn, to judge motion by. */
export class Ground {
  readonly mesh = new Mesh(new PlaneGeometry(GROUND_SIZE, GROUND_SIZE, 16, 16), new MeshLambertMaterial());

  paint(solid: boolean, { ground, grid }: { ground: string; grid: string }): void {
    this.mesh.material.map?.dispose();
    this.mesh.material.dispose();
    this.mesh.material = new MeshLambertMaterial({
      map: gridTexture(solid ? ground : "#0000", grid),
      transparent: !solid,
      depthWrite: solid,
    });
    this.mesh.receiveShadow = solid;
  }

  /** Moves by whole cells, so that it seems endless and still. */
  centreOn({ x, y }: Vector3): void {
    this.mesh.position.set(Math.round(x / CELL) * CELL, Math.round(y / CELL) * CELL, 0);
  }
}
