import {
  ArrowDownToDot,
  ArrowUpFromDot,
  Pause,
  Play,
  RedoDot,
  Rewind,
  RotateCcw,
  Square,
  UndoDot,
} from "lucide-preact";
import type { JSX } from "preact";
import { nameOf } from "../project/paths";
import { describeStop } from "../status/stop-text";
import { Button } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { BreakpointForm, BreakpointList } from "./breakpoint-list";
import { ProfileTable } from "./profile-table";
import { showLine } from "./show-line";
import { Variables } from "./variables";
import "./debug.css";

const MAX_FRAMES = 100;

const MOTIONS = [
  ["stepOver", RedoDot, "Step over", "F10"],
  ["stepInto", ArrowDownToDot, "Step into", "F11"],
  ["stepOut", ArrowUpFromDot, "Step out", "Shift+F11"],
  ["stepBack", UndoDot, "Step back", "Shift+F10"],
  ["reverseContinue", Rewind, "Run backwards", "to the previous breakpoint, Alt+F5"],
] as const;

function Toolbar(): JSX.Element {
  const { debugging, playback } = useWorkbench();
  const isMoving = !playback.paused.value || debugging.state.value?.isSearching;
  return (
    <div id="debug-toolbar" role="toolbar" aria-label="Debugger">
      {isMoving ? (
        <Button icon={Pause} label="Break" hint="F6" onClick={() => debugging.pause()} />
      ) : (
        <Button icon={Play} label="Continue" hint="F5" onClick={() => debugging.continue()} />
      )}
      {MOTIONS.map(([motion, icon, label, hint]) => (
        <Button key={motion} {...{ icon, label, hint }} onClick={() => debugging.move(motion)} />
      ))}
      <Button icon={RotateCcw} label="Restart and continue" hint="Ctrl+Shift+F5" onClick={() => debugging.restart()} />
      <Button icon={Square} label="Stop debugging" hint="Shift+F5" onClick={() => debugging.end()} />
    </div>
  );
}

/** The card for when the debugger has no stop. */
function Advice(): JSX.Element {
  const { debugging, playback, world } = useWorkbench();
  const state = debugging.state.value;
  const faulted = world.value?.chips.find(({ fault }) => fault);
  const goToFault = (): void => {
    debugging.stopsOnFault.value = true;
    debugging.move("reverseContinue");
  };
  const describe = (): string => {
    if (!state) return "Loading the debugger…";
    if (state.isSearching) return "Searching…";
    if (state.isWaiting) return "The step ends when the chip next runs.";
    return `${playback.paused.value ? "Paused between ticks" : "Running"}. F10 steps to the next line.`;
  };
  return (
    <section class="card" aria-label="Stop">
      <p>{describe()}</p>
      {faulted && state && !state.isSearching && (
        <button type="button" onClick={goToFault}>
          Run back to the fault
        </button>
      )}
    </section>
  );
}

function CallStack(): JSX.Element {
  const workbench = useWorkbench();
  const { debugging } = workbench;
  const stop = debugging.stop.value;
  if (!stop || stop.reason === "pause") return <Advice />;
  const { frames, description, printed, reason, sources } = stop;
  return (
    <section class="card" aria-label="Stop">
      <p>{describeStop(stop)}</p>
      {description && <code class={reason === "signal" ? "" : "error"}>{description}</code>}
      <ol id="stack" aria-label="Call stack">
        {frames.slice(0, MAX_FRAMES).map(({ name, file, line }, i) => {
          const select = (): void => {
            debugging.frameIndex.value = i;
            showLine(workbench, { path: debugging.pathOf(file), line }, sources[file]);
          };
          return (
            <li key={i}>
              <button type="button" title={file} aria-pressed={i === debugging.frameIndex.value} onClick={select}>
                <span class="grow">{name}</span>
                <small>{`${nameOf(file)}:${line}`}</small>
              </button>
            </li>
          );
        })}
      </ol>
      {frames.length > MAX_FRAMES && <p>{frames.length - MAX_FRAMES} more frames are not shown.</p>}
      {printed.length > 0 && (
        <>
          <small>Printed so far in this run</small>
          <pre>{printed.join("\n")}</pre>
        </>
      )}
    </section>
  );
}

export function DebugPanel(): JSX.Element {
  const edited = useWorkbench().debugging.edited.value;
  return (
    <div id="debug">
      <Toolbar />
      {edited && <BreakpointForm key={`${edited.line} ${edited.path}`} place={edited} />}
      <CallStack />
      <Variables />
      <BreakpointList />
      <ProfileTable />
    </div>
  );
}
