import { readFileSync } from "node:fs";

/** The code blocks of one language in a page of the manual. */
export const blocksIn = (page, language) =>
  Array.from(
    readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")),
    (match) => match[1],
  );
