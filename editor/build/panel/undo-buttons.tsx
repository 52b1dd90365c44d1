import { Redo2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../widgets/widgets";
import { useBuild } from "../context";
import type { Direction } from "../undo";

/** The Build and Control panels share one undo history. */
export function UndoButtons(): JSX.Element {
  const { transactions } = useBuild().builder;
  const propsFor = (direction: Direction): { disabled: boolean; onClick: () => void } => ({
    disabled: !transactions.undoStack.next(direction),
    onClick: () => transactions.undoOrRedo(direction),
  });
  return (
    <>
      <Button icon={Undo2} label="Undo" hint="Ctrl+Z" {...propsFor("undo")} />
      <Button icon={Redo2} label="Redo" hint="Ctrl+Y" {...propsFor("redo")} />
    </>
  );
}
