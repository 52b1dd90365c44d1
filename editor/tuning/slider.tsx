import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Control } from "../../runtime/inspect/index";
import { useWorkbench } from "../workbench/context";
import { commitParams } from "./params";
import { SLIDER_STEPS, scaleOf, widenedFor } from "./slider-scale";

/** How long the slider shows the value that the user chose, before it shows the simulation's value again. */
const OPTIMISTIC_MS = 600;

function Slider({ control }: { control: Control }): JSX.Element {
  const workbench = useWorkbench();
  const { signal, kind, unit } = control;
  const [chosen, setChosen] = useState<{ value: number; until: number } | undefined>(undefined);
  const [typed, setTyped] = useState<string | undefined>(undefined);
  /** One `set` call is pending at a time. `next` is the latest value that is waiting for it to finish. */
  const sending = useRef<{ busy: boolean; next?: number }>({ busy: false }).current;
  const value = chosen && performance.now() < chosen.until ? chosen.value : control.value;
  // An E2 input declares no range. A range that has been widened stays wide, or it would shrink during a drag.
  const range = useMemo(() => ({ min: control.min, max: control.max }), [control.min, control.max]);
  const { toPosition, toValue } = scaleOf(Object.assign(range, widenedFor(control.value, range)));

  const send = async (wanted: number): Promise<void> => {
    setChosen({ value: wanted, until: performance.now() + OPTIMISTIC_MS });
    sending.next = wanted;
    if (sending.busy) return;
    sending.busy = true;
    for (let next: number | undefined = wanted; next !== undefined; next = sending.next) {
      const now: number = next;
      sending.next = undefined;
      const rejection = await workbench.worker.call((service) => service.set(signal, now, kind));
      if (rejection) workbench.report(rejection, false);
    }
    sending.busy = false;
  };
  const commit = (wanted: number): void => {
    setTyped(undefined);
    if (!Number.isFinite(wanted)) return;
    setChosen({ value: wanted, until: performance.now() + OPTIMISTIC_MS });
    sending.next = undefined;
    if (kind === "param") commitParams(workbench, { [signal]: wanted });
    else send(wanted);
  };
  return (
    <div class={`slider ${kind}`}>
      <button
        type="button"
        class="link"
        title={`Plot this ${kind}`}
        aria-pressed={workbench.playback.plotted.value.includes(signal)}
        onClick={() => workbench.playback.togglePlot(signal)}
      >
        {signal.slice(signal.indexOf(".") + 1)}
      </button>
      <small>{unit}</small>
      <input
        type="number"
        step="any"
        aria-label={`${signal} value`}
        value={typed ?? Number(value.toPrecision(6))}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => commit(currentTarget.valueAsNumber)}
      />
      <input
        type="range"
        aria-label={signal}
        max={SLIDER_STEPS}
        value={toPosition(value)}
        onInput={({ currentTarget }) => send(toValue(currentTarget.valueAsNumber))}
        onChange={({ currentTarget }) => commit(toValue(currentTarget.valueAsNumber))}
      />
    </div>
  );
}

export function Sliders({ owner }: { owner: string }): JSX.Element {
  const controls = useWorkbench().playback.readouts.value?.controls ?? [];
  return (
    <>
      {controls
        .filter(({ signal }) => signal.startsWith(`${owner}.`))
        .map((control) => (
          <Slider key={control.signal} control={control} />
        ))}
    </>
  );
}
