import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isE2Name, isProjectPath, isSceneName } from "../../runtime/text/index";
import { E2_SCRIPT, EMPTY_SCENE } from "../project/starters";
import type { DialogContentProps } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";

export function NewDialog({ close }: DialogContentProps): JSX.Element {
  const workbench = useWorkbench();
  const { workspace } = workbench;
  const [kind, setKind] = useState("scene");
  const [name, setName] = useState("");
  const path =
    kind === "scene"
      ? `${name}/${name}.scene.json`
      : `${workbench.folder}${/\.\w+$/.test(name) ? name : `${name}.${kind}`}`;
  const problem = !isProjectPath(path)
    ? "That is not a valid file name."
    : workspace.isTaken(path)
      ? `${path} already exists.`
      : "";
  const create = async (event: Event): Promise<void> => {
    event.preventDefault();
    close();
    workspace.edit(path, isSceneName(path) ? EMPTY_SCENE : isE2Name(path) ? E2_SCRIPT : "");
    if (isSceneName(path)) {
      workbench.panel.value = "build";
      await workbench.open(path);
    } else workbench.documents.show(path);
    const [unsaved] = await workspace.save(path);
    if (unsaved) workbench.report(unsaved, false);
  };
  return (
    <form onSubmit={create}>
      <div class="buttons">
        <select aria-label="Kind" value={kind} onChange={({ currentTarget }) => setKind(currentTarget.value)}>
          <option value="scene">An empty scene</option>
          <option value="ts">A script beside this scene</option>
          <option value="e2">An E2 script beside this scene</option>
        </select>
        <input
          class="grow"
          aria-label="File name"
          placeholder="Name"
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value.trim())}
        />
        <button type="submit" class="primary" disabled={!name || problem !== ""}>
          Create
        </button>
      </div>
      <p class={name && problem ? "error" : ""}>{name ? problem || `This creates ${path}.` : "Enter a name."}</p>
    </form>
  );
}
