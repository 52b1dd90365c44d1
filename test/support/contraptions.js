/** A chassis on four wheels, dropped onto the ground and driven. */
export function car(mass, wheelMass = 20) {
  const corners = [
    [40, 32],
    [40, -32],
    [-40, 32],
    [-40, -32],
  ];
  const wheel = ([x, y]) => ({
    type: "wheel",
    on: "chassis",
    at: [x, y, -5],
    direction: [0, 1, 0],
    mass: wheelMass,
    torque: 3000,
    inputs: { Go: 1 },
  });
  return {
    scene: {
      version: 1,
      bodies: { chassis: { box: [110, 50, 12], pos: [0, 0, 30], mass } },
      parts: Object.fromEntries(
        corners.flatMap((corner, i) => [
          [`wheel${i}`, wheel(corner)],
          [`hub${i}`, { type: "gps", on: "chassis", at: [...corner, -5] }],
        ]),
      ),
    },
    /** The farthest that any wheel is from its hub. */
    gap: (sim) =>
      Math.max(
        ...corners.map((_, i) =>
          Math.hypot(
            ...["x", "y", "z"].map(
              (axis) => sim.signal(`wheel${i}.pos.${axis}`) - sim.signal(`hub${i}.Vector.${axis}`),
            ),
          ),
        ),
      ),
  };
}

/** A chain of 20-unit links, released from horizontal. Each link has a mass of 1 kg, except that the last has `load` kg. */
export function chain(type, count, load = 1) {
  const scene = { version: 1, world: { ground: false }, bodies: {}, joints: {}, parts: {} };
  const rope = type === "rope";
  for (let i = 0; i < count; i++) {
    const [a, b] = [`link${i}`, i ? `link${i - 1}` : "world"];
    scene.bodies[a] = {
      box: [rope ? 4 : 16, 4, 4],
      pos: [20 * i + (rope ? 20 : 10), 0, 0],
      mass: i === count - 1 ? load : 1,
    };
    scene.joints[`joint${i}`] = rope
      ? { type, a, b, to: [20 * i, 0, 0] }
      : { type, a, b, at: [20 * i, 0, 0], axis: [0, 1, 0] };
    scene.parts[`near${i}`] = { type: "gps", on: a, at: [-10, 0, 0] };
    scene.parts[`far${i}`] = { type: "gps", on: b, at: [i ? 10 : 0, 0, 0] };
  }
  const separation = (sim, i) =>
    Math.hypot(...["X", "Y", "Z"].map((axis) => sim.signal(`near${i}.${axis}`) - sim.signal(`far${i}.${axis}`)));
  const gaps = (sim) =>
    Array.from({ length: count }, (_, i) => (rope ? sim.signal(`joint${i}.length`) - 20 : separation(sim, i)));
  return { scene, gap: (sim) => Math.max(0, ...gaps(sim)) };
}

/** The widest gap at any tick. */
export function worstGap(sim, { gap }, ticks) {
  let worst = 0;
  for (let i = 0; i < ticks; i++) {
    sim.step();
    worst = Math.max(worst, gap(sim));
  }
  return worst;
}
