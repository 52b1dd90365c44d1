/**
 * The embedder's code that runs within each tick. A controller may read the simulation, and may call `set`, `push`,
 * `add` and `remove`.
 */
export interface Controller {
  /**
   * Controllers run in ascending order. Those with equal `order` run in the order in which they were added. Default: 0.
   */
  readonly order?: number;
  /** Runs after the chips, and before parts, gravity and fluids apply their forces. */
  beforeStep?(): void;
  /** Runs after the physics step, and before expectations are checked and listeners are called. */
  afterStep?(): void;
}

export const PHASES = ["beforeStep", "afterStep"] as const;
export type Phase = (typeof PHASES)[number];

export class Controllers {
  /** Copied on write, so that a running controller may add or remove controllers. */
  #list: readonly { readonly controller: Controller }[] = [];

  add(controller: Controller): () => void {
    const hooks = PHASES.map((phase) => controller?.[phase]).filter((hook) => hook !== undefined);
    if (
      hooks.length === 0 ||
      hooks.some((hook) => typeof hook !== "function") ||
      !Number.isFinite(controller.order ?? 0)
    )
      throw new TypeError(
        "A controller needs a beforeStep or an afterStep function. Its optional order must be a number.",
      );
    const entry = { controller };
    this.#list = [...this.#list, entry].sort((p, q) => (p.controller.order ?? 0) - (q.controller.order ?? 0));
    return () => {
      this.#list = this.#list.filter((other) => other !== entry);
    };
  }

  /** Collects the controllers' exceptions in `errors`, so that the tick can finish before one is rethrown. */
  run(phase: Phase, errors: unknown[]): void {
    for (const { controller } of this.#list) {
      try {
        controller[phase]?.();
      } catch (error) {
        errors.push(error);
      }
    }
  }
}
