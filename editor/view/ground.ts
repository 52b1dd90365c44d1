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
const CELL_SIZE = 50;
export const GROUND_SIZE = 8000;
const TEXTURE_PIXELS = 128;

/** The grid is a texture, because lines would shimmer in the distance. */
function gridTexture(fill: string, lines: string): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: TEXTURE_PIXELS, height: TEXTURE_PIXELS });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  Object.assign(context, { fillStyle: fill, strokeStyle: lines, lineWidth: 3 });
  context.fillRect(0, 0, TEXTURE_PIXELS, TEXTURE_PIXELS);
  context.strokeRect(0, 0, TEXTURE_PIXELS, TEXTURE_PIXELS);
  const texture = new CanvasTexture(canvas);
  texture.repeat.setScalar(GROUND_SIZE / CELL_SIZE);
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
    anisotropy: 4,
  });
}

/** The plane z = 0. A scene with no ground shows only the grid, as a reference for motion. */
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

  /** Moves the plane by whole cells, so that it appears infinite and stationary. */
  centreOn({ x, y }: Vector3): void {
    this.mesh.position.set(Math.round(x / CELL_SIZE) * CELL_SIZE, Math.round(y / CELL_SIZE) * CELL_SIZE, 0);
  }
}
