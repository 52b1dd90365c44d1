import type { Port } from "../../engine/math/ports";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";
import type { Quantity } from "./quantities";
import type { Run } from "./run";

/** Translates between a body's id, which a body port holds, and its name, which a signal shows. */
export interface BodyNames {
  /** Throws `InputError` if there is no such body. */
  bodyId(name: string): number;
  bodyName(id: number): string | undefined;
}

/** A device that reacts to each value that an E2 chip sends it. */
export interface InputListener {
  readonly ports: ReadonlyMap<string, Port>;
  onInput(input: string): void;
}

/** The named things besides chips that have signals, such as bodies and devices. */
export interface Namespace extends BodyNames {
  /** An object that stays the same for as long as the name's signals do. Undefined if the name is free. */
  identify(name: string): object | undefined;
  /** Every name that has signals, with the chips' names in their place, in the order of `Signals.all`. */
  names(chips: Iterable<string>): Iterable<string>;
  /** Undefined if the name has no signals. */
  quantitiesOf(name: string): Map<string, Quantity> | undefined;
  /** Undefined if there is no such body. */
  bodyOwner(id: number): string | undefined;
  /** The id of the named body, or of the body that the named device counts as. */
  entityOf?(name: string): number | undefined;
  /** Whether a wirelink can have the name as its target. */
  isDevice?(name: string): boolean;
  listenerNamed?(name: string): InputListener | undefined;
  /** Whether a body exists for this run, which may have spawned or removed it. */
  hasBody(run: Run, id: number): boolean;
}

/** For a runtime that has only chips. */
export const EMPTY_NAMESPACE: Namespace = {
  identify: () => undefined,
  names: (chips) => chips,
  quantitiesOf: () => undefined,
  hasBody: () => false,
  bodyOwner: () => undefined,
  bodyName: () => undefined,
  bodyId(name) {
    throw new InputError(`There is no body ${quote(name)}. The runtime was created without the option "physics".`);
  },
};
