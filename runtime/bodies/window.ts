/** The body window: one body's state in the shared slots, where the guest reads it without a host call. */
import { pack } from "../../engine/math/packed";
import { rotateInto, unrotateInto } from "../../engine/math/quat";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { addScaledInto, scaleInto, scratch, X, Y, Z } from "../../engine/math/vec3";
import { Slot } from "../protocol/index";
import type { PhysicsDraft } from "./physics";

const SCRATCH = scratch();

/** Moves the window to a body, without allocating. If the body does not exist, the window becomes empty. */
export function fillBodyWindow(physics: PhysicsDraft, id: number): void {
  const { shared } = physics.run.sandbox;
  const mass = physics.massOf(id);
  shared[Slot.Window] = shared[Slot.MotionWindow] = mass ? id : -1;
  if (!mass) return;
  const { values, centre } = mass;
  const { pos, rot, vel, angVel } = physics.peekMotion(id);
  const origin = centre ? addScaledInto(SCRATCH, pos, rotateInto(SCRATCH, rot, centre), -1) : pos;
  pack(shared, Slot.Pos, origin);
  pack(shared, Slot.MassCentre, pos);
  shared[Slot.Quat] = rot.w;
  pack(shared, Slot.Quat + 1, rot);
  pack(shared, Slot.Vel, vel);
  pack(shared, Slot.AngVel, scaleInto(SCRATCH, unrotateInto(SCRATCH, rot, angVel), DEGREES_PER_RADIAN));
  // The three slots of `Inertia` follow `Mass`.
  for (let i = 0; i < 4; i++) shared[Slot.Mass + i] = values[i];
  pack(shared, Slot.Forward, rotateInto(SCRATCH, rot, X));
  pack(shared, Slot.Left, rotateInto(SCRATCH, rot, Y));
  pack(shared, Slot.Up, rotateInto(SCRATCH, rot, Z));
}

/** After an edit, the guest must ask for a body's state again. */
export function clearBodyWindow({ run }: PhysicsDraft): void {
  run.sandbox.shared[Slot.Window] = run.sandbox.shared[Slot.MotionWindow] = -1;
}
