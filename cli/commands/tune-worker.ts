import { workerData } from "piscina";
import { type Evaluation, evaluateParams, type ParamValues, type Variation } from "../../runtime/lab/index";

/** `files` is read once at the start, so that an edit during the search has no effect on it. */
export interface TuningJob {
  readonly name: string;
  readonly variations: readonly Variation[];
  readonly files: ReadonlyMap<string, string>;
}

const { name, variations, files } = workerData as TuningJob;

export default (values: ParamValues): Promise<Evaluation> =>
  evaluateParams(variations, name, (path) => files.get(path), values);
