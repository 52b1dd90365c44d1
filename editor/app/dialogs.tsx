import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Gallery } from "../files/gallery-dialog";
import { New } from "../files/new-dialog";
import { Share } from "../files/share-dialog";
import { type Closes, Dialog } from "../widgets/widgets";
import { Keys } from "./shortcuts-dialog";

export type DialogName = "gallery" | "share" | "new" | "keys";

export const openDialog = signal<DialogName | undefined>(undefined);

const DIALOGS: Record<DialogName, [string, (props: Closes) => JSX.Element]> = {
  gallery: ["Examples", Gallery],
  share: ["Share a link", Share],
  new: ["New", New],
  keys: ["Shortcuts", Keys],
};

export function Dialogs(): JSX.Element | null {
  if (!openDialog.value) return null;
  const [title, Content] = DIALOGS[openDialog.value];
  const close = (): void => {
    openDialog.value = undefined;
  };
  return (
    <Dialog key={title} title={title} onClose={close}>
      <Content close={close} />
    </Dialog>
  );
}
