import type { JSX } from "preact";
import { EXAMPLE_FILES, EXAMPLES } from "../project/examples";
import type { DialogContentProps } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { openExample } from "./transfer-actions";

const THUMBNAILS = import.meta.glob<string>("../thumbnails/*.jpg", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

export function GalleryDialog({ close }: DialogContentProps): JSX.Element {
  const workbench = useWorkbench();
  const { workspace } = workbench;
  const isEdited = (name: string): boolean =>
    workspace.store.kind === "browser" &&
    Object.entries(EXAMPLE_FILES).some(([path, text]) => path.startsWith(`${name}/`) && workspace.text(path) !== text);
  return (
    <ul id="gallery">
      {EXAMPLES.map((example) => {
        const { name, summary } = example;
        const opens = (fresh: boolean) => (): void => {
          close();
          openExample(workbench, example, fresh);
        };
        return (
          <li key={name}>
            <button type="button" onClick={opens(false)}>
              <img src={THUMBNAILS[`../thumbnails/${name}.jpg`]} alt="" />
              <b>{name}</b> {summary}
            </button>
            {isEdited(name) && (
              <button type="button" class="link" onClick={opens(true)}>
                Edited. Open the original
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
