import type { JSX } from "preact";
import type { Conflict } from "../files/workspace";
import { useTools } from "./tools";
import { type Closes, Dialog } from "./widgets";

export function ConflictDialog({ conflict, close }: Closes & { conflict: Conflict }): JSX.Element {
  const { bench } = useTools();
  const { path, theirs } = conflict;
  const keeps = (side: "mine" | "theirs") => async (): Promise<void> => {
    const copy = bench.workspace.settle(conflict, side);
    await bench.apply();
    if (copy && bench.status.value.ok) bench.report(`The other version is in ${copy}.`);
  };
  return (
    <Dialog title={`${path} was ${theirs === null ? "removed" : "changed"} elsewhere`} onClose={close}>
      <p>
        You have edits to it that are not saved. Whichever you choose, the other version is kept beside it as a copy.
      </p>
      <div class="sides">
        <pre>{bench.workspace.text(path)?.slice(0, 20_000)}</pre>
        <pre>{theirs?.slice(0, 20_000)}</pre>
        <button type="button" onClick={keeps("mine")}>
          Keep mine
        </button>
        <button type="button" onClick={keeps("theirs")}>
          Take theirs
        </button>
      </div>
    </Dialog>
  );
}
