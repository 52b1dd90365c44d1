import type { Workbench } from "./workbench";

/** Takes in the files that another program or another tab has changed. */
export async function followOutsideChanges(bench: Workbench): Promise<void> {
  const { workspace, documents } = bench;
  const changed = await workspace.refresh().catch((error): string[] => {
    bench.report(`The files could not be read again: ${error.message}`, false);
    return [];
  });
  for (const path of changed) if (workspace.text(path) === undefined) documents.close(path);
  const own = changed.find((path) => path.startsWith(bench.folder));
  if (own) await bench.update(`${own} was changed elsewhere. `);
}
