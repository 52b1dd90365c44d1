import { workerData } from "piscina";
import { type Evaluation, evaluateParams, type ParamValues, type Variation } from "../runtime/lab/index";

/** The files are those that were read at the start, so that an edit during the search changes nothing. */
export interface Job {
  readonly name: string;
  readonly variations: readonly Variation[];
  readonly files: ReadonlyMap<string, string>;
}

const { name, variations, files } = workerData as Job;

export default (values: ParamValues): Promise<Evaluation> =>
  evaluateParams(variations, name, (path) => files.get(path), values);
