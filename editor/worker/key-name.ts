/** A key's name in one spelling, whether it comes from a scene or from the browser. */
export const keyName = (key: string): string => (key === " " ? "space" : key.toLowerCase());
