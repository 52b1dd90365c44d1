import { type Box3, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { UP } from "./transforms";

/** From the subject to the eye. */
const BACK = new Vector3(0.55, -0.78, 0.36).normalize();

/** The camera stays still until its subject strays this far from the middle, as a share of the camera's distance. */
const SLACK = 0.13;

export class Camera extends PerspectiveCamera {
  readonly controls: OrbitControls;

  constructor(canvas: HTMLElement) {
    super(40, 1, 2, 50_000);
    this.up.copy(UP);
    this.controls = new OrbitControls(this, canvas);
    this.controls.maxDistance = 20_000;
  }

  frame(bounds: Box3): void {
    const { target } = this.controls;
    const size = bounds.isEmpty() ? 0 : bounds.getSize(new Vector3()).length();
    bounds.getCenter(target);
    this.position.copy(target).addScaledVector(BACK, Math.min(4000, 150 + 1.8 * size));
  }

  /** A camera fixed on its subject would hide the very motion that the user is tuning, so it follows on a leash. */
  follow(subject: Vector3): void {
    const { target } = this.controls;
    const strayed = subject.clone().sub(target);
    strayed.setLength(Math.max(0, strayed.length() - SLACK * this.controls.getDistance()));
    target.add(strayed);
    this.position.add(strayed);
  }
}
