import { expect, test } from "vitest";
import { importScene, SceneError } from "../../../runtime/index";
import { binaryStl, collada, collision, inertial, joint, link, obj, tetrahedron, textStl, visual } from "./fixtures.js";
import { hasFinitePositions, load } from "./measurements.js";
import { randomRobot, seededRandom } from "./random-robot.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 200);

const PART = tetrahedron(0.1, 0.2, 0.3);
const MESHES = {
  "a.stl": binaryStl(PART),
  "b.stl": textStl(PART),
  "c.obj": obj(PART),
  "d.dae": collada(PART, { up: "Y_UP" }),
};

const WITH_MESHES = [
  link(
    "meshes",
    inertial(1),
    ...Object.keys(MESHES).flatMap((name) =>
      [visual, collision].map((kind) => kind(`<mesh filename="${name}" scale="1 1 1"/>`)),
    ),
  ),
  joint("holder", "fixed", "link0", "meshes"),
].join("");

const NUMBERS = ["0", "0", "-1", "1", "3", "1e-7", "1e-300", "999", "-999", "1e11", "1e308", "nan", "inf", ""];
const WORDS = [
  "world",
  "link0",
  "link1",
  "joint1",
  "joint2",
  "fixed",
  "floating",
  "planar",
  "spherical",
  "prismatic",
  "__proto__",
  "",
];

/** Changes a few numbers, names, elements or bytes. */
function mutated(original, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  let text = Buffer.from(original).toString("latin1");
  const replace = (pattern, change) => {
    const match = pick([...text.matchAll(pattern)]);
    if (match) text = text.slice(0, match.index) + change(match[0]) + text.slice(match.index + match[0].length);
  };
  const mutations = [
    ...Array(12).fill(() => replace(/(?<=["> ])-?[\d.]+(e-?\d+)?/g, () => pick(NUMBERS))),
    () => replace(/(?<=(link|joint|type)=")\w*/g, () => pick(WORDS)),
    () => replace(/(?<=type=")\w*/g, () => pick(WORDS.slice(5, 10))),
    () => replace(/<(inertial|collision)>.*?<\/\1>/gs, () => ""),
    () => replace(/<[^<>]*\/>/g, (element) => pick(["", element + element])),
    () => replace(/./gs, () => String.fromCharCode(256 * random())),
  ];
  for (let count = 1 + 6 * random(); count > 1; count--) pick(mutations)();
  return Buffer.from(text, "latin1");
}

test("a damaged robot is either refused, or becomes a scene that loads and stays finite", async () => {
  let accepted = 0;
  for (let seed = 1; seed <= RUNS; seed++) {
    const random = seededRandom(seed);
    const urdf = mutated(randomRobot(random).replace("</robot>", `${WITH_MESHES}</robot>`), random);
    const files = Object.fromEntries(Object.entries(MESHES).map(([name, content]) => [name, mutated(content, random)]));
    try {
      const result = await importScene(urdf, { files, base: [undefined, "fixed", "free"][seed % 3] }).catch((error) => {
        if (!(error instanceof SceneError)) throw error;
      });
      if (!result) continue;
      accepted++;
      const sim = await load(result);
      try {
        sim.step(2);
        expect(hasFinitePositions(sim)).toBe(true);
        expect(Object.values(sim.report().chips).flatMap(({ fault }) => fault ?? [])).toEqual([]);
      } finally {
        sim.dispose();
      }
    } catch (error) {
      expect.soft(error.stack, `seed ${seed}`).toBeUndefined();
    }
  }
  expect(accepted).toBeGreaterThan(RUNS / 4);
});
