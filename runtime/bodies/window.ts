/** The body window: one body's state in the shared slots, where the guest reads it without a host call. */
import { pack } from "../../engine/math/packed";
import { rotateInto, unrotateInto } from "../../engine/math/quat";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { METRES_PER_UNIT } from "../../engine/math/units";
import { addScaledInto, isZero, scaleInto, scratch, X, Y, Z } from "../../engine/math/vec3";
import { Slot } from "../protocol/index";
import type { PhysicsDraft } from "./physics";

const SQUARE_METRES = METRES_PER_UNIT * METRES_PER_UNIT;
const SCRATCH = scratch();

/** Moves the window to a body, without allocating. If the body does not exist, the window becomes empty. */
export function fillBodyWindow(physics: PhysicsDraft, id: number): void {
  const { shared } = physics.run.sandbox;
  const settings = physics.settingsOf(id);
  shared[Slot.Window] = shared[Slot.MotionWindow] = settings ? id : -1;
  if (!settings) return;
  const { mass } = settings;
  const { inertia, centreOfMass } = settings.shape;
  const { pos, rot, vel, angVel } = physics.peekMotion(id);
  const origin = isZero(centreOfMass) ? pos : addScaledInto(SCRATCH, pos, rotateInto(SCRATCH, rot, centreOfMass), -1);
  pack(shared, Slot.Pos, origin);
  pack(shared, Slot.MassCentre, pos);
  shared[Slot.Quat] = rot.w;
  pack(shared, Slot.Quat + 1, rot);
  pack(shared, Slot.Vel, vel);
  pack(shared, Slot.AngVel, scaleInto(SCRATCH, unrotateInto(SCRATCH, rot, angVel), DEGREES_PER_RADIAN));
  shared[Slot.Mass] = mass;
  shared[Slot.Inertia] = inertia[0].x * mass * SQUARE_METRES;
  shared[Slot.Inertia + 1] = inertia[1].y * mass * SQUARE_METRES;
  shared[Slot.Inertia + 2] = inertia[2].z * mass * SQUARE_METRES;
  pack(shared, Slot.Forward, rotateInto(SCRATCH, rot, X));
  pack(shared, Slot.Left, rotateInto(SCRATCH, rot, Y));
  pack(shared, Slot.Up, rotateInto(SCRATCH, rot, Z));
}

/** After an edit, the guest must ask for a body's state again. */
export function clearBodyWindow({ run }: PhysicsDraft): void {
  run.sandbox.shared[Slot.Window] = run.sandbox.shared[Slot.MotionWindow] = -1;
}
