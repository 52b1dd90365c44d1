import type { Body, BodySettings } from "../body/body";
import type { Contacts } from "../collision/contacts";
import type { Damage } from "../damage/damage";
import type { Fluids } from "../fluids/fluids";
import type { Water, WindArea } from "../fluids/volumes";
import type { Material } from "../geometry/materials";
import type { Motion, Pose } from "../math/pose";
import type { Vec3 } from "../math/vec3";
import type { Trace, TraceQuery } from "../queries/trace";
import type { Device, DeviceSetup } from "./device";

/** A law's access to the other devices. `DeviceTable` implements it, and documents each member. */
export interface DeviceLookup {
  readonly breakableWeldsLeft: number;
  [Symbol.iterator](): IterableIterator<Device>;
  named(name: string): Device | undefined;
  createdBy(device: Device<unknown, unknown>): Device[];
  referringTo(joint: Device<unknown, unknown>): readonly Device[];
  claim(action: string, body: Body): boolean;
}

/**
 * The part of the world that a device's law can read or change, as `device.world`. A law cannot step or restore the
 * world, add a body, or reach the `JoltWorld`. `World` implements this interface, and documents each member.
 */
export interface DeviceContext {
  readonly settings: {
    readonly gravity: number;
    readonly airDensity: number;
    readonly seed: number;
    readonly maxSubsteps: number;
    readonly water: readonly Water[];
    readonly windAreas: readonly WindArea[];
  };
  readonly ground: Material | undefined;
  readonly tickRate: number;
  readonly tickInterval: number;
  readonly tickCount: number;
  readonly substepInterval: number;

  readonly contacts: Pick<Contacts, "begun" | "bodiesTouching">;
  readonly fluids: Readonly<Pick<Fluids, "wind">>;
  readonly damage: Pick<Damage, "apply" | "explode">;
  readonly devices: DeviceLookup;

  body(id: number): Body | undefined;
  bodyNamed(name: string): Body | undefined;
  bodies(): Iterable<Body>;
  contraptionOf(body: Body): ReadonlySet<Body>;
  trace(query: TraceQuery): Trace;

  // A law may make these edits only in `editBeforeStep` and `afterStep`.
  edit(change: () => void, options?: { byHost?: boolean }): void;
  changeBody(body: Body, settings: Partial<BodySettings>, motion?: Partial<Motion>): void;
  removeBody(body: Body): void;
  addDevice(setup: DeviceSetup, a: Body | undefined, b: Body | undefined, endA: Pose, endB: Pose): Device;
  removeDevice(device: Device): void;
  setBroken(device: Device, broken: boolean): void;

  readonly onWarning: (text: string) => void;
  readonly onBeam: ((from: Vec3, to: Vec3, hit: boolean) => void) | undefined;
}
