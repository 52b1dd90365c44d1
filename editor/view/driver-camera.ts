import { MathUtils, Matrix4, Object3D, Quaternion, Vector3 } from "three";
import { quaternionOfAngles, vectorOf } from "../build/geometry/pose";
import type { DrivenView, Turn } from "../worker/messages";
import type { Camera } from "./camera";
import { interpolatePose } from "./transforms";

/** A three.js camera looks along −Z with +Y up, and a player along +X with +Z up. */
const CAMERA_AXES = new Quaternion().setFromRotationMatrix(
  new Matrix4().makeBasis(new Vector3(0, -1, 0), new Vector3(0, 0, 1), new Vector3(-1, 0, 0)),
);

/** One step of the wheel, as a fraction of the camera's distance. */
const ZOOM_STEP = 0.15;
/** The chase camera stays this far above the ground, in units. */
const GROUND_CLEARANCE = 6;

/** The game gives a field of view as the horizontal angle of a 4:3 picture, and three.js takes the vertical one. */
const verticalFov = (degrees: number): number =>
  MathUtils.radToDeg(2 * Math.atan(0.75 * Math.tan(MathUtils.degToRad(degrees) / 2)));

/** Borrows the view's camera while the user drives, and draws the crosshair. */
export class DriverCamera {
  /** The pivot of the camera's arm. */
  readonly arm = new Object3D();
  readonly #crosshair = Object.assign(document.createElement("div"), { id: "crosshair", hidden: true });
  /** The orbit camera's state, for its return. */
  #borrowed: { readonly position: Vector3; readonly fov: number } | undefined;
  /** How far the wheel has moved the camera back, and the camera's whole distance from the pivot, in units. */
  #zoom = 0;
  #distance = 0;

  constructor(
    private readonly camera: Camera,
    container: HTMLElement,
  ) {
    container.append(this.#crosshair);
  }

  zoomBy(steps: number): void {
    this.#zoom += steps * ZOOM_STEP * Math.max(this.#distance, 100);
  }

  show(earlier: DrivenView | undefined, now: DrivenView, fraction: number, aim: Turn, hasGround: boolean): void {
    const { camera, arm } = this;
    this.#borrowed ??= { position: camera.position.clone(), fov: camera.fov };
    // A change of camera is a cut.
    const before = earlier?.camera === now.camera && earlier.followsAim === now.followsAim ? earlier : now;
    interpolatePose(arm, before, now, fraction);
    if (now.followsAim) arm.quaternion.multiply(quaternionOfAngles([...aim, 0]));
    this.#zoom = MathUtils.clamp(this.#zoom, ...now.zoomRange);
    const offset = vectorOf(before.offset).lerp(vectorOf(now.offset), fraction);
    if (now.camera === "chase") offset.setLength(offset.length() + this.#zoom);
    else offset.x -= this.#zoom;
    this.#distance = offset.length();
    offset.applyQuaternion(arm.quaternion);
    const room = arm.position.z - GROUND_CLEARANCE;
    if (now.camera === "chase" && hasGround && room > 0 && -offset.z > room) offset.multiplyScalar(room / -offset.z);
    camera.position.copy(arm.position).add(offset);
    camera.quaternion.copy(arm.quaternion).multiply(CAMERA_AXES);
    this.#setFov(verticalFov(now.fov));
    camera.updateMatrixWorld();
    this.#placeCrosshair(now);
  }

  /** Gives the camera back to the orbit controls, if it is borrowed. */
  release(): void {
    if (!this.#borrowed) return;
    this.camera.position.copy(this.#borrowed.position);
    this.#setFov(this.#borrowed.fov);
    this.#borrowed = undefined;
    this.#zoom = 0;
    this.#crosshair.hidden = true;
  }

  #setFov(fov: number): void {
    this.camera.fov = fov;
    this.camera.updateProjectionMatrix();
  }

  /** Only the chase camera is away from the line of sight that scripts use. */
  #placeCrosshair({ crosshair, camera }: DrivenView): void {
    const { x, y, z } = crosshair && camera === "chase" ? vectorOf(crosshair).project(this.camera) : new Vector3();
    this.#crosshair.hidden = !crosshair || Math.abs(z) > 1;
    Object.assign(this.#crosshair.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
  }
}
