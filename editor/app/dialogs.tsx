import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { GalleryDialog } from "../files/gallery-dialog";
import { NewDialog } from "../files/new-dialog";
import { ShareDialog } from "../files/share-dialog";
import { Dialog, type DialogContentProps } from "../widgets/widgets";
import { ShortcutsDialog } from "./shortcuts-dialog";

export type DialogName = "gallery" | "share" | "new" | "keys";

export const openDialog = signal<DialogName | undefined>(undefined);

const DIALOGS: Record<DialogName, [string, (props: DialogContentProps) => JSX.Element]> = {
  gallery: ["Examples", GalleryDialog],
  share: ["Share a link", ShareDialog],
  new: ["New", NewDialog],
  keys: ["Shortcuts", ShortcutsDialog],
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
