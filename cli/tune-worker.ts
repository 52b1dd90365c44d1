import { workerData } from "piscina";
import { type Outcome, runTrial, type Values, type Variation } from "../runtime/tooling";

/** The files are those that were read at the start, so that an edit during the search changes nothing. */
export interface Job {
  readonly name: string;
  readonly variations: readonly Variation[];
  readonly files: ReadonlyMap<string, string>;
}

const { name, variations, files } = workerData as Job;

export default (values: Values): Promise<Outcome> => runTrial(variations, name, (path) => files.get(path), values);
