import { useComputed } from "@preact/signals";
import { Ghost, GitCompareArrows, Pause, Play, RotateCcw, StepBack, StepForward } from "lucide-preact";
import type { JSX, TargetedEvent } from "preact";
import { Button } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { SPEEDS } from "../workbench/playback";
import { REWIND_SECONDS } from "../worker/messages";

/** The controls that change at every tick are a separate component, so that the rest of the bar is not re-rendered. */
function Scrubber(): JSX.Element {
  const { playback } = useWorkbench();
  const { tick, first, last, tickRate } = playback.clock.value;
  return (
    <div class="bar">
      <input
        type="range"
        class="grow"
        aria-label="Time"
        min={first}
        max={last}
        value={tick}
        onInput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber)}
      />
      <output id="clock" aria-live="off">
        {(tick / tickRate).toFixed(2)} s · tick {tick}
      </output>
    </div>
  );
}

function Hash(): JSX.Element {
  const { paused, readouts } = useWorkbench().playback;
  return (
    <span id="hash" title="A hash of the simulation's state at this tick">
      {paused.value && readouts.value?.hash}
    </span>
  );
}

function ForgetGhost(): JSX.Element | null {
  const { playback, worker } = useWorkbench();
  const hasGhost = useComputed(() => playback.clock.value.hasGhost);
  return hasGhost.value ? (
    <Button icon={Ghost} label="Forget the ghost" onClick={() => worker.call((service) => service.forgetGhost())} />
  ) : null;
}

export function TimeBar(): JSX.Element {
  const workbench = useWorkbench();
  const { playback } = workbench;
  const { paused, speed } = playback;
  const toggle = (): void => {
    paused.value = !paused.value;
  };
  const choose = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void => {
    speed.value = Number(currentTarget.value);
  };
  return (
    <section id="time" aria-label="Time controls">
      <Hash />
      <Scrubber />
      <div class="bar">
        <Button icon={RotateCcw} label="Restart" hint="Alt+R" onClick={() => workbench.restart()} />
        <Button icon={StepBack} label="One tick back" hint="Alt+," onClick={() => playback.seekBy(-1)} />
        <Button
          icon={paused.value ? Play : Pause}
          label={paused.value ? "Play" : "Pause"}
          hint="Alt+P"
          text
          onClick={toggle}
        />
        <Button icon={StepForward} label="One tick forward" hint="Alt+." onClick={() => playback.seekBy(1)} />
        <select aria-label="Speed" value={speed.value} onChange={choose}>
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
        <span class="grow" />
        <ForgetGhost />
        <Button
          icon={GitCompareArrows}
          label="Rewind and compare"
          hint={`replays the last ${REWIND_SECONDS} s, or from where you have scrubbed to, with your edits`}
          text
          onClick={() => workbench.compare()}
        />
      </div>
    </section>
  );
}
