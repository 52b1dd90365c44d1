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
