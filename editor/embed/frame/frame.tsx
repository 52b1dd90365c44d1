/** The script of the editor's iframe. */
import "../../styles/base.css";
import "../../styles/layout.css";
import "../../styles/panels.css";
import "./frame.css";
import { Play, Undo2 } from "lucide-preact";
import { type JSX, render } from "preact";
import { setTheme } from "../../code/monaco";
import { QuotaGauges } from "../../widgets/quota-gauges";
import { Button } from "../../widgets/widgets";
import { listenForKeys } from "./keys";
import { Log } from "./log";
import type { EditorState, Frame, Page } from "./protocol";
import { ScriptPane } from "./script-pane";
import { isEdited, statusOf } from "./status";

const LANGUAGE_NAMES = { ts: "TypeScript", js: "JavaScript", e2: "E2" };

const canRun = ({ readOnly, isConnected }: EditorState): boolean => isConnected && !readOnly;

function Toolbar({ state, page }: { state: EditorState; page: Page }): JSX.Element {
  const { chip, language, text, running, readOnly } = state;
  const edited = isEdited(state);
  return (
    <>
      <h1 class="grow">
        {chip} {text !== undefined && <small>{LANGUAGE_NAMES[language]}</small>}
      </h1>
      {!readOnly && edited && running !== undefined && (
        <Button
          icon={Undo2}
          label="Revert"
          hint="go back to the running script"
          text
          onClick={() => page.edit(running)}
        />
      )}
      {!readOnly && (
        <Button
          icon={Play}
          label="Run"
          hint="Ctrl+S"
          text
          primary={edited}
          disabled={!canRun(state)}
          onClick={page.reload}
        />
      )}
    </>
  );
}

function Footer({ state }: { state: EditorState }): JSX.Element {
  const { view } = state;
  const { text, isError } = statusOf(state);
  return (
    <footer>
      <output id="status" class={isError ? "error" : "ok"} title={text}>
        {text}
      </output>
      {view && (
        <div class="gauges">
          <QuotaGauges fuel={[view.fuel, view.quota.soft]} memory={[view.memory, view.quota.memory]} />
        </div>
      )}
    </footer>
  );
}

export function start(page: Page): Frame {
  const [toolbar, code, output] = ["bar", "script", "output"].map((className) =>
    Object.assign(document.createElement("div"), { className }),
  );
  document.body.removeAttribute("style");
  document.body.replaceChildren(toolbar, code, output);
  const pane = new ScriptPane(code, page);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  let shown: EditorState;

  function applyTheme(): void {
    const theme = shown.theme === "auto" ? (prefersDark.matches ? "dark" : "light") : shown.theme;
    if (document.documentElement.dataset.theme === theme) return;
    document.documentElement.dataset.theme = theme;
    setTheme(theme);
  }

  prefersDark.addEventListener("change", applyTheme);
  listenForKeys(page, () => canRun(shown) && page.reload());
  return {
    isAlive: () => document.defaultView !== null,
    focus: () => pane.focus(),
    show(state) {
      shown = state;
      applyTheme();
      render(<Toolbar state={state} page={page} />, toolbar);
      render(
        <>
          <Log state={state} goToLine={(line) => pane.goToLine(line)} />
          <Footer state={state} />
        </>,
        output,
      );
      pane.show(state);
    },
  };
}
