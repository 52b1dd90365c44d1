import { type LqrDesign, loopSignals, regulatorChip, withRegulator } from "../../../runtime/control/index";
import type { Simulation } from "../../../runtime/index";
import { metersOf, ownerOf, wireTargetsOf } from "../../../runtime/inspect/index";
import { languageOf } from "../../../runtime/text/index";

export interface RegulatorTarget {
  readonly design: LqrDesign;
  readonly chip: string;
  /** The script's path, whose extension decides the language. */
  readonly script: string;
}

export interface RegulatorEdit {
  readonly scene: string;
  readonly source: string;
  /** The effects on the scene's other chips and wires. */
  readonly notes: readonly string[];
}

/** `scene` is the text of `sim`. Pauses the chip that the regulator replaces. */
export function planRegulator(
  sim: Simulation,
  scene: string,
  { design, chip, script }: RegulatorTarget,
): RegulatorEdit {
  const regulator = regulatorChip(sim, design, languageOf(script), chip);
  if (metersOf(sim).some((meter) => meter.chip === chip)) sim.pause(chip);
  const driven = loopSignals(sim);
  const notes = design.inputs.flatMap((input) => {
    if (!(input in regulator.wires))
      return driven.includes(input) ? `Another chip also pushes ${input}, so remove that chip in Build` : [];
    const source = wireTargetsOf(sim, ownerOf(input)).find((target) => target.input === input)?.source;
    return source && ownerOf(source) !== chip ? `${input} is no longer wired to ${source}` : [];
  });
  return { scene: withRegulator(scene, chip, script, regulator, design), source: regulator.source, notes };
}
