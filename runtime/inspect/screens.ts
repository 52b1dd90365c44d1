/** The screens' contents, for a page that resolves them with its own camera. */
import type { ScreenCamera, ScreenContents } from "../screens/display-list";
import { internalsOf } from "../simulation/internals";
import { contentsOf, defaultCamera, screensIn } from "../simulation/screen-views";
import type { Simulation } from "../simulation/simulation";

export interface ScreenState extends ScreenContents {
  /** The camera that `Simulation.screens` uses by default. */
  readonly eye: ScreenCamera;
}

/** Each screen needs a texture, so the editor draws no more than this many. */
const MAX_DRAWN = 64;

export const screenNamesOf = (sim: Simulation): string[] =>
  screensIn(internalsOf(sim).live.world).map(({ name }) => name);

export function screenStatesOf(sim: Simulation): ScreenState[] {
  const { world } = internalsOf(sim).live;
  const screens = screensIn(world).slice(0, MAX_DRAWN);
  return screens.map((screen) => ({ ...contentsOf(world, screen), eye: defaultCamera(world, screen) }));
}
