import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const MAX_FILES = 30;

function* fileCounts(folder) {
  const entries = readdirSync(folder, { withFileTypes: true });
  yield { folder, files: entries.filter((entry) => entry.isFile()).length };
  for (const entry of entries) if (entry.isDirectory()) yield* fileCounts(join(folder, entry.name));
}

test.each(["engine", "runtime", "editor", "cli", "build"])(
  `no folder in %s has more than ${MAX_FILES} files`,
  (root) => {
    expect([...fileCounts(root)].filter(({ files }) => files > MAX_FILES)).toEqual([]);
  },
);
