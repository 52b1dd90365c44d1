import { Box3, MathUtils, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { UP } from "../build/geometry/pose";

/** The initial direction from the camera's target to the camera. */
const VIEW_DIRECTION = new Vector3(0.55, -0.78, 0.36).normalize();

/**
 * The camera stays still until the followed body is this far from its target, as a fraction of the camera's distance.
 */
const DEAD_ZONE = 0.13;

/** In units. A body whose bounds have a shorter diagonal is **small**: a robot's link, and not a prop of the game. */
const SMALL_BODY = 36;

/** The camera's distance from a group of small bodies, as a multiple of the group's diagonal. */
const CLOSE_UP = 1.9;

/** A close-up's dead zone contains the whole group, so that following one link does not push the others out of view. */
const CLOSE_UP_DEAD_ZONE = 0.5 / CLOSE_UP;

/** In units. Nearer than this, the near plane and the shadow map shrink in proportion. */
const CLOSE_DISTANCE = 400;

const NEAR_PLANE = 2;

const diagonalOf = (bounds: Box3): number => bounds.getSize(new Vector3()).length();

const unionOf = (all: readonly Box3[]): Box3 => all.reduce((union, each) => union.union(each), new Box3());

interface Framing {
  readonly target: Vector3;
  readonly distance: number;
  readonly isCloseUp: boolean;
}

/** The view of the bodies that have the bounds `subjects`. A close-up also includes a small frozen base. */
export function framingOf(subjects: readonly Box3[], frozen: readonly Box3[], aspect: number): Framing {
  const isSmall = (bounds: Box3): boolean => diagonalOf(bounds) < SMALL_BODY;
  const bounds = unionOf(subjects);
  const size = diagonalOf(bounds);
  const reach = bounds.clone().expandByScalar(size / 2);
  const bases = frozen.filter((base) => isSmall(base) && base.intersectsBox(reach));
  const roomy = Math.min(4000, 150 + 1.8 * size);
  // A prop is likely to fly or to drive, and a group in mid-air to fall, so each gets room around it.
  if (size === 0 || !subjects.every(isSmall) || (bases.length === 0 && reach.min.z > 0))
    return { target: bounds.getCenter(new Vector3()), distance: roomy, isCloseUp: false };
  bounds.union(unionOf(bases));
  const close = (CLOSE_UP * diagonalOf(bounds)) / MathUtils.clamp(aspect, 0.5, 1);
  return { target: bounds.getCenter(new Vector3()), distance: Math.min(roomy, close), isCloseUp: true };
}

export class Camera extends PerspectiveCamera {
  readonly controls: OrbitControls;
  #deadZone = DEAD_ZONE;

  constructor(canvas: HTMLElement) {
    super(40, 1, NEAR_PLANE, 50_000);
    this.up.copy(UP);
    this.controls = new OrbitControls(this, canvas);
    this.controls.maxDistance = 20_000;
  }

  /** 1 for a distant camera, and less for a close one. It changes by halves, so that shadows do not crawl in a zoom. */
  get closeness(): number {
    return MathUtils.clamp(2 ** Math.ceil(Math.log2(this.controls.getDistance() / CLOSE_DISTANCE)), 1 / 64, 1);
  }

  fit(subjects: readonly Box3[], frozen: readonly Box3[]): void {
    const { target, distance, isCloseUp } = framingOf(subjects, frozen, this.aspect);
    this.#deadZone = isCloseUp ? CLOSE_UP_DEAD_ZONE : DEAD_ZONE;
    this.controls.target.copy(target);
    this.position.copy(target).addScaledVector(VIEW_DIRECTION, distance);
  }

  scaleNearPlane(scale: number): void {
    if (this.near === NEAR_PLANE * scale) return;
    this.near = NEAR_PLANE * scale;
    this.updateProjectionMatrix();
  }

  /** Follows a point with a dead zone. A camera locked to a body would hide the motion that the user is tuning. */
  follow(point: Vector3): void {
    const { target } = this.controls;
    const offset = point.clone().sub(target);
    offset.setLength(Math.max(0, offset.length() - this.#deadZone * this.controls.getDistance()));
    target.add(offset);
    this.position.add(offset);
  }
}
