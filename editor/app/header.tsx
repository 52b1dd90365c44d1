import {
  Download,
  FilePlus,
  FolderUp,
  Keyboard,
  LayoutGrid,
  Link,
  Moon,
  RefreshCw,
  Save,
  Sun,
  Upload,
} from "lucide-preact";
import type { JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { isScriptName } from "../../runtime/text/index";
import { downloadSave } from "../files/save-actions";
import { exportFiles, importFiles } from "../files/transfer-actions";
import { theme } from "../storage/preferences";
import { chooseFolder } from "../transfer/dropped-files";
import { Button } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { type DialogName, openDialog } from "./dialogs";
import icon from "./icon.svg";

export function Header(): JSX.Element {
  const workbench = useWorkbench();
  const chooser = useRef<HTMLInputElement>(null);
  const isDark = theme.value === "dark";
  const opens = (name: DialogName) => (): void => {
    openDialog.value = name;
  };
  const chosen = async ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): Promise<void> => {
    if (input.files?.length) await importFiles(workbench, [...input.files]);
    input.value = "";
  };
  const entries = new Set([...workbench.workspace.runnable, workbench.entry.value]);
  return (
    <header>
      <img src={icon} alt="" width="22" height="22" />
      <h1>Tickchip</h1>
      <select
        id="scene"
        aria-label="Scene"
        value={workbench.entry.value}
        onChange={({ currentTarget }) => workbench.open(currentTarget.value)}
      >
        {Array.from(entries, (path) => (
          <option key={path} value={path}>
            {isScriptName(path) ? `${path} (default scene)` : path}
          </option>
        ))}
      </select>
      <Button icon={RefreshCw} label="Save and reload" hint="Ctrl+S" text primary onClick={() => workbench.apply()} />
      <Button icon={LayoutGrid} label="Examples" text onClick={opens("gallery")} />
      <Button icon={FilePlus} label="New" text onClick={opens("new")} />
      <span class="grow" />
      <Button icon={Link} label="Share" text onClick={opens("share")} />
      <Button
        icon={Upload}
        label="Import files"
        hint="a project, a save, a URDF robot or a dupe"
        onClick={() => chooser.current?.click()}
      />
      <Button
        icon={FolderUp}
        label="Import a folder"
        onClick={() => chooseFolder((files) => importFiles(workbench, files))}
      />
      <Button icon={Download} label="Export this scene's folder" onClick={() => exportFiles(workbench)} />
      <Button icon={Save} label="Download a save of the running world" onClick={() => downloadSave(workbench)} />
      <Button icon={Keyboard} label="Shortcuts" onClick={opens("keys")} />
      <Button
        icon={isDark ? Sun : Moon}
        label={isDark ? "Light theme" : "Dark theme"}
        onClick={() => {
          theme.value = isDark ? "light" : "dark";
        }}
      />
      <input ref={chooser} type="file" multiple hidden onChange={chosen} />
    </header>
  );
}
