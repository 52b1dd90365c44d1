/** A wirelink is the name of a part, a joint or a chip, which is how it travels through a string port. */

export type Wirelink = { readonly linkedTo: string } | null;

/** One object for each name, so that `changed` can compare them. */
const knownLinks = new Map<string, Wirelink>();

export function linkNamed(name: string): Wirelink {
  if (name !== "" && !knownLinks.has(name)) knownLinks.set(name, { linkedTo: name });
  return knownLinks.get(name) ?? null;
}

/** Empty for no wirelink, and for whatever else an array has given in place of one. */
export function nameOfLink(link: Wirelink): string {
  return link?.linkedTo ?? "";
}
