import type { Push } from "../../../engine/assembly";
import type { Body } from "../../../engine/body";
import { clampLength, maxAbs, type Vec3 } from "../../../engine/math/vec3";
import { MAX_COORDINATE } from "../../../engine/units";
import { Slot } from "../../guest/protocol";
import type { Arguments } from "../../sandbox/sandbox";
import { PRICE } from "../quota";
import type { Run } from "../run";
import { ownBody } from "./bodies";
import { vectorAt } from "./crossing";

function push(run: Run, args: Arguments, pushFor: (body: Body, impulse: Vec3) => Push | undefined): void {
  run.require("push");
  run.sandbox.charge(PRICE.push);
  const body = ownBody(run, args.number(1));
  const impulse = vectorAt(args, 2);
  const result = Number.isFinite(maxAbs(impulse)) ? pushFor(body, impulse) : undefined;
  if (!result) {
    run.warn("A push was dropped, since it is not finite. Look for a division by zero, or a value that is no vector.");
    return;
  }
  run.changes.push(body.assembly, result);
  run.sandbox.shared[Slot.MotionWindow] = -1;
}

const force = (body: Body, impulse: Vec3): Push => body.impulse(impulse);
const torque = (body: Body, impulse: Vec3): Push => body.twist(impulse);

export const applyForce = (run: Run, args: Arguments): void => push(run, args, force);

export const applyTorque = (run: Run, args: Arguments): void => push(run, args, torque);

export function applyOffsetForce(run: Run, args: Arguments): void {
  const point = vectorAt(args, 5);
  const finite = Number.isFinite(maxAbs(point));
  push(run, args, (body, impulse) =>
    finite ? body.impulse(impulse, clampLength(point, 100 * MAX_COORDINATE)) : undefined,
  );
}
