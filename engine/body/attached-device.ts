import type { Constraint } from "../jolt/constraint";
import type { Vec3 } from "../math/vec3";
import type { Body } from "./body";

/**
 * A joint or a part, as a body and its contacts see it. `Device` is the only implementation, and documents each
 * member. `devicesOf` in `engine/device/` returns a body's devices with their full type.
 */
export interface AttachedDevice {
  readonly name: string;
  readonly a: Body | undefined;
  readonly b: Body | undefined;
  readonly broken: boolean;
  readonly state: unknown;
  readonly constraints: readonly Constraint[];
  readonly couplesBodies: boolean;
  readonly setup: {
    readonly kind: "joint" | "part";
    readonly typeName: string;
    readonly collide: boolean;
    readonly creator?: string;
    readonly type: { readonly connects?: boolean; readonly heldMass?: number };
  };
  pivotOn(body: Body): Vec3 | undefined;
}
