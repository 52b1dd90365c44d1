import type Jolt from "jolt-physics";
import { ContactCache } from "./contact-cache";
import type { ContactHandler, ContactListener } from "./contact-listener";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import { setPreviousStep } from "./state";
import { MAX_CONTACTS, MAX_PAIRS, pairCacheIsFull } from "./system";

/** Bodies that take the same substeps in a tick, and have no contact or constraint with any other awake body. */
export interface StepGroup {
  readonly assemblies: readonly { readonly joltBody: JoltBody }[];
  /** The length of each substep, in seconds. `previousInterval` is the length of the substep before the first. */
  readonly intervals: readonly number[];
  readonly previousInterval: number;
  /** False if none of the bodies had a contact in the last tick that needs warm starting. */
  readonly needsWarmStart: boolean;
  beforeStep(seconds: number): void;
  afterStep(seconds: number): void;
}

const TOO_MANY_CONTACTS = `the world has more than ${MAX_CONTACTS} contacts at once`;

/** Jolt steps all awake bodies at once. To give each group its own substeps, this class suspends the other groups. */
export class Stepper {
  /** The length of Jolt's last step, or NaN if that is not known. */
  previousInterval = Number.NaN;
  /** Collects the bodies that wake during one group's substeps. Undefined if there is only one group. */
  woken: JoltBody[] | undefined;
  readonly #physics: Jolt.PhysicsSystem;
  #overflow: string | undefined;

  constructor(
    private readonly jolt: JoltInstance,
    private readonly system: Jolt.JoltInterface,
    private readonly listener: ContactListener,
  ) {
    this.#physics = system.GetPhysicsSystem();
  }

  /** Jolt silently drops contacts beyond its limits. Returns the reason if that happened. */
  step(groups: readonly StepGroup[], contacts: ContactHandler): string | undefined {
    this.#overflow = undefined;
    if (groups.length === 1) this.#stepGroup(groups[0], contacts);
    else this.#stepInTurn(groups, contacts);
    return this.#overflow;
  }

  #stepInTurn(groups: readonly StepGroup[], contacts: ContactHandler): void {
    const cache = new ContactCache(this.jolt, this.#physics);
    const done: JoltBody[] = [];
    for (const { assemblies } of groups.slice(1)) for (const { joltBody } of assemblies) joltBody.suspend();
    for (const [i, group] of groups.entries()) {
      for (const { joltBody } of group.assemblies) joltBody.resume();
      if (i > 0 && group.needsWarmStart) cache.restoreLastTick();
      const woken: JoltBody[] = [];
      this.woken = woken;
      this.#stepGroup(group, contacts);
      this.woken = undefined;
      cache.keepFound();
      if (i === groups.length - 1) break;
      for (const joltBody of [...group.assemblies.map((assembly) => assembly.joltBody), ...woken]) {
        joltBody.suspend();
        done.push(joltBody);
      }
    }
    for (const joltBody of done) joltBody.resume();
    if (!cache.finish()) this.#overflow = TOO_MANY_CONTACTS;
  }

  #stepGroup(group: StepGroup, contacts: ContactHandler): void {
    const { intervals, previousInterval } = group;
    if (previousInterval !== this.previousInterval) setPreviousStep(this.jolt, this.#physics, previousInterval);
    // Jolt clears the forces after each step.
    const forced = intervals.length > 1 ? group.assemblies.map(({ joltBody }) => joltBody) : [];
    const forces = forced.map((joltBody) => joltBody.force);
    for (const seconds of intervals) {
      for (let i = 0; i < forced.length; i++) if (forced[i].awake) forced[i].setForce(forces[i]);
      group.beforeStep(seconds);
      this.listener.listen(contacts);
      this.listener.interval = seconds;
      this.system.Step(seconds, 1);
      if (this.listener.count >= MAX_CONTACTS) this.#overflow = TOO_MANY_CONTACTS;
      if (pairCacheIsFull(this.jolt, this.#physics))
        this.#overflow ??= `the bounds of more than ${MAX_PAIRS} pairs of bodies overlap at once`;
      group.afterStep(seconds);
    }
    // Jolt does not record the length of a step in which no body is awake.
    const isSteady = intervals.every((seconds) => seconds === previousInterval);
    this.previousInterval = isSteady ? previousInterval : Number.NaN;
  }
}
