/** The body, joint, part or chip that a signal's dotted name begins with. */
export const ownerOf = (signal: string): string => signal.split(".")[0];
