import { volume } from "../../../engine/geometry/shape";
import type { Arguments } from "../../sandbox/sandbox";
import { PRICE } from "../quota";
import type { Run } from "../run";

export function measureBody(run: Run, args: Arguments): string {
  const { pieces } = run.body(args.number(1)).settings.form;
  run.sandbox.charge(PRICE.survey + pieces.length * PRICE.surveyPerBody);
  return JSON.stringify({ volume: pieces.reduce((sum, { shape }) => sum + volume(shape), 0) });
}
