import { withoutPrefabs } from "./dependencies";
import type { Files } from "./project";

const FOUND = import.meta.glob<string>("../../scripts/*/*", { query: "?raw", import: "default", eager: true });

/** The examples' files, as `NAME/FILE`. */
export const EXAMPLE_FILES: Files = Object.fromEntries(
  Object.entries(FOUND).map(([path, text]) => [path.replace("../../scripts/", ""), text]),
);

export const FIRST_EXAMPLE = "hover/hover.scene.json";

/** The gallery's order, simplest first. Unlisted examples come last. */
const ORDER = [
  "hover-p",
  "hover",
  "hover-pid",
  "attitude",
  "e2-hover",
  "e2-attitude",
  "e2-leveller",
  "e2-hovercar",
  "hovercraft",
  "quadcopter",
  "pendulum",
  "furuta",
  "balancer",
  "cube",
  "robot-arm",
  "satellite",
];

export interface Example {
  readonly name: string;
  readonly scene: string;
  /** The first sentence of the opening comment in the example's script. */
  readonly summary: string;
}

const rankOf = ({ name }: Example): number => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);

export const EXAMPLES: readonly Example[] = withoutPrefabs(Object.keys(EXAMPLE_FILES), EXAMPLE_FILES)
  .filter((path) => path.endsWith(".scene.json"))
  .map((scene) => {
    const [name] = scene.split("/");
    const script = EXAMPLE_FILES[`${name}/${name}.ts`] ?? EXAMPLE_FILES[`${name}/${name}.e2`] ?? "";
    const [sentence = ""] = /^(\/\/|#) .*?\.(?=\s)/ms.exec(script) ?? [];
    return { name, scene, summary: sentence.replace(/\s*(\/\/|#) /g, " ").trim() };
  })
  .sort((p, q) => rankOf(p) - rankOf(q));
