/** The commands that apply to everything that is selected. */
import { Copy, PackagePlus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX, TargetedEvent } from "preact";
import { useState } from "preact/hooks";
import { Button, Dialog, type DialogContentProps } from "../../widgets/widgets";
import { useBuild } from "../context";
import type { Axis } from "../geometry/mirror";
import { Menu, type Option } from "./controls";

const DIRECTIONS = ["X, front to back", "Y, left to right", "Z, top to bottom"];

const MIRROR_OPTIONS = [
  ...DIRECTIONS.map((text, axis): Option => [`copy ${axis}`, `Copy along ${text}`, "Add a mirror image"]),
  ...DIRECTIONS.map((text, axis): Option => [`flip ${axis}`, `Flip along ${text}`, "Replace by the mirror image"]),
];

function PrefabDialog({ close }: DialogContentProps): JSX.Element {
  const { builder } = useBuild();
  const save = (event: TargetedEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    builder.saveAsPrefab(String(fields.get("name")).trim(), fields.has("file"));
    close();
  };
  return (
    <Dialog title="Save as a prefab" onClose={close}>
      <p>The selection moves into a prefab, with its joints, parts, chips and wires. An instance takes its place.</p>
      <form id="prefab-form" onSubmit={save}>
        <input name="name" aria-label="Prefab name" placeholder="leg" required spellcheck={false} />
        <label>
          <input type="checkbox" name="file" /> In its own file, which Build can open
        </label>
        <button type="submit" class="primary">
          Save the prefab
        </button>
      </form>
    </Dialog>
  );
}

/** `children` is the selection's name or description. */
export function SelectionActions({ children }: { children: ComponentChildren }): JSX.Element {
  const { builder } = useBuild();
  const [isNaming, setNaming] = useState(false);
  const mirror = (choice: string): Promise<boolean> =>
    builder.mirror(Number(choice.at(-1)) as Axis, choice.startsWith("copy"));
  return (
    <>
      <div class="buttons">
        {children}
        <Button icon={Copy} label="Duplicate" hint="Ctrl+D" onClick={() => builder.duplicate()} />
        <Button icon={Trash2} label="Remove" hint="with everything attached to it" onClick={() => builder.remove()} />
      </div>
      <div class="buttons adders">
        <Menu label="Mirror" prompt="Mirror" value="" options={MIRROR_OPTIONS} commit={mirror} />
        <Button icon={PackagePlus} label="Save as prefab" text onClick={() => setNaming(true)} />
      </div>
      {isNaming && <PrefabDialog close={() => setNaming(false)} />}
    </>
  );
}
