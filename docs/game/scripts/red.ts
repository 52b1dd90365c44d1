// Red's pilot. Edit it, and press Ctrl+S.
// To beat Blue: fly faster, fill the hold (3 coins),
// and prefer the gems, which are worth 5.
const SPEED = 150; // units/s. The game's limit is 400.
const LOAD = 2; // coins for each trip

const me = body();
let target: Coin | undefined;

onTick(() => {
  const goal = cargo() < LOAD ? chaseCoin() : home();
  flyTo(viaDoor(goal));
});

onEvent("banked", ({ points, score }) => {
  print(`Banked ${points}, for a score of ${score}`);
});

function chaseCoin(): Vec {
  // The handle goes stale when anyone takes the coin.
  if (!target?.isValid()) {
    const away = (pos: Vec) => pos.distance(me.pos());
    const all = coins();
    all.sort((a, b) => away(a.pos) - away(b.pos));
    target = all[0].coin;
  }
  target.grab(); // has no effect until the coin is near
  return target.pos();
}

// The vault is where y > 0. Drones keep to the right.
function viaDoor(goal: Vec): Vec {
  const way = Math.sign(goal.y);
  if (me.pos().y * way > 30) return goal;
  const lane = doorway().add(vec(35 * way, 0, 0));
  const linedUp = Math.abs(me.pos().x - lane.x) < 20;
  if (!doorIsOpen()) knock();
  const side = linedUp && doorIsOpen() ? way : -way;
  return lane.add(vec(0, 60 * side, 0));
}

function flyTo(goal: Vec) {
  const wanted = goal.sub(me.pos()).mul(3);
  const error = wanted.clampLength(SPEED).sub(me.vel());
  const accel = error.mul(8).add(vec(0, 0, gravity()));
  // applyForce takes an impulse: a force times one tick.
  me.applyForce(accel.mul(me.mass() * tickInterval()));
}
