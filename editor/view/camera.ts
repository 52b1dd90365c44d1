import { type Box3, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { UP } from "../build/geometry/pose";

/** The initial direction from the camera's target to the camera. */
const VIEW_DIRECTION = new Vector3(0.55, -0.78, 0.36).normalize();

/**
 * The camera stays still until the followed body is this far from its target, as a fraction of the camera's distance.
 */
const DEAD_ZONE = 0.13;

export class Camera extends PerspectiveCamera {
  readonly controls: OrbitControls;

  constructor(canvas: HTMLElement) {
    super(40, 1, 2, 50_000);
    this.up.copy(UP);
    this.controls = new OrbitControls(this, canvas);
    this.controls.maxDistance = 20_000;
  }

  fit(bounds: Box3): void {
    const { target } = this.controls;
    const size = bounds.isEmpty() ? 0 : bounds.getSize(new Vector3()).length();
    bounds.getCenter(target);
    this.position.copy(target).addScaledVector(VIEW_DIRECTION, Math.min(4000, 150 + 1.8 * size));
  }

  /** Follows a point with a dead zone. A camera locked to a body would hide the motion that the user is tuning. */
  follow(point: Vector3): void {
    const { target } = this.controls;
    const offset = point.clone().sub(target);
    offset.setLength(Math.max(0, offset.length() - DEAD_ZONE * this.controls.getDistance()));
    target.add(offset);
    this.position.add(offset);
  }
}
