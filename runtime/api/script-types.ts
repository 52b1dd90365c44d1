import type { PortType } from "../../engine/math/ports";
import type { HostFunction } from "../chip/host-functions";
import { API_TYPES } from "../generated/api";

const TYPE_NAMES: Record<PortType, string> = {
  number: "number",
  vector: "Vec",
  angle: "Ang",
  string: "string",
  body: "Body | null",
};

/** The text of a `.d.ts` file that declares the script API, and the embedder's own functions, as globals. */
export function scriptTypes(functions: Readonly<Record<string, HostFunction>> = {}): string {
  const declarations = Object.entries(functions).map(([name, { params = [], returns, fuel, description = "" }]) => {
    const help = `${description.replaceAll("*/", "* /")} Costs ${fuel} fuel.`.trim();
    const list = params.map((param, i) => `arg${i + 1}: ${TYPE_NAMES[param]}`).join(", ");
    return `\n/** ${help} */\ndeclare function ${name}(${list}): ${returns ? TYPE_NAMES[returns] : "void"};\n`;
  });
  return API_TYPES + declarations.join("");
}
