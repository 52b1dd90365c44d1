import { z } from "zod";
import { color, number, type Triple, triple } from "../../../engine/math/value-schemas";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { optionsAt, textAt } from "./crossing";

const MAX_MARKERS = 256;
const MAX_NAME = 64;

/** Something that a chip has drawn: a ball at `pos`, or a line from there to `to`. */
export interface Marker {
  readonly pos: Triple;
  readonly to?: Triple;
  /** The ball's diameter, in units. */
  readonly size: number;
  /** `#rrggbb` */
  readonly color: string;
}

const markerSchema = z.strictObject({
  pos: triple(),
  to: triple().optional(),
  size: number(0, 1000).default(6),
  color: color.default("#4fd1ff"),
});

export function mark(run: Run, args: Arguments): void {
  run.require("marker");
  const { markers } = run;
  run.sandbox.charge(PRICE.marker);
  const name = textAt(args, 1);
  if (name.length > MAX_NAME) throw new HostCallError(`A marker's name has at most ${MAX_NAME} characters`);
  if (args.count < 3) markers.delete(name);
  else if (markers.size >= MAX_MARKERS && !markers.has(name))
    throw new HostCallError(`A chip may have ${MAX_MARKERS} markers`);
  else optionsAt(args, 2, markerSchema, (marker) => markers.set(name, marker));
}
