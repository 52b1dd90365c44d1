/** The sections of the scene as they fill, and the ports that each entity's wires can reach. */
import {
  type DeviceKind,
  type DevicePorts,
  defaultSettingsOf,
  isValidSetting,
  portsOfDevice,
} from "../../../scene/device-types";
import { MAX_COUNTS } from "../../../scene/parse";
import { InputError } from "../../../text/errors";
import type { ImportOutput } from "../../output/import-output";
import { Commented, type SceneObject, type SceneValue, significant } from "../../output/scene-text";
import type { DupeEntity } from "../contraption/entities";
import type { Identities } from "../format/identities";

export type Entry = Record<string, SceneValue | undefined>;

/** A part, a joint or a chip that wires can reach. */
export interface Terminal extends DevicePorts {
  readonly name: string;
  /** The scene's entry, to which constant inputs are added. */
  readonly entry: Entry;
}

/** The game keeps its settings in single precision. */
export const SETTING_DIGITS = 7;

const CHIP_QUOTA = { soft: 5_000_000, hard: 50_000_000, debt: 250_000_000, load: 100_000_000, memory: 16 << 20 };
const QUOTA_NOTE =
  "The game's scripts edit contraptions freely, and an edit costs much fuel here, so the quotas are raised.";

type Section = "bodies" | "joints" | "parts" | "chips";

export class SceneBuilder {
  readonly materials: Record<string, SceneObject> = {};
  readonly sections: Record<Section, Map<string, Entry>> = {
    bodies: new Map(),
    joints: new Map(),
    parts: new Map(),
    chips: new Map(),
  };
  readonly wires = new Map<string, string>();
  /** A clutch's controller has a terminal for each pair of bodies. Any other entity has one at most. */
  readonly terminals = new Map<DupeEntity, Terminal[]>();

  constructor(
    readonly output: ImportOutput,
    readonly identities: Identities,
    readonly entities: ReadonlyMap<number, DupeEntity>,
  ) {}

  /** The entity that a saved number refers to. */
  entity(id: number | undefined): DupeEntity | undefined {
    return id === undefined ? undefined : this.entities.get(id);
  }

  add(section: Section, name: string, entry: Entry): void {
    if (this.sections[section].set(name, entry).size > MAX_COUNTS[section])
      throw new InputError(`The dupe is too large: a scene holds at most ${MAX_COUNTS[section]} ${section}.`);
  }

  addWire(input: string, source: string): void {
    if (this.wires.set(input, source).size > MAX_COUNTS.wires)
      throw new InputError(`The dupe is too large: a scene holds at most ${MAX_COUNTS.wires} wires.`);
  }

  /**
   * Adds a joint or a part. `mount` has the keys that are known to be valid. Of `settings`, those that have their default
   * values are left out, and invalid ones are reported. Returns undefined if the settings conflict.
   */
  addDevice(
    kind: DeviceKind,
    name: string,
    place: string,
    mount: Entry & { type: string },
    settings: Entry = {},
  ): Terminal | undefined {
    const { type } = mount;
    const defaults = defaultSettingsOf(kind, type);
    const entry: Entry = { ...mount };
    for (const [key, saved] of Object.entries(settings)) {
      const value = typeof saved === "number" && Number.isFinite(saved) ? significant(saved, SETTING_DIGITS) : saved;
      if (value === undefined || JSON.stringify(value) === JSON.stringify(defaults[key])) continue;
      if (isValidSetting(kind, type, key, value)) entry[key] = value;
      else this.output.report.guess(place, `The saved value for "${key}" is out of range, so the default is used.`);
    }
    const ports = portsOfDevice(kind, type, entry);
    if (typeof ports === "string") {
      this.output.report.drop(place, `The ${type}'s settings conflict. ${ports}`);
      return undefined;
    }
    this.add(kind, name, entry);
    return { ...ports, name, entry };
  }

  /** Makes the terminal the target of the entity's wires. */
  attach(entity: DupeEntity | undefined, terminal: Terminal | undefined): void {
    if (entity && terminal && !this.terminals.get(entity)?.push(terminal)) this.terminals.set(entity, [terminal]);
  }

  toScene(): SceneObject {
    const sections = Object.entries(this.sections).map(([section, entries]) => [section, Object.fromEntries(entries)]);
    const world = this.sections.chips.size ? new Commented(QUOTA_NOTE, { quota: CHIP_QUOTA }) : undefined;
    return { world, materials: this.materials, ...Object.fromEntries(sections), wires: Object.fromEntries(this.wires) };
  }
}
