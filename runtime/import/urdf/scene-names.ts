/** Names a robot's bodies and joints. A name that is already an identifier is kept wherever it can be. */
import type { ImportOutput } from "../output/import-output";
import type { Joint, Link, Robot } from "./robot";

/** Links go before joints, and the file's own names go before those of the links and joints that the import adds. */
export function nameEntities(
  robot: Robot,
  links: readonly Link[],
  joints: readonly Joint[],
  { names, report }: ImportOutput,
): Map<Link | Joint, string> {
  const written = new Set<Link | Joint>([...robot.links, ...robot.joints]);
  const all = [...links, ...joints];
  const chosen = new Map<Link | Joint, string>();
  for (const entity of all)
    if (written.has(entity) && names.isFree(entity.name)) chosen.set(entity, names.claim(entity.name, "link"));
  const linkNames = new Set(links.map(({ name }) => name));
  for (const entity of all.filter((each) => !chosen.has(each))) {
    const kind = "type" in entity ? "joint" : "link";
    const isTaken = entity.name === "world" || (kind === "joint" && linkNames.has(entity.name));
    const name = names.claim(isTaken ? `${entity.name}_${kind}` : entity.name, kind);
    chosen.set(entity, name);
    if (written.has(entity))
      report.guess(
        `${entity.place} (now ${name})`,
        "The name is changed, since it is no identifier or is already in use.",
      );
  }
  return chosen;
}
