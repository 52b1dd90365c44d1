/** Facts about the types of joints and parts, for a program that writes a scene and has no world. */
import { type DeviceType, inputSpecsOf, outputSpecsOf, type PortSpec } from "../../engine/device/definition";
import { JOINT_TYPES, PART_TYPES } from "../../engine/world/catalogue";
import { type DeviceKind, deviceSchemas } from "./schema/device";

export { CUSHION as SEAT_CUSHION } from "../../engine/seats/seat";

export type { DeviceKind };

export interface DevicePorts {
  readonly inputs: Readonly<Record<string, Pick<PortSpec, "type" | "encodes">>>;
  readonly outputs: Readonly<Record<string, Pick<PortSpec, "type" | "encodes">>>;
  readonly aliases?: DeviceType["aliases"];
}

const typeNamed = (kind: DeviceKind, name: string): DeviceType => (kind === "joints" ? JOINT_TYPES : PART_TYPES)[name];

const defaults = new Map<DeviceType, Readonly<Record<string, unknown>>>();

/** The default of each of the type's own settings. */
export function defaultSettingsOf(kind: DeviceKind, typeName: string): Readonly<Record<string, unknown>> {
  const type = typeNamed(kind, typeName);
  const { shape } = deviceSchemas(kind)[typeName];
  const found =
    defaults.get(type) ??
    Object.fromEntries(Object.keys(type.settings).map((key) => [key, shape[key].safeParse(undefined).data]));
  defaults.set(type, found);
  return found;
}

export const isValidSetting = (kind: DeviceKind, typeName: string, key: string, value: unknown): boolean =>
  deviceSchemas(kind)[typeName].shape[key].safeParse(value).success;

/** The ports of a device whose settings are each valid, or the reason that the settings conflict. */
export function portsOfDevice(kind: DeviceKind, typeName: string, given: object): DevicePorts | string {
  const type = typeNamed(kind, typeName);
  const settings = { ...defaultSettingsOf(kind, typeName), ...given };
  const { aliases } = type;
  return (
    type.check?.(settings) ?? { inputs: inputSpecsOf(type, settings), outputs: outputSpecsOf(type, settings), aliases }
  );
}
