import { computed, signal } from "@preact/signals";
import type { ScreenState } from "../../runtime/inspect/index";
import type { ViewUpdate } from "../worker/messages";

/** The screens at the tick that the page shows. A screen's `objects` keep their identity until they change. */
export class ScreenStore {
  readonly all = signal<readonly ScreenState[]>([]);
  readonly hasAny = computed(() => this.all.value.length > 0);

  update({ world }: ViewUpdate): void {
    const old = this.all.peek();
    if (!world || world.screens.length + old.length === 0) return;
    this.all.value = world.screens.map((screen) => ({
      ...screen,
      objects: screen.objects ?? old.find(({ name }) => name === screen.name)?.objects ?? [],
    }));
  }
}
