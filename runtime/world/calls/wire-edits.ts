/** Calls that add and remove wires between the chips, parts and joints of one owner. */
import { defineCall } from "../../chip/call";
import { PORT_FUEL } from "../../chip/calls/ports";
import type { StateSlice } from "../../chip/extension";
import { text } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { IMPLICIT_OUTPUTS } from "../../chip/wires";
import type { WorldDraft } from "../draft/draft";
import { ownTarget, portNamed, type Target } from "./wirelinks";

const REWIRE_FUEL = 5000;

/** Each edited input and its new source, which is undefined if the input loses its wire. */
const WIRE_EDITS: StateSlice<null, { run: Run; sources: Map<string, string | undefined> }> = {
  name: "wireEdits",
  initial: null,
  begin: (run, _, from) => ({ run, sources: new Map(from?.sources) }),
  stateAfter: () => null,
  commit({ run, sources }) {
    for (const [input, source] of sources) run.chip.runtime.wires.rewire(input, source);
  },
};

/** Returns 0 if the input has this source already. */
function setSource(run: Run, ends: readonly Target[], input: string, source: string | undefined): number {
  const { wires } = run.chip.runtime;
  const { sources } = run.draftOf(WIRE_EDITS);
  if ((sources.has(input) ? sources : wires.sources).get(input) === source) return 0;
  const portCount = ends.reduce((sum, { ports }) => sum + ports.size, 0);
  run.charge(REWIRE_FUEL + 4 * portCount * PORT_FUEL + (sources.size === 0 ? 10 * wires.sources.size * SCAN_FUEL : 0));
  sources.set(input, source);
  return 1;
}

export const WIRE_EDIT_CALLS = {
  /** Takes a target and its input, and then a target and its output. Returns 1 if the wire is new. */
  createWire: defineCall({
    family: "push",
    fuel: PORT_FUEL,
    params: [ownTarget, text, ownTarget, text],
    returns: "number",
    handle({ run }: WorldDraft, to, inputName, from, outputName) {
      if (!to || !from) return 0;
      const [input, output] = [portNamed(to, "input", inputName), portNamed(from, "output", outputName)];
      // A port hides the implicit output of the same name.
      const type = output?.type ?? (from.ports.has(outputName) ? undefined : IMPLICIT_OUTPUTS.get(outputName));
      if (!input || input.type !== type) return 0;
      return setSource(run, [to, from], `${to.name}.${input.name}`, `${from.name}.${output?.name ?? outputName}`);
    },
  }),

  /** Takes a target and its input. Returns 1 if the input had a wire. */
  deleteWire: defineCall({
    family: "push",
    fuel: PORT_FUEL,
    params: [ownTarget, text],
    returns: "number",
    handle: ({ run }: WorldDraft, to, name) =>
      to ? setSource(run, [to], `${to.name}.${portNamed(to, "input", name)?.name ?? name}`, undefined) : 0,
  }),
};
