import type { Assembly } from "../body/assembly";
import type { Contacts } from "../collision/contacts";
import type { Device } from "../device/device";
import type { StepGroup } from "../jolt/stepper";
import { cachedLinkageOf, Linkage } from "./linkage";
import type { Mechanism } from "./mechanism";

/** The assemblies of all islands that take the same substeps in a tick. */
export interface StepPlan {
  readonly assemblies: readonly Assembly[];
  /** The length of each substep, in seconds. `previousInterval` is the length of the substep before the first. */
  readonly intervals: readonly number[];
  readonly previousInterval: number;
  /** Whether the tick is split at the predicted impacts of fast bodies. */
  readonly isSplitAtImpacts: boolean;
}

/** Runs the engine's corrections before and after each Jolt step, for the assemblies of one plan. */
export class GroupStep implements StepGroup {
  readonly assemblies: readonly Assembly[];
  readonly intervals: readonly number[];
  readonly previousInterval: number;
  readonly needsWarmStart: boolean;
  readonly #contacts: Contacts;
  readonly #corrected: readonly Assembly[];
  readonly #mechanisms: Mechanism[] = [];
  readonly #joints: readonly Device[];

  /**
   * `corrected` must include each of the plan's assemblies that has a gyroscopic term or a constraint. It may include
   * the plan's other assemblies too.
   */
  constructor(
    { contacts }: { readonly contacts: Contacts },
    { assemblies, intervals, previousInterval, isSplitAtImpacts }: StepPlan,
    corrected: readonly Assembly[],
  ) {
    this.assemblies = assemblies;
    this.intervals = intervals;
    this.previousInterval = previousInterval;
    this.needsWarmStart = !isSplitAtImpacts || assemblies.some((assembly) => contacts.isAssemblyTouching(assembly));
    this.#contacts = contacts;
    this.#corrected = corrected;
    const linkages = new Set<Linkage>();
    for (const assembly of corrected)
      if (assembly.isConstrained) linkages.add(cachedLinkageOf(assembly) ?? new Linkage(assembly));
    // A spring may join two linkages, and must act once.
    const joints = new Set<Device>();
    for (const linkage of linkages) {
      if (linkage.mechanism) this.#mechanisms.push(linkage.mechanism);
      for (const joint of linkage.joints) joints.add(joint);
    }
    this.#joints = [...joints];
  }

  beforeStep(seconds: number): void {
    const contacts = this.#contacts;
    contacts.beginSubstep(this.intervals.length);
    for (const { gyroscopic, isConstrained } of this.#corrected) gyroscopic?.beforeStep(seconds, isConstrained);
    for (const joint of this.#joints) joint.type.beforeSubstep?.(joint, seconds);
    for (const mechanism of this.#mechanisms) mechanism.beforeStep(seconds, contacts);
  }

  afterStep(seconds: number): void {
    for (const mechanism of this.#mechanisms) mechanism.afterStep(seconds, this.#contacts);
    for (const assembly of this.#corrected)
      assembly.gyroscopic?.afterStep(seconds, cachedLinkageOf(assembly)?.mechanism !== undefined);
    for (const joint of this.#joints) joint.type.afterSubstep?.(joint, seconds);
  }
}
