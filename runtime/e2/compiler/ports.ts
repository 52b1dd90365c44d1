import type { Place } from "../syntax/place";
import type { Unit } from "./unit";
import type { Value } from "./value";

/** `->Name`: whether a port is wired. */
export function wiredTest(unit: Unit, _name: string, at: Place): Value {
  return unit.lack('the operator "->"', at);
}
