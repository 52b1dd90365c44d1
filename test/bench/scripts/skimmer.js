// A workload of rangers: it holds a height above the ground by the mean of four slanted rays.
const base = body();
const total = output("Total", 0);
const RAYS = [vec(1, 0, -2), vec(-1, 0, -2), vec(0, 1, -2), vec(0, -1, -2)];

onTick(() => {
  const from = base.pos();
  let sum = 0;
  for (let i = 0; i < 4; i++) sum += rangerOffset(1000, from, RAYS[i]).distance;
  total.value = sum;
  base.applyForce(vec(0, 0, (base.mass() * (600 + 8 * (100 - sum / 4) - 4 * base.vel().z)) / 66.566669));
});
