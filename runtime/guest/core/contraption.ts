import { type JointInfo, Slot } from "../../protocol/index";
import { Vec } from "../math/vec";
import { type Body, body, bodyById, vecAt } from "./body";
import { host, parse, shared } from "./bridge";

/** A joint that holds. Its signals, such as `force` and `angle`, reach a chip by wires. */
export interface Joint {
  /** Its name in the scene. */
  readonly name: string;
  /** Its type, such as `"axis"`. */
  readonly type: string;
  /** Its first body. Null for the world. */
  readonly a: Body | null;
  /** Its second body. Null for the world. */
  readonly b: Body | null;
}

const bodiesIn = (json: string): Body[] => parse(json).map((id: number) => bodyById(id));

/**
 * All the bodies that joints connect to one body. The world connects nothing. Each method looks
 * afresh; a weld made in this run counts from the next.
 */
export class Contraption {
  readonly #id: number;

  constructor(id: number) {
    this.#id = id;
  }

  /** The total mass, in kg. */
  mass(): number {
    host.measureContraption(this.#id);
    return shared[Slot.TotalMass];
  }

  /** The common mass centre in the world, in units. */
  massCenter(): Vec {
    this.mass();
    return vecAt(Slot.Result);
  }

  /** The inertia about the common mass centre by parallel axes, as three rows, in kg·m² and the chosen body's local axes. */
  inertiaTensor(): [Vec, Vec, Vec] {
    this.mass();
    return [vecAt(Slot.Result + 3), vecAt(Slot.Result + 6), vecAt(Slot.Result + 9)];
  }

  /** The tensor's diagonal, in kg·m² and the chosen body's local axes: what to use in place of a welded body's `inertia()`. */
  inertia(): Vec {
    const [x, y, z] = this.inertiaTensor();
    return new Vec(x.x, y.y, z.z);
  }

  /** Its bodies, oldest first. */
  bodies(): Body[] {
    return bodiesIn(host.listContraptionBodies(this.#id));
  }

  /** Its joints that are not broken. */
  joints(): Joint[] {
    const joints: JointInfo[] = parse(host.listContraptionJoints(this.#id));
    return joints.map(([name, type, a, b]) => ({ name, type, a: bodyById(a), b: bodyById(b) }));
  }
}

/** The contraption of a body, or of the chip's own. Local results are in that body's frame. */
export function contraption(of: Body = body()): Contraption {
  return new Contraption(of.id);
}

/** The bodies whose names fit a pattern in which `*` stands for any text, oldest first. */
export function findByName(pattern: string): Body[] {
  return bodiesIn(host.findByName(pattern));
}

/** The bodies whose centres are within `radius` units of a world point, nearest first. `pattern` is as for `findByName`. */
export function findInSphere(centre: Vec, radius: number, pattern = "*"): Body[] {
  return bodiesIn(host.findInSphere(pattern, centre.x, centre.y, centre.z, Number(radius)));
}
