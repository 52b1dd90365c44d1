import type Jolt from "jolt-physics";
import initJolt from "../generated/jolt";
import type { Quat } from "../math/quat";
import { METRES_PER_UNIT } from "../math/units";
import { type Vec3, vec3 } from "../math/vec3";
import { joltBinary } from "./assets";
import { CapacityError, HEAP_MIB } from "./capacity";

export type JoltApi = typeof Jolt;

let compiled: Promise<WebAssembly.Module> | undefined;

/** Jolt's locks stay held when an exception unwinds its stack, and the next call would wait for them for ever. */
class Breaker {
  isTripped = false;
  /** Gives the loader other functions to call in place of Jolt's. */
  rebind: (exports: WebAssembly.Exports) => void = () => {};

  /** Throws the error now, and again from every later call into Jolt. */
  trip(error: unknown): never {
    const fail = (): never => {
      throw error;
    };
    if (!this.isTripped) this.rebind(new Proxy({}, { get: () => fail }));
    this.isTripped = true;
    return fail();
  }
}

const OUT_OF_MEMORY = `The physics engine ran out of memory: a world has ${HEAP_MIB} MiB. This simulation cannot go on.`;

async function startJolt(breaker: Breaker): Promise<JoltApi> {
  compiled ??= WebAssembly.compile(joltBinary());
  const module = await compiled;
  return new Promise((resolve, reject) =>
    initJolt({
      instantiateWasm(imports, receive) {
        breaker.rebind = (exports) => receive({ exports }, module);
        WebAssembly.instantiate(module, imports).then((instance) => receive(instance, module), reject);
      },
      // Jolt aborts only when its heap, its scratch space or its pool of tree nodes is full.
      onAbort: () => breaker.trip(new CapacityError(OUT_OF_MEMORY)),
    }).then(resolve, reject),
  );
}

/** Starting an instance takes tens of milliseconds, so a few stay ready for the next world. */
const MAX_IDLE = 4;
const idle: JoltInstance[] = [];

/**
 * One copy of Jolt with its own heap. A world has one to itself, so that no world can
 * starve another; pages that are never touched cost no real memory.
 *
 * Jolt works in metres. The converters below return shared temporaries: pass each on before asking for the next.
 */
export class JoltInstance {
  readonly #vector: Jolt.Vec3;
  readonly #point: Jolt.RVec3;
  readonly #rotation: Jolt.Quat;

  private constructor(
    readonly api: JoltApi,
    readonly breaker: Breaker,
  ) {
    this.#vector = new api.Vec3();
    this.#point = new api.RVec3();
    this.#rotation = new api.Quat();
  }

  static async acquire(): Promise<JoltInstance> {
    const breaker = new Breaker();
    return idle.pop() ?? new JoltInstance(await startJolt(breaker), breaker);
  }

  release(): void {
    if (idle.length < MAX_IDLE) idle.push(this);
  }

  /** A vector with no length unit, or one to be multiplied by `factor`. */
  vector(v: Vec3, factor = 1): Jolt.Vec3 {
    this.#vector.Set(v.x * factor, v.y * factor, v.z * factor);
    return this.#vector;
  }

  offset(v: Vec3): Jolt.Vec3 {
    return this.vector(v, METRES_PER_UNIT);
  }

  point(v: Vec3): Jolt.RVec3 {
    this.#point.Set(v.x * METRES_PER_UNIT, v.y * METRES_PER_UNIT, v.z * METRES_PER_UNIT);
    return this.#point;
  }

  rotation(q: Quat): Jolt.Quat {
    this.#rotation.Set(q.x, q.y, q.z, q.w);
    return this.#rotation;
  }

  /** Lends a Jolt object to `use`, then destroys it. */
  using<T, R>(object: T, use: (object: T) => R): R {
    try {
      return use(object);
    } finally {
      this.api.destroy(object);
    }
  }
}

/** Copies a Jolt vector, divided by `unit`. */
export const readVector = (v: Jolt.Vec3 | Jolt.RVec3, unit = 1): Vec3 =>
  vec3(v.GetX() / unit, v.GetY() / unit, v.GetZ() / unit);
