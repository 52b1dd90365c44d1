// The turret's target moves back and forth along a line, and
// counts the shells that hit it.

const END = 900; // units to each side

const speed = input("Speed", 200, { unit: "units/s" });
const hits = output("Hits", 0, { unit: "shells" });
const state = persist({ side: 1 });

onTick(() => {
  if (body().pos().y * state.side > END) state.side *= -1;
  body().setVel(vec(0, state.side * speed.value, 0));
});

onCollision(({ other }) => {
  if (!other?.isValid()) return;
  other.remove(); // so that each shell counts only once
  hits.value++;
});
