import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { remembered } from "../state/preferences";
import type { Panel } from "../state/workbench";
import { BuildPanel } from "./build-panel";
import { CodePanel } from "./code-panel";
import { Dialogs } from "./dialogs";
import { Header } from "./header";
import { HelpPanel } from "./help-panel";
import { InspectPanel } from "./inspect-panel";
import { LogPanel } from "./log-panel";
import { PlotPanel } from "./plot-panel";
import { watchShortcuts } from "./shortcuts";
import { StatusBar } from "./status-bar";
import { TimeBar } from "./time-bar";
import { useTools } from "./tools";
import { TunePanel } from "./tune-panel";
import { ViewPanel } from "./view-panel";
import { Splitter } from "./widgets";

const codeWidth = remembered("codeWidth", Math.round(0.39 * innerWidth));
const sideWidth = remembered("sideWidth", 264);
const logHeight = remembered("logHeight", 130);
const plotHeight = remembered("plotHeight", Math.round(0.28 * innerHeight));

const PANELS: Record<Panel, [string, () => JSX.Element]> = {
  tune: ["Tune", TunePanel],
  inspect: ["Inspect", InspectPanel],
  build: ["Build", BuildPanel],
  help: ["Help", HelpPanel],
};

function Side(): JSX.Element {
  const { bench } = useTools();
  const [, Shown] = PANELS[bench.panel.value];
  return (
    <aside id="side" style={{ width: `${sideWidth.value}px` }}>
      <div class="tabs" role="tablist" aria-label="Panels">
        {Object.entries(PANELS).map(([panel, [title]]) => (
          <button
            key={panel}
            type="button"
            role="tab"
            aria-selected={panel === bench.panel.value}
            onClick={() => bench.choosePanel(panel as Panel)}
          >
            {title}
          </button>
        ))}
      </div>
      <div class="scroll" role="tabpanel">
        <Shown />
      </div>
    </aside>
  );
}

export function App(): JSX.Element {
  const tools = useTools();
  useEffect(() => watchShortcuts(tools), [tools]);
  return (
    <>
      <Header />
      <main>
        <div class="column" style={{ width: `${codeWidth.value}px` }}>
          <CodePanel />
          <Splitter label="Log height" size={logHeight} side="below" />
          <LogPanel height={logHeight.value} />
        </div>
        <Splitter label="Code width" size={codeWidth} side="left" />
        <div class="column middle">
          <ViewPanel />
          <TimeBar />
          <Splitter label="Plot height" size={plotHeight} side="below" />
          <PlotPanel height={plotHeight.value} />
        </div>
        <Splitter label="Panel width" size={sideWidth} side="right" />
        <Side />
      </main>
      <StatusBar />
      <Dialogs />
    </>
  );
}
