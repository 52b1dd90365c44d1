import type Jolt from "jolt-physics";
import initJolt from "../generated/jolt";
import { CapacityError } from "../math/capacity-error";
import type { Quat } from "../math/quat";
import { METRES_PER_UNIT } from "../math/units";
import { type Vec3, vec3 } from "../math/vec3";
import { joltBinary } from "./assets";
import { HEAP_MIB } from "./capacity";
import { WrapperCache } from "./wrapper-cache";

export type JoltApi = typeof Jolt;

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * Disables an instance after a failure. When an exception unwinds Jolt's stack, its locks stay held, and the next call
 * would deadlock.
 */
class CircuitBreaker {
  isTripped = false;
  /** Replaces the wasm exports that Jolt's loader calls. */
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

const OUT_OF_MEMORY = `The physics engine ran out of memory: a world has ${HEAP_MIB} MiB. This simulation cannot continue.`;

async function startJolt(breaker: CircuitBreaker): Promise<JoltApi> {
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

/** Starting an instance takes tens of milliseconds, so a few released ones are pooled. */
const MAX_IDLE = 4;
const idle: JoltInstance[] = [];

/**
 * One wasm instance of Jolt, with its own heap. Each world has its own instance, so that no world can exhaust another's
 * memory. Pages that are never touched use no physical memory.
 *
 * Jolt works in metres. The conversion methods return shared temporaries, valid until the next conversion.
 */
export class JoltInstance {
  readonly wrappers: WrapperCache;
  readonly #vector: Jolt.Vec3;
  readonly #point: Jolt.RVec3;
  readonly #rotation: Jolt.Quat;

  private constructor(
    readonly api: JoltApi,
    readonly breaker: CircuitBreaker,
  ) {
    this.wrappers = new WrapperCache(api);
    this.#vector = new api.Vec3();
    this.#point = new api.RVec3();
    this.#rotation = new api.Quat();
  }

  static async acquire(): Promise<JoltInstance> {
    const breaker = new CircuitBreaker();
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

  /** Passes a Jolt object to `use`, and then destroys the object. */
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
