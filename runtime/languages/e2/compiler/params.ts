import type { Location } from "../syntax/location";
import type { CompilationUnit } from "./unit";
import { literal } from "./value";

/** Declares each param before the script's first run, and makes a constant stand for its number in the script. */
export function declareParams(unit: CompilationUnit): void {
  const files = [...unit.files.values()];
  const declared = new Map<string, Location>();
  for (const { name, value, range, node, at } of files.flatMap(({ params }) => params)) {
    const earlier = declared.get(name);
    if (earlier) unit.error(at, `The param ${name} is already declared at ${earlier.file}:${earlier.line}`);
    else if (unit.isPort(name))
      unit.error(at, `${name} is a port, so it cannot be a param. Give the param another name, or list it in @persist`);
    declared.set(name, earlier ?? at);
    const code = unit.uniqueName("param");
    // The unit is free text, so its characters are escaped.
    const options = literal(range).replace(
      /[^ -~]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    unit.hoisted.push(`${unit.locationMarker(at)}const ${code}=param(${literal(name)},${value},${options});`);
    unit.paramValues.set(node, { type: "number", code });
  }
}
