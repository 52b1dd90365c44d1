import { HOST_CALLS } from "../runtime/generated/host-calls";

/** Replaces each `host.NAME(…)` in guest code with `host(ID, …)`. A stub therefore costs no fuel and no memory. */
export const inlineStubs = (code: string, file: string): string =>
  code.replace(/\bhost\s*\.([a-z]\w*)\(/g, (_, name) => {
    const id = HOST_CALLS.findIndex((call) => call.name === name);
    if (id < 0) throw new Error(`${file}: there is no host call "${name}".`);
    return `host(${id},`;
  });
