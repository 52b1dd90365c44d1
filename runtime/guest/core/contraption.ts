import { type JointInfo, Slot } from "../../protocol/index";
import { Vec } from "../math/vec";
import { type Body, bodiesByIds, body, vecAt } from "./body";
import { host, parse, shared } from "./bridge";
import { Joint } from "./joint";

const bodiesIn = (json: string): Body[] => bodiesByIds(parse(json));

/**
 * A body, and all the bodies that joints connect to it. Joints to the world do not connect bodies. Each method reads
 * the current state, except that a weld made in this run counts only from the next run.
 */
class Contraption {
  readonly #id: number;

  constructor(id: number) {
    this.#id = id;
  }

  /** The total mass, in kg. */
  mass(): number {
    host.measureContraption(this.#id);
    return shared[Slot.TotalMass];
  }

  /** The combined centre of mass in the world frame, in units. */
  massCenter(): Vec {
    this.mass();
    return vecAt(Slot.Result);
  }

  /**
   * The inertia tensor about the combined centre of mass, by the parallel-axis theorem. The result is three rows, in
   * kg·m², in the local axes of the body that was passed to `contraption`.
   */
  inertiaTensor(): [Vec, Vec, Vec] {
    this.mass();
    return [vecAt(Slot.Result + 3), vecAt(Slot.Result + 6), vecAt(Slot.Result + 9)];
  }

  /**
   * The diagonal of `inertiaTensor()`, in kg·m² and in the same local axes. For a welded body, use this instead of the
   * body's own `inertia()`.
   */
  inertia(): Vec {
    const [x, y, z] = this.inertiaTensor();
    return new Vec(x.x, y.y, z.z);
  }

  /** The contraption's bodies, oldest first. */
  bodies(): Body[] {
    return bodiesIn(host.listContraptionBodies(this.#id));
  }

  /** The contraption's unbroken joints. */
  joints(): Joint[] {
    const joints: JointInfo[] = parse(host.listContraptionJoints(this.#id));
    return joints.map((info) => new Joint(info));
  }
}

// Only the type is exported, so that the class does not become a global.
export type { Contraption };

/** The contraption that contains a body, by default the chip's carrier. Local results are in that body's frame. */
export function contraption(of: Body = body()): Contraption {
  return new Contraption(of.id);
}

/** The bodies whose names match a pattern, oldest first. In the pattern, `*` matches any text. */
export function findByName(pattern: string): Body[] {
  return bodiesIn(host.findByName(pattern));
}

/**
 * The bodies whose centres are within `radius` units of a world point, nearest first. `pattern` filters them by name,
 * as in `findByName`.
 */
export function findInSphere(centre: Vec, radius: number, pattern = "*"): Body[] {
  return bodiesIn(host.findInSphere(pattern, centre.x, centre.y, centre.z, Number(radius)));
}
