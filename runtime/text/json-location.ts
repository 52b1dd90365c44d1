import type { Problem } from "./errors";
import type { JsonDocument, JsonPath, PropertyPart } from "./json-document";

/** The source location of a value in a JSON document. Its line and column are computed only to report a problem. */
export class JsonLocation {
  constructor(
    private readonly document: JsonDocument,
    private readonly path: JsonPath = [],
  ) {}

  child(...keys: JsonPath): JsonLocation {
    return new JsonLocation(this.document, [...this.path, ...keys]);
  }

  problem(cause: string): Problem {
    return this.document.problem(this.path, cause);
  }

  fail(cause: string, part?: PropertyPart): never {
    return this.document.fail(this.path, cause, part);
  }

  /** Runs `work`, and turns an `InputError` into a `SceneError` at this location. */
  attempt<T>(work: () => T, part?: PropertyPart): T {
    return this.document.withLocation(this.path, work, part);
  }
}
