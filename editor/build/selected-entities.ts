import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { definingEntity, type SceneJson } from "./refactor/scene-json";

/** The entities that the user has picked in the view or in the outline. The last pick is also the one that Inspect shows. */
export class SelectedEntities {
  readonly #picks = signal<readonly string[]>([]);

  /** In the order of picking. A pick may be inside an instance or a ragdoll. */
  readonly picked = computed((): readonly string[] => {
    const last = this.last.value;
    if (last === undefined) return [];
    return this.#picks.value.at(-1) === last ? this.#picks.value : [last];
  });

  /** The entities in the scene's own text that the picks belong to. */
  readonly names = computed((): readonly string[] => [
    ...new Set(this.picked.value.flatMap((name) => this.#entityOf(name) ?? [])),
  ]);

  constructor(
    private readonly last: Signal<string | undefined>,
    private readonly scene: ReadonlySignal<SceneJson | undefined>,
  ) {}

  set(names: readonly string[]): void {
    batch(() => {
      this.#picks.value = names;
      this.last.value = names.at(-1);
    });
  }

  /** Adds the pick, or removes its entity if that is already selected. */
  toggle(name: string): void {
    const entity = this.#entityOf(name);
    const others = this.picked.value.filter((each) => this.#entityOf(each) !== entity);
    this.set(others.length < this.picked.value.length ? others : [...others, name]);
  }

  #entityOf(name: string): string | undefined {
    return definingEntity(this.scene.value ?? {}, name);
  }
}
