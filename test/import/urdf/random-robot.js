// Seeded random robots, as URDF text.

/** Numbers from 0 to 1, by the Park-Miller generator. */
export function seededRandom(seed) {
  let state = (seed * 2_654_435_761) % 2_147_483_646 || 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/**
 * A tree of three to seven links on a fixed base, from 5 cm to 1 m in size. It has every kind of joint that MuJoCo shares,
 * turned inertial frames, massless tool frames, and sometimes a mimic joint.
 */
export function randomRobot(random) {
  const between = (min, max) => min + (max - min) * random();
  const triple = (size) => [0, 1, 2].map(() => between(-size, size).toFixed(6)).join(" ");
  const size = 0.05 * 20 ** random();
  const origin = () => `<origin xyz="${triple(size / 2)}" rpy="${triple(3)}"/>`;
  const link = (name) => {
    const mass = 30 * size * size * between(0.3, 3);
    const [x, y, z] = [0, 1, 2].map(() => size * between(0.2, 1));
    const moment = (a, b) => (mass * (a * a + b * b)) / 12;
    const inertia = `ixx="${moment(y, z)}" iyy="${moment(x, z)}" izz="${moment(x, y)}" ixy="0" ixz="0" iyz="0"`;
    return `<link name="${name}"><inertial>${origin()}<mass value="${mass}"/><inertia ${inertia}/></inertial>
      <collision>${origin()}<geometry><box size="${x} ${y} ${z}"/></geometry></collision></link>`;
  };
  const parts = [link("link0")];
  const leaders = [];
  for (let i = 1, count = Math.floor(between(3, 8)); i < count; i++) {
    const type =
      i === 1 ? "revolute" : ["revolute", "revolute", "continuous", "prismatic", "fixed"][Math.floor(between(0, 5))];
    const isFollower = type !== "fixed" && i > 1 && random() < 0.25;
    const reach = type === "prismatic" ? size / 2 : 2;
    const range = isFollower ? [-100, 100] : [between(-1, 0.2) * reach, between(0.4, 1) * reach];
    const multiplier = ((random() < 0.5 ? -1 : 1) * between(0.2, 0.6) * reach).toFixed(4);
    const leader = leaders[Math.floor(random() * leaders.length)];
    const limit = `<limit ${type === "continuous" ? "" : `lower="${range[0]}" upper="${range[1]}"`} effort="1e5" velocity="1"/>`;
    parts.push(
      link(`link${i}`),
      `<joint name="joint${i}" type="${type}">${origin()}<axis xyz="${triple(1)}"/>${limit}
        <parent link="link${random() < 0.7 ? i - 1 : Math.floor(between(0, i))}"/><child link="link${i}"/>
        ${isFollower ? `<mimic joint="${leader}" multiplier="${multiplier}" offset="${between(-2, 2) * reach}"/>` : ""}</joint>`,
    );
    if (type === "revolute" && !isFollower) leaders.push(`joint${i}`);
    if (random() < 0.3)
      parts.push(
        `<link name="tool${i}"/><joint name="mount${i}" type="fixed">${origin()}<parent link="link${i}"/><child link="tool${i}"/></joint>`,
      );
  }
  return `<robot name="random">\n${parts.join("\n")}\n</robot>`;
}
