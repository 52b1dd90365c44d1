/** Writes the script that lists a robot's joints. */
import { Limit } from "../../protocol/index";
import { rounded } from "../output/scene-text";
import type { Coordinate } from "./coordinates";

/** A slider reaches this many degrees or units from the start, on a side where the joint has no limit. */
const SLIDER_REACH = { deg: 180, units: 40 };

export interface ListedJoint {
  /** The joint's name in the scene, which is an identifier. */
  readonly name: string;
  readonly unit: "deg" | "units";
  readonly coordinate: Coordinate;
  /** The name of the joint that this one mimics. */
  readonly leader: string | undefined;
}

export function starterChip(joints: readonly ListedJoint[]): string {
  let inputs = 0;
  const lines = joints.map(({ name, unit, coordinate: { range, start }, leader }) => {
    if (leader) return `// ${name} follows ${leader}, through a gear.`;
    if (++inputs > Limit.Ports) return `// ${name} has no input, since a chip has at most ${Limit.Ports}.`;
    const [min, max] = range.map((limit) =>
      Number.isFinite(limit) ? limit : start + Math.sign(limit) * SLIDER_REACH[unit],
    );
    const options = min < max ? `, min: ${rounded(min, 2)}, max: ${rounded(max, 2)}` : "";
    return `addJointInput("${name}", ${start}, { unit: "${unit}"${options} });`;
  });
  return `// The robot's joints. Each input is the target of one servo, and has a slider in the editor.
${lines.join("\n")}

function addJointInput(name: string, start: number, options: { unit: string; min?: number; max?: number }) {
  const servo = joint(name);
  const target = input(name, start, options);
  // A servo keeps its target, so it needs a new one only when the input has changed.
  if (target.value !== start) servo.drive(target.value);
  target.onChange((position) => servo.drive(position));
}

// To move a joint from this script, drive it in every tick:
// const first = joint("${joints.find(({ leader }) => !leader)?.name}");
// onTick(() => first.drive(10 * Math.sin(curtime())));
`;
}
