import { Ang } from "../math/ang";
import { Vec } from "../math/vec";
import { stringify } from "./bridge";
import { flatten } from "./values";

/** Serialises an options object for a host call. Vectors and angles become triples, as in a scene. */
export const optionsToJson = (options: object): string =>
  stringify(options, (_, value) => (value instanceof Vec || value instanceof Ang ? flatten(value) : value));
