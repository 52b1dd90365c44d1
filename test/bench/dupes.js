// Times the import of a dupe against loading the scene that it makes, and against a dupe of ten times the size.
import { importScene, Simulation } from "../../dist/index.js";
import { car, dupe, encodeDupe } from "../import/dupe/encoder.js";
import { median, table } from "./timing.js";

const ENTITIES_PER_CAR = 20;
const [WARM_UP, TIMED] = [4, 9];

function fleetOf(entities) {
  const cars = Array.from({ length: entities / ENTITIES_PER_CAR }, (_, i) => car(ENTITIES_PER_CAR * i, 100.37 * i));
  return encodeDupe(
    dupe(
      Object.assign({}, ...cars.map(({ Entities }) => Entities)),
      cars.flatMap(({ Constraints }) => Constraints),
    ),
  );
}

export async function dupes() {
  const [small, large] = [fleetOf(200), fleetOf(2000)];
  const { scene, files } = await importScene(small);
  // Ten small imports allocate as much as the large one, so both pay alike for garbage collection.
  const importTenSmall = async () => {
    for (let i = 0; i < 10; i++) await importScene(small);
  };
  const cases = [importTenSmall, () => Simulation.create(files[scene], { files }), () => importScene(large)];
  const samples = cases.map(() => []);
  for (let round = -WARM_UP; round < TIMED; round++)
    for (const [i, work] of cases.entries()) {
      const start = performance.now();
      const result = await work();
      if (round >= 0) samples[i].push(performance.now() - start);
      result?.dispose?.();
    }
  const [importingTen, loading, importingLarge] = samples.map(median);
  const importing = importingTen / 10;
  table(
    "Importing a dupe",
    ["", "ms", "ratio", "at most"],
    [
      ["loading the scene of 200 entities", loading.toFixed(1), "", ""],
      ["importing it, against loading", importing.toFixed(1), (importing / loading).toFixed(2), 3],
      ["importing 2,000 entities, against 200", importingLarge.toFixed(1), (importingLarge / importing).toFixed(2), 12],
    ],
  );
}
