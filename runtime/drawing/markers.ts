import { z } from "zod";
import { color, number, type Triple, triple } from "../../engine/math/value-schemas";
import { defineCall } from "../chip/call";
import type { Chip } from "../chip/chip";
import type { Extension } from "../chip/extension";
import { options, shortText } from "../chip/params";
import { HostCallError } from "../sandbox/fault";

const MAX_MARKERS = 256;
const MAX_NAME = 64;

/** A ball at `pos`, or a line from `pos` to `to`, that a chip has drawn. */
export interface Marker {
  readonly pos: Triple;
  readonly to?: Triple;
  /** The ball's diameter, in units. */
  readonly size: number;
  /** `#rrggbb` */
  readonly color: string;
}

type Draft = Map<string, Marker>;

const MARKER = { family: "marker", fuel: 1500 } as const;

const markerName = shortText(MAX_NAME, `A marker's name has at most ${MAX_NAME} characters`);

const markerSchema = z.strictObject({
  pos: triple(),
  to: triple().optional(),
  size: number(0, 1000).default(6),
  color: color.default("#4fd1ff"),
});

export const MARKER_CALLS = {
  setMarker: defineCall({
    ...MARKER,
    params: [markerName, options(markerSchema)],
    handle(markers: Draft, name, marker) {
      if (markers.size >= MAX_MARKERS && !markers.has(name))
        throw new HostCallError(`A chip may have ${MAX_MARKERS} markers`);
      markers.set(name, marker);
    },
  }),

  removeMarker: defineCall({
    ...MARKER,
    params: [markerName],
    handle: (markers: Draft, name) => void markers.delete(name),
  }),
};

/** The state is a chip's markers, by name. */
export const MARKERS: Extension<ReadonlyMap<string, Marker>, Draft> = {
  name: "markers",
  calls: MARKER_CALLS,
  initial: new Map(),
  begin: (_, markers) => new Map(markers),
  stateAfter: (markers) => markers,
};

export interface MarkerView extends Marker {
  readonly chip: string;
  readonly name: string;
}

export const viewMarkers = (chip: Chip): MarkerView[] =>
  Array.from(chip.stateOf(MARKERS), ([name, marker]) => ({ chip: chip.name, name, ...structuredClone(marker) }));
