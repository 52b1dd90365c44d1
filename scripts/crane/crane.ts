// A gantry crane moves a load on a rope, and stops it without
// swinging.

// On 150 units of rope, the load swings at
// ω = √(g/150) = 2 rad/s. These gains put all four
// closed-loop poles at −ω:
// (s + 2)⁴ = s⁴ + D·s³ + (ω² + P + Sway)·s² + ω²·D·s + ω²·P.
// P is a spring that pulls the trolley to its goal.
const P = param("P", 4, { min: 0, max: 20, unit: "1/s²" });
// D damps the trolley. It is the only term that removes
// energy, including the energy of the swing.
const D = param("D", 8, { min: 0, max: 20, unit: "1/s" });
// Sway pulls the trolley towards the load, so that D can also
// damp the swing. Try 0.
const SWAY = param("Sway", 16, { min: 0, max: 50, unit: "1/s²" });
// The set-point's speed limit, which keeps the rope within 5°
// of vertical on any move.
const SPEED = param("Speed", 100, { min: 20, max: 300, unit: "units/s" });
const ROPE = 150;

const trolley = body();
const load = body("load");
const target = input("Target", 0, { unit: "units", min: -50, max: 350 });
const swing = output("Swing", 0, { unit: "deg" });
const goal = rateLimiter("goal", SPEED, trolley.pos().x);
const travel = pid("travel", { kp: P, kd: D, min: -400, max: 400 });

onTick(() => {
  const x = trolley.pos().x;
  const offset = load.pos().x - x;
  swing.value = toDeg(Math.atan2(offset, trolley.pos().z - load.pos().z));
  const accel = travel.update(goal.update(target.value), x, {
    rate: trolley.vel().x,
    feedforward: SWAY * offset,
  });
  // Cancel the rope's sideways pull, so that the gains suit
  // a load of any mass.
  const pull = (load.mass() * gravity() * offset) / ROPE;
  trolley.applyForce(vec((trolley.mass() * accel - pull) * tickInterval(), 0, 0));
  mark("target", vec(target.value, 0, 2), { color: "#4cd964" });
});
