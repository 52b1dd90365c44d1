import type { CastMeter, CastWork } from "../../../engine/queries/trace";
import { HULL_FUEL } from "../../bodies/rangers";
import type { Run } from "../../chip/run";

/** The fuel for one unit of each kind of work. */
export const CAST_FUEL: Readonly<Record<CastWork, number>> = {
  meshVisit: 15,
  bounds: 100,
  triangle: 300,
  startTriangle: 1000,
  shape: HULL_FUEL.perShape,
};

/** Charges a ranger's work to a run. */
export class RunCastMeter implements CastMeter {
  constructor(private readonly run: Run) {}

  affordable(work: CastWork): number {
    return Math.floor(this.run.sandbox.fuelLeft / CAST_FUEL[work]);
  }

  /** A count beyond what is affordable may depend on the order of Jolt's bodies, so it is not used. */
  pay(work: CastWork, count: number): void {
    this.run.charge(Math.min(count, this.affordable(work) + 1) * CAST_FUEL[work]);
  }
}
