import { isScreen, type Screen } from "../../../engine/players/screen-cursor";
import { withViewer } from "../../../engine/seats/screen";
import { SCAN_FUEL } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { DrawingDraft } from "../../screens/drawing-draft";
import { BLANK, type Drawing } from "../../screens/objects";
import { quote } from "../../text/suggestions";
import { ownsDevice } from "../calls/ownership";
import type { WorldDraft } from "../draft/draft";

/** The fuel for a run's first use of a screen's name. */
const LOOKUP_FUEL = 300;

export const drawingOf = ({ state }: Screen): Drawing => (state.drawing as Drawing | undefined) ?? BLANK;

/** A chip's subscriptions, each with the last observation that it needs. The keys are the screens' full names. */
export interface ScreenSubscriptions {
  /** The revision of each screen whose changes run the chip. */
  readonly revisions?: ReadonlyMap<string, number>;
  /** The viewers of each of the owner's screens. `version` is the world's when the screens were listed. */
  readonly huds?: { readonly version: number; readonly viewers: ReadonlyMap<string, readonly number[]> };
}

/** A screen as one run sees it. */
export interface OpenScreen {
  readonly device: Screen;
  readonly drawing: DrawingDraft;
  /** The players that the run has connected to the screen's HUD, or disconnected from it. */
  readonly connections: Map<number, boolean>;
}

export function viewersOf({ device, connections }: OpenScreen): readonly number[] {
  return [...connections].reduce((viewers, [id, is]) => withViewer(viewers, id, is), device.state.viewers);
}

/** One run's changes to the screens. A drawing belongs to its screen, so every chip of the owner sees the same one. */
export class ScreensDraft {
  readonly run: Run;
  readonly #byName = new Map<string, OpenScreen | undefined>();
  readonly #byDevice = new Map<Screen, OpenScreen>();

  /** `from` is the uncommitted load that a reload's trial run continues from. */
  constructor(
    readonly bodies: WorldDraft,
    public subscriptions: ScreenSubscriptions,
    private readonly from?: ScreensDraft,
  ) {
    this.run = bodies.run;
  }

  /** Warns and returns undefined unless the name is that of a screen that the chip may draw on. */
  named(name: string): OpenScreen | undefined {
    const known = this.#byName.get(name);
    if (known || this.#byName.has(name)) return known;
    const found = this.find(name);
    if (typeof found === "string") this.run.warnOnce(`Nothing is drawn on ${quote(name.slice(0, 64))}: ${found}.`);
    return this.#byName.set(name, typeof found === "string" ? undefined : this.open(found)).get(name);
  }

  /** Returns the screen, or the reason why the chip cannot use it. */
  find(name: string): Screen | string {
    this.run.charge(LOOKUP_FUEL);
    if (this.run.chip.settings.disabled.has("find")) return 'the "find" functions are switched off for this chip';
    const device = this.bodies.findDevice(name, isScreen);
    if (!isScreen(device)) return "there is no such screen";
    return ownsDevice(this.bodies, device) ? device : "the screen has another owner";
  }

  open(device: Screen): OpenScreen {
    const known = this.#byDevice.get(device);
    if (known) return known;
    const loaded = this.from ? this.from.#byDevice.get(device) : undefined;
    const drawing = new DrawingDraft(this.run, loaded?.drawing.result() ?? drawingOf(device));
    const screen = { device, drawing, connections: new Map(loaded?.connections) };
    this.#byDevice.set(device, screen);
    return screen;
  }

  /** Every screen that has the chip's owner. */
  ownScreens(): Screen[] {
    const devices = [...this.bodies.world.devices];
    this.run.charge(devices.length * SCAN_FUEL);
    return devices.filter(isScreen).filter((device) => ownsDevice(this.bodies, device));
  }

  /** The screen that holds the owner's frame with this name. */
  holderOfFrame(name: string): OpenScreen | undefined {
    const device = this.ownScreens().find((each) => {
      const { frames } = this.#byDevice.get(each)?.drawing ?? drawingOf(each);
      this.run.charge(frames.length * SCAN_FUEL);
      return frames.some((frame) => frame.name === name);
    });
    return device && this.open(device);
  }

  commit(): void {
    for (const screen of this.#byDevice.values()) {
      const { device, drawing } = screen;
      device.state = { ...device.state, drawing: drawing.result(), viewers: viewersOf(screen) };
    }
  }
}
