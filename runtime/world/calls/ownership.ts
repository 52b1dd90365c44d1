import type { Device } from "../../../engine/device/device";
import { requireOwnBody } from "../../bodies/params";
import { SCAN_FUEL } from "../../chip/quota";
import type { WorldDraft } from "../draft/draft";

/** An edit of a body affects its whole assembly. Throws `HostCallError` unless every member has the chip's owner. */
export function requireOwnAssembly(draft: WorldDraft, id: number): void {
  const assembly = draft.world.body(id)?.assembly;
  if (!assembly || assembly.owner === draft.run.chip.settings.owner) return;
  draft.run.charge(assembly.members.length * SCAN_FUEL);
  for (const member of assembly.members) if (draft.settingsOf(member.id)) requireOwnBody(draft, member.id);
}

/** Whether each of the device's bodies has the chip's owner. A device on the world alone belongs to the owner "". */
export function ownsDevice({ run }: WorldDraft, { a, b }: Device): boolean {
  const { owner } = run.chip.settings;
  if (!a && !b) return owner === "";
  return (!a || a.settings.owner === owner) && (!b || b.settings.owner === owner);
}
