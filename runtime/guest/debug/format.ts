/**
 * Formats values for the debugger. This is a bundle of its own, which runs in a copy of a stopped chip's heap. It is not in
 * the template, so it costs a chip nothing.
 */
import type { FormatRequest, FormattedValue } from "../../protocol/index";
import { viewE2 } from "./e2-values";
import { viewJavaScript } from "./javascript-values";
import { type Member, type Members, summarise, type View } from "./view";

/** A longer list of members is split into ranges. */
const PAGE = 100;

/** The members from `start` up to `end`, in at most `PAGE` entries. */
function page(members: Members, start = 0, end = members.length): Member[] {
  let size = 1;
  while (end - start > size * PAGE) size *= PAGE;
  return Array.from({ length: Math.ceil((end - start) / size) }, (_, i): Member => {
    const [from, to] = [start + i * size, Math.min(end, start + (i + 1) * size)];
    if (size === 1) return members.at(from) as Member;
    const range = { length: to - from, at: (index: number) => members.at(from + index) };
    const name = `[${members.at(from)?.name} … ${members.at(to - 1)?.name}]`;
    return { name, view: () => ({ type: "", text: "", members: range }) };
  });
}

function persistedMembers(captured: unknown[]): Member[] {
  const holders = captured.find((each) => each instanceof Map) as Map<string, [Record<string, unknown>, string]>;
  return Array.from(holders, ([name, [state, key]]) => ({ name, view: () => viewJavaScript(state[key]) }));
}

/** Takes a `FormatRequest`, and returns a list of `FormattedValue`. Both are JSON. */
export function format(json: string, ...values: unknown[]): string {
  const { isE2, roots, path }: FormatRequest = JSON.parse(json);
  const viewRoot = (i: number, type?: string): View => (isE2 ? viewE2(values[i], type) : viewJavaScript(values[i]));
  let members =
    roots === "persist"
      ? persistedMembers(values)
      : roots.map(({ name, type }, i): Member => ({ name, view: () => viewRoot(i, type) }));
  for (const index of path) members = page(members[index]?.view().members ?? []);
  const formatted = members.map(({ name, view: createView }): FormattedValue => {
    const view = createView();
    const value = summarise(view);
    return { name, value, type: view.type, text: view.string ?? value, hasMembers: Boolean(view.members?.length) };
  });
  return JSON.stringify(formatted);
}
