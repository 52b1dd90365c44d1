import type { CallParam } from "../chip/params";
import { HostCallError } from "../sandbox/fault";
import type { BodyProperties, PhysicsDraft } from "./physics";

/** Throws `HostCallError` if the body does not exist. */
export function requireBody(physics: PhysicsDraft, id: number): BodyProperties {
  const settings = physics.settingsOf(id);
  if (!settings) throw new HostCallError("This body has been removed");
  return settings;
}

/** Throws `HostCallError` unless the chip may push and change the body. */
export function requireOwnBody(physics: PhysicsDraft, id: number): void {
  const { owner, name } = requireBody(physics, id);
  if (owner !== physics.run.chip.settings.owner)
    throw new HostCallError(`${name ? `The body "${name}"` : "This body"} has another owner`);
}

const checkedId = (check: (physics: PhysicsDraft, id: number) => unknown): CallParam<number, PhysicsDraft> => ({
  stub: ["number"],
  read(args, index, physics) {
    const id = args.number(index);
    check(physics, id);
    return id;
  },
});

/** The id of an existing body. */
export const anyBody = checkedId(requireBody);

/** The id of an existing body that has the chip's owner. */
export const ownBody = checkedId(requireOwnBody);
