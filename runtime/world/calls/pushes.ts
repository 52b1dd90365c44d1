import type { PushRequest } from "../../../engine/math/impulse";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { clampLength, isFiniteVector } from "../../../engine/math/vec3";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { Slot } from "../../protocol/index";
import type { Arguments } from "../../sandbox/sandbox";
import { ownBody } from "./bodies";
import { vectorAt } from "./crossing";

/** `shove` is undefined for one that is not finite. */
function push(run: Run, id: number, shove: PushRequest | undefined): void {
  run.require("push");
  run.sandbox.charge(PRICE.push);
  ownBody(run, id);
  if (!shove) {
    run.warn("A push was dropped, since it is not finite. Look for a division by zero, or a value that is no vector.");
    return;
  }
  if (run.changes.hasEdited(id)) run.editCharges.noteAssembly();
  run.changes.push(id, shove);
  run.sandbox.shared[Slot.MotionWindow] = -1;
}

export function applyForce(run: Run, args: Arguments): void {
  const impulse = vectorAt(args, 2);
  push(run, args.number(1), isFiniteVector(impulse) ? { impulse } : undefined);
}

export function applyTorque(run: Run, args: Arguments): void {
  const torque = vectorAt(args, 2);
  push(run, args.number(1), isFiniteVector(torque) ? { torque } : undefined);
}

export function applyOffsetForce(run: Run, args: Arguments): void {
  const [impulse, point] = [vectorAt(args, 2), vectorAt(args, 5)];
  const finite = isFiniteVector(impulse) && isFiniteVector(point);
  push(run, args.number(1), finite ? { impulse, point: clampLength(point, 100 * MAX_COORDINATE) } : undefined);
}
