import type { Assembly } from "../body/assembly";
import type { Device } from "../device/device";
import type { StepGroup } from "../jolt/stepper";
import type { StepPlan } from "../world/substeps";
import type { World } from "../world/world";
import { Linkage } from "./linkage";
import type { Mechanism } from "./mechanism";

/** What the engine does around each of Jolt's steps, for the assemblies of one plan. */
export class GroupStep implements StepGroup {
  readonly assemblies: readonly Assembly[];
  readonly intervals: readonly number[];
  readonly previousInterval: number;
  readonly needsWarmStart: boolean;
  readonly #corrected: readonly Assembly[];
  readonly #machines: Mechanism[] = [];
  readonly #joints: readonly Device[];

  /** `corrected` has each of the plan's assemblies that has a gyroscopic term or a link. It may have others of the plan's. */
  constructor(
    private readonly world: World,
    { assemblies, intervals, previousInterval, isSplitAtImpacts: isCut }: StepPlan,
    corrected: readonly Assembly[],
  ) {
    this.assemblies = assemblies;
    this.intervals = intervals;
    this.previousInterval = previousInterval;
    this.needsWarmStart = !isCut || assemblies.some((assembly) => world.contacts.isAssemblyTouching(assembly));
    this.#corrected = corrected;
    const linkages = new Set<Linkage>();
    for (const assembly of corrected)
      if (assembly.isConstrained) linkages.add(assembly.linkage ?? new Linkage(assembly));
    // A spring may join two linkages, and must act once.
    const joints = new Set<Device>();
    for (const linkage of linkages) {
      if (linkage.machine) this.#machines.push(linkage.machine);
      for (const joint of linkage.joints) joints.add(joint);
    }
    this.#joints = [...joints];
  }

  beforeStep(seconds: number): void {
    const { contacts } = this.world;
    contacts.beginSubstep(this.intervals.length);
    for (const { gyroscopic, isConstrained: isLinked } of this.#corrected) gyroscopic?.beforeStep(seconds, isLinked);
    for (const joint of this.#joints) joint.type.beforeSubstep?.(joint, seconds);
    for (const machine of this.#machines) machine.beforeStep(seconds, contacts);
  }

  afterStep(seconds: number): void {
    for (const machine of this.#machines) machine.afterStep(seconds, this.world.contacts);
    for (const { gyroscopic, linkage } of this.#corrected)
      gyroscopic?.afterStep(seconds, linkage?.machine !== undefined);
  }
}
