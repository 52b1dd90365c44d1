import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Control } from "../../runtime/inspect/index";
import { useWorkbench } from "../workbench/context";
import { commitParams } from "./params";
import { NOTCHES, scaleOf, widenedFor } from "./slider-scale";

/** How long the slider shows what the user chose, before it trusts the world again. */
const ECHO_MS = 600;

function Slider({ control }: { control: Control }): JSX.Element {
  const workbench = useWorkbench();
  const { signal, kind, unit } = control;
  const [chosen, choose] = useState<{ value: number; until: number } | undefined>(undefined);
  const [typed, type] = useState<string | undefined>(undefined);
  /** The value that waits while an earlier one is on its way. */
  const line = useRef<{ busy: boolean; next?: number }>({ busy: false }).current;
  const value = chosen && performance.now() < chosen.until ? chosen.value : control.value;
  // An E2 input has no range of its own. One that has grown stays so, or it would shrink under a drag.
  const range = useMemo(() => ({ min: control.min, max: control.max }), [control.min, control.max]);
  const { toNotch, toValue } = scaleOf(Object.assign(range, widenedFor(control.value, range)));

  const send = async (wanted: number): Promise<void> => {
    choose({ value: wanted, until: performance.now() + ECHO_MS });
    line.next = wanted;
    if (line.busy) return;
    line.busy = true;
    for (let next: number | undefined = wanted; next !== undefined; next = line.next) {
      const now: number = next;
      line.next = undefined;
      const refusal = await workbench.worker.call((service) => service.set(signal, now, kind));
      if (refusal) workbench.report(refusal, false);
    }
    line.busy = false;
  };
  const settle = (wanted: number): void => {
    type(undefined);
    if (!Number.isFinite(wanted)) return;
    choose({ value: wanted, until: performance.now() + ECHO_MS });
    line.next = undefined;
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
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onChange={({ currentTarget }) => settle(currentTarget.valueAsNumber)}
      />
      <input
        type="range"
        aria-label={signal}
        max={NOTCHES}
        value={toNotch(value)}
        onInput={({ currentTarget }) => send(toValue(currentTarget.valueAsNumber))}
        onChange={({ currentTarget }) => settle(toValue(currentTarget.valueAsNumber))}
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
