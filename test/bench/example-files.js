import { readFileSync } from "node:fs";

/** A reader of the files of the example with this name. */
export const exampleFiles = (name) => (path) =>
  readFileSync(new URL(`../../scripts/${name}/${path}`, import.meta.url), "utf8");
