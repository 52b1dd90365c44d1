import { EntityNames, OutputFiles } from "./names";
import { ImportReport } from "./report";

/** All that a format's importer produces, except the scene's text. */
export class ImportOutput {
  readonly report = new ImportReport();
  readonly names = new EntityNames();
  readonly files = new OutputFiles();
}
