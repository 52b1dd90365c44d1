/** A robot as its URDF file states it, converted to the scene's units: kg, seconds, units of length and degrees. */
import type { Pose } from "../../../engine/math/pose";
import type { Tensor } from "../../../engine/math/tensor";
import type { Vec3 } from "../../../engine/math/vec3";
import type { Primitive } from "../../scene/geometry";
import { quote } from "../../text/suggestions";
import type { XmlElement } from "../input/xml";

/** Earth's gravity, in units/s². */
export const GRAVITY = 386.1;

export interface MeshReference {
  readonly type: "mesh";
  readonly filename: string;
  /** Converts the file's coordinates to units. */
  readonly scale: Vec3;
}

/** A `<visual>` or a `<collision>`. */
export interface Geometry {
  readonly shape: Primitive | MeshReference;
  readonly pose: Pose;
  readonly color?: string;
  readonly opacity?: number;
}

/** A link's mass properties, in the link's frame. */
export interface Inertial {
  readonly mass: number;
  readonly center: Vec3;
  /** About `center`, in kg·unit². */
  readonly inertia: Tensor;
}

export interface Link {
  readonly name: string;
  /** The link as a report names it. */
  readonly place: string;
  /** A stated mass or inertia may be anything, even NaN. */
  readonly inertial: Inertial | undefined;
  readonly collisions: readonly Geometry[];
  readonly visuals: readonly Geometry[];
}

export const JOINT_TYPES = ["fixed", "revolute", "continuous", "prismatic", "floating", "planar", "spherical"] as const;

/** A prismatic joint's positions are in units and its efforts are forces. The others have degrees and torques. */
export interface Joint {
  readonly name: string;
  readonly place: string;
  readonly element: XmlElement;
  readonly type: (typeof JOINT_TYPES)[number];
  readonly parent: string;
  readonly child: string;
  /** The child's frame in the parent's, where the joint's position is 0. */
  readonly origin: Pose;
  /** A unit vector in the child's frame. */
  readonly axis: Vec3;
  readonly range?: readonly [min: number, max: number];
  readonly effort?: number;
  readonly damping: number;
  readonly friction: number;
  /** The joint's position is `multiplier` times the other joint's, plus `offset`. These two are still in SI units. */
  readonly mimic?: { readonly joint: string; readonly multiplier: number; readonly offset: number };
}

export interface Robot {
  readonly links: readonly Link[];
  readonly joints: readonly Joint[];
}

export const placeOf = (kind: "link" | "joint", name: string): string => `${kind} ${quote(name)}`;
