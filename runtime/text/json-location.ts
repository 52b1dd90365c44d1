import { InputError, type Problem, SceneError } from "./errors";
import type { JsonDocument, JsonPath, PropertyPart } from "./json-document";

/** An instance of a prefab, with its full name and the location of its entry. */
export interface InstanceLocation {
  readonly name: string;
  readonly location: JsonLocation;
}

/** Adds the instance to a problem that was found in its prefab. */
export function inInstance(problem: Problem, { name, location }: InstanceLocation): Problem {
  const { file, line } = location.position("key");
  const place = line === undefined ? "" : `, at ${file}:${line}`;
  return { ...problem, message: `${problem.message} (In the instance "${name}"${place}.)` };
}

/** The source location of a value in a JSON document. Its line and column are computed only to report a problem. */
export class JsonLocation {
  constructor(
    private readonly document: JsonDocument,
    private readonly path: JsonPath = [],
    private readonly instance?: InstanceLocation,
    /** The locations of the children that are written elsewhere, by one key or by two keys joined with a dot. */
    private readonly overridden?: ReadonlyMap<string, JsonLocation>,
  ) {}

  child(...keys: JsonPath): JsonLocation {
    const [first, second] = keys.map(String);
    const elsewhere = this.overridden?.get(first) ?? this.overridden?.get(`${first}.${second}`);
    return elsewhere ?? new JsonLocation(this.document, [...this.path, ...keys], this.instance);
  }

  /** The same location, whose problems also name an instance. */
  in(instance: InstanceLocation | undefined): JsonLocation {
    return new JsonLocation(this.document, this.path, instance);
  }

  withOverridden(children: ReadonlyMap<string, JsonLocation>): JsonLocation {
    return new JsonLocation(this.document, this.path, this.instance, children);
  }

  position(part?: PropertyPart): Omit<Problem, "message"> {
    return this.document.locate(this.path, part);
  }

  problem(cause: string, part?: PropertyPart): Problem {
    const problem = this.document.problem(this.path, cause, part);
    return this.instance ? inInstance(problem, this.instance) : problem;
  }

  fail(cause: string, part?: PropertyPart): never {
    throw new SceneError([this.problem(cause, part)]);
  }

  /** Runs `work`, and turns an `InputError` into a `SceneError` at this location. */
  attempt<T>(work: () => T, part?: PropertyPart): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof InputError) this.fail(error.message, part);
      throw error;
    }
  }
}
