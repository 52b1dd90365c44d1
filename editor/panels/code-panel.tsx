import { useSignal, useSignalEffect } from "@preact/signals";
import { PanelLeft, X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { CodePane } from "../code/code-pane";
import { FileNotices } from "../files/file-notices";
import { FileTree } from "../files/file-tree";
import { nameOf } from "../project/paths";
import { showsFileTree } from "../storage/preferences";
import { Button, Empty } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { useDebugModule } from "./debug-module";

function Tabs(): JSX.Element {
  const { documents, workspace } = useWorkbench();
  return (
    <div class="tabs grow" role="tablist" aria-label="Open files">
      {documents.tabs.value.map((path) => (
        <span key={path} class={workspace.isUnsaved(path) ? "unsaved" : ""}>
          <button
            type="button"
            role="tab"
            title={path}
            aria-selected={path === documents.shown.value?.path}
            onClick={() => documents.show(path)}
          >
            {nameOf(path)}
          </button>
          <Button icon={X} label={`Close ${nameOf(path)}`} onClick={() => documents.close(path)} />
        </span>
      ))}
    </div>
  );
}

/** Monaco is large, so it loads only once the simulation is running. */
function Code(): JSX.Element {
  const workbench = useWorkbench();
  const container = useRef<HTMLDivElement>(null);
  const [notice, setNotice] = useState("Loading the editor…");
  const pane = useSignal<CodePane | undefined>(undefined);
  const DebugLayer = useDebugModule(() => import("../debug/code-layer"))?.CodeLayer;
  useSignalEffect(() => {
    const found = workbench.sceneSchema.value;
    if (!found) return;
    import("../code/code-pane").then(
      ({ CodePane }) => {
        pane.value = new CodePane(container.current as HTMLElement, workbench, found);
        setNotice("");
      },
      (error) => setNotice(`The editor could not be loaded: ${error.message}`),
    );
  });
  const text = notice || (workbench.documents.shown.value ? "" : "No file is open. Ctrl+B shows the files.");
  return (
    <div class="code">
      <div id="code" ref={container} />
      {text && <Empty>{text}</Empty>}
      {DebugLayer && pane.value && <DebugLayer editor={pane.value.editor} />}
    </div>
  );
}

export function CodePanel(): JSX.Element {
  const toggle = (): void => {
    showsFileTree.value = !showsFileTree.value;
  };
  return (
    <section id="source" aria-label="Code">
      <div class="bar">
        <Button icon={PanelLeft} label="Files" hint="Ctrl+B" pressed={showsFileTree.value} onClick={toggle} />
        <Tabs />
      </div>
      <div class="row">
        {showsFileTree.value && <FileTree />}
        <Code />
      </div>
      <FileNotices />
    </section>
  );
}
