/** The embedder's own code, which runs within each tick. It may read, `set`, `push`, `add` and `remove`. */
export interface Controller {
  /** Lower runs first; those with the same order run as they were added. Default: 0. */
  readonly order?: number;
  /** After the chips have run, and before parts, gravity and fluids add their forces. */
  beforeStep?(): void;
  /** After the world has moved, and before expectations are checked and listeners are told. */
  afterStep?(): void;
}

export const PHASES = ["beforeStep", "afterStep"] as const;
export type Phase = (typeof PHASES)[number];

export class Controllers {
  /** Replaced, never changed, so that a controller may add or remove others. */
  #list: readonly { readonly controller: Controller }[] = [];

  add(controller: Controller): () => void {
    const hooks = PHASES.map((phase) => controller?.[phase]).filter((hook) => hook !== undefined);
    if (
      hooks.length === 0 ||
      hooks.some((hook) => typeof hook !== "function") ||
      !Number.isFinite(controller.order ?? 0)
    )
      throw new TypeError("A controller has the function beforeStep, afterStep or both, and may have a number order.");
    const entry = { controller };
    this.#list = [...this.#list, entry].sort((p, q) => (p.controller.order ?? 0) - (q.controller.order ?? 0));
    return () => {
      this.#list = this.#list.filter((other) => other !== entry);
    };
  }

  /** What they throw goes into `errors`, so that the tick can be finished first. */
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
