/** The debugger's additions to the code pane. */
import { untracked, useSignalEffect } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { isInlineScript, languageOf } from "../../runtime/text/index";
import { BreakpointGutter } from "../code/breakpoint-gutter";
import { createCodeEditor, showModel } from "../code/code-editor";
import { LANGUAGE_IDS } from "../code/models";
import { monaco } from "../code/monaco";
import { nameOf } from "../project/paths";
import { Button } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { decorate } from "./decorations";
import { registerValueHovers } from "./hover";
import { showLine } from "./show-line";
import "./debug.css";

/** A script as a chip loaded it: an earlier version, a recording's copy, or a script that is written in the scene. */
function RunningSource({ path, text, line }: { path: string; text: string; line: number }): JSX.Element {
  const { debugging, world, workspace } = useWorkbench();
  const container = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  useLayoutEffect(() => {
    const chip = world.peek()?.chips.find(({ script }) => debugging.pathOf(script) === path);
    const model = monaco.editor.createModel(text, LANGUAGE_IDS[chip?.language ?? languageOf(path)]);
    const created = createCodeEditor(container.current as HTMLElement);
    created.updateOptions({ readOnly: true });
    showModel(created, model, undefined);
    new BreakpointGutter(created, debugging, () => path);
    const undecorate = decorate(created, debugging, () => path);
    editor.current = created;
    return () => {
      undecorate();
      created.dispose();
      model.dispose();
    };
  }, [path, text]);
  useLayoutEffect(() => {
    editor.current?.setPosition({ lineNumber: line, column: 1 });
    editor.current?.revealLineInCenterIfOutsideViewport(line);
  }, [path, text, line]);
  const origin = isInlineScript(path)
    ? "is written in the scene"
    : workspace.text(path) === undefined
      ? "is not among the project's files"
      : "has changed since this version was loaded";
  const close = (): void => {
    debugging.runningSource.value = undefined;
  };
  return (
    <section id="running-source" aria-label="Running code">
      <div class="bar">
        <span class="grow">
          <b>{nameOf(path)}</b> {origin}. This copy is read-only.
        </span>
        <Button icon={X} label="Close the running code" onClick={close} />
      </div>
      <div ref={container} />
    </section>
  );
}

export function CodeLayer({ editor }: { editor: monaco.editor.IStandaloneCodeEditor }): JSX.Element | null {
  const workbench = useWorkbench();
  const { debugging, documents } = workbench;
  useEffect(() => {
    const undecorate = decorate(editor, debugging, () => documents.shown.value?.path);
    const hovers = registerValueHovers(workbench);
    // Choosing a file uncovers the editor.
    const unsubscribe = documents.shown.subscribe(() => {
      debugging.runningSource.value = undefined;
    });
    return () => {
      undecorate();
      hovers.dispose();
      unsubscribe();
    };
  }, [editor]);
  useSignalEffect(() => {
    const [stop, frame] = [debugging.stop.value, debugging.frame.value];
    if (!stop || !frame) return;
    untracked(() => showLine(workbench, { ...frame, path: debugging.pathOf(frame.file) }, stop.sources[frame.file]));
  });
  const shown = debugging.runningSource.value;
  return shown ? <RunningSource {...shown} /> : null;
}
