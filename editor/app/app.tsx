import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useBuild } from "../build/context";
import { BuildPanel } from "../build/panel/build-panel";
import { LazyControlPanel } from "../control/panel/lazy-panel";
import { MachineDialog } from "../files/machine-dialog";
import { CodePanel } from "../panels/code-panel";
import { useDebugModule } from "../panels/debug-module";
import { HelpPanel } from "../panels/help-panel";
import { InspectPanel } from "../panels/inspect-panel";
import { LogPanel } from "../panels/log-panel";
import { StatusBar } from "../panels/status-bar";
import { TimeBar } from "../panels/time-bar";
import { PlotPanel } from "../plots/plot-panel";
import { ScreensPanel } from "../screens/screens-panel";
import { storedSignal } from "../storage/preferences";
import { TunePanel } from "../tuning/tune-panel";
import { ViewPanel } from "../view/view-panel";
import { Empty, Splitter } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import type { Panel } from "../workbench/workbench";
import { Dialogs } from "./dialogs";
import { Header } from "./header";
import { watchShortcuts } from "./shortcuts";

const codeWidth = storedSignal("codeWidth", Math.round(0.403 * innerWidth));
const sideWidth = storedSignal("sideWidth", 264);
const controlWidth = storedSignal("controlWidth", 360);
const screensWidth = storedSignal("screensWidth", 360);
const logHeight = storedSignal("logHeight", 130);
const plotHeight = storedSignal("plotHeight", Math.round(0.28 * innerHeight));

function LazyDebugPanel(): JSX.Element {
  const Panel = useDebugModule(() => import("../debug/debug-panel"))?.DebugPanel;
  return Panel ? <Panel /> : <Empty>Loading the debugger…</Empty>;
}

const PANELS: Record<Panel, [string, () => JSX.Element]> = {
  tune: ["Tune", TunePanel],
  inspect: ["Inspect", InspectPanel],
  debug: ["Debug", LazyDebugPanel],
  build: ["Build", BuildPanel],
  control: ["Control", LazyControlPanel],
  screens: ["Screens", ScreensPanel],
  help: ["Help", HelpPanel],
};

/** The panels that have plots or pictures have widths of their own. */
const WIDTHS: Partial<Record<Panel, Signal<number>>> = { control: controlWidth, screens: screensWidth };

const widthOf = (panel: Panel): Signal<number> => WIDTHS[panel] ?? sideWidth;

function SidePanel(): JSX.Element {
  const workbench = useWorkbench();
  const [, Shown] = PANELS[workbench.panel.value];
  const hasScreensTab = workbench.screens.hasAny.value || workbench.panel.value === "screens";
  const tabs = Object.entries(PANELS).filter(([panel]) => panel !== "screens" || hasScreensTab);
  return (
    <aside id="side" style={{ width: `${widthOf(workbench.panel.value).value}px` }}>
      <div class="tabs" role="tablist" aria-label="Panels">
        {tabs.map(([panel, [title]]) => (
          <button
            key={panel}
            type="button"
            role="tab"
            aria-selected={panel === workbench.panel.value}
            onClick={() => workbench.selectPanel(panel as Panel)}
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
  const services = useBuild();
  useEffect(() => watchShortcuts(services), [services]);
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
        <Splitter label="Panel width" size={widthOf(services.workbench.panel.value)} side="right" />
        <SidePanel />
      </main>
      <StatusBar />
      <Dialogs />
      <MachineDialog />
    </>
  );
}
