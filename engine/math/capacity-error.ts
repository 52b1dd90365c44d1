/** Jolt ran out of capacity in a tick, so bodies may have passed through each other. */
export class CapacityError extends RangeError {
  override readonly name = "CapacityError";
}
