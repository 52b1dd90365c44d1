import { type Assembly, addPushes, NO_PUSH, type Push } from "../../engine/assembly";
import type { Body, Motion } from "../../engine/body";
import type { Port, PortValue } from "../../engine/ports";

/** What a run has asked for. The run reads it back at once; the world sees none of it before `commit`. */
export class Changes {
  readonly #pushes: Map<Assembly, Push>;
  readonly #outputs: Map<Port, PortValue>;

  /** Starts from what `earlier` holds, and leaves that as it is. */
  constructor(earlier?: Changes) {
    this.#pushes = new Map(earlier ? earlier.#pushes : []);
    this.#outputs = new Map(earlier ? earlier.#outputs : []);
  }

  push(assembly: Assembly, push: Push): void {
    this.#pushes.set(assembly, addPushes(this.#pushes.get(assembly) ?? NO_PUSH, push));
  }

  motionOf(body: Body): Motion {
    const push = this.#pushes.get(body.assembly);
    return push ? body.assembly.motionAfter(body, push) : body.motion();
  }

  write(port: Port, value: PortValue): void {
    this.#outputs.set(port, value);
  }

  read(port: Port): PortValue {
    return this.#outputs.get(port) ?? port.value;
  }

  commit(): void {
    for (const [assembly, push] of this.#pushes) assembly.push(push);
    for (const [port, value] of this.#outputs) port.value = value;
  }
}
