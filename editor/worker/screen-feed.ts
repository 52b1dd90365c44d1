import type { ScreenState } from "../../runtime/inspect/index";
import type { ScreenContents } from "../../runtime/screens/index";

/** A screen's objects are left out if the page already has them. */
export type ScreenUpdate = Omit<ScreenState, "objects"> & Partial<Pick<ScreenContents, "objects">>;

/** Sends each screen's objects to the page only when they have changed. */
export class ScreenFeed {
  #sent = new Map<string, ScreenContents["objects"]>();

  updatesFor(screens: readonly ScreenState[]): ScreenUpdate[] {
    const sent = this.#sent;
    if (screens.length + sent.size === 0) return [];
    this.#sent = new Map(screens.map(({ name, objects }) => [name, objects]));
    return screens.map(({ objects, ...rest }) => (sent.get(rest.name) === objects ? rest : { ...rest, objects }));
  }
}
