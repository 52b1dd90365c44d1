// The missile's target flies level, turns at the commanded
// rate, and counts the hits.

const SPEED = 300; // units/s

const turn = input("Turn", 0, { unit: "deg/s" });
const hits = output("Hits", 0, { unit: "hits" });
const state = persist({ lastHit: -1 });

onTick(() => {
  body().setVel(body().forward().mul(SPEED));
  body().setAngVelVector(vec(0, 0, turn.value));
});

onCollision(() => {
  if (curtime() < state.lastHit + 1) return; // count each pass only once
  state.lastHit = curtime();
  hits.value++;
  print("Hit at", curtime().toFixed(2), "s");
});
