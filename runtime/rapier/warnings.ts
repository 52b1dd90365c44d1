/** Reports a likely mistake that a game could also intend. Only the first warning of each kind is shown. */
export type Warn = (kind: "up" | "scale" | "name" | "step", text: string) => void;

export function consoleWarnings(): Warn {
  const shown = new Set<string>();
  return (kind, text) => {
    if (!shown.has(kind)) console.warn(`rapierPhysics: ${text}`);
    shown.add(kind);
  };
}
