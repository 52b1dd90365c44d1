/** A wirelink is the name of its target: a part, a joint or a chip. That name is what a string port carries. */

export type Wirelink = { readonly linkedTo: string } | null;

/** Wirelinks are interned by name, so that `changed` can compare them by identity. */
const internedWirelinks = new Map<string, Wirelink>();

export function wirelinkTo(name: string): Wirelink {
  if (name !== "" && !internedWirelinks.has(name)) internedWirelinks.set(name, { linkedTo: name });
  return internedWirelinks.get(name) ?? null;
}

/** Empty for a null wirelink, and for any other object that an array returned as a wirelink. */
export function wirelinkTarget(wirelink: Wirelink): string {
  return wirelink?.linkedTo ?? "";
}
