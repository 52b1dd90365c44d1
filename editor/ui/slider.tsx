import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Control } from "../../runtime/tooling";
import { commitParams } from "../state/params";
import { useTools } from "./tools";

const NOTCHES = 1000;

/** How long the slider shows what the user chose, before it trusts the world again. */
const ECHO_MS = 600;

/** A range of many decades is spread by its logarithm. */
function scaleOf({ min, max }: Control): { toNotch(value: number): number; toValue(notch: number): number } {
  const isWide = min > 0 && max >= 50 * min;
  const step = 10 ** Math.floor(Math.log10((max - min) / 200));
  return {
    toNotch: (value) =>
      NOTCHES * (isWide ? Math.log(Math.max(value, min) / min) / Math.log(max / min) : (value - min) / (max - min)),
    toValue(notch) {
      const share = notch / NOTCHES;
      const value = isWide
        ? (min * (max / min) ** share).toPrecision(3)
        : (step * Math.round((min + share * (max - min)) / step)).toPrecision(12);
      return Math.max(min, Math.min(max, Number(value)));
    },
  };
}

export function Slider({ control }: { control: Control }): JSX.Element {
  const { bench } = useTools();
  const { signal, kind, unit } = control;
  const [chosen, choose] = useState<{ value: number; until: number } | undefined>(undefined);
  const [typed, type] = useState<string | undefined>(undefined);
  /** The value that waits while an earlier one is on its way. */
  const line = useRef<{ busy: boolean; next?: number }>({ busy: false }).current;
  const value = chosen && performance.now() < chosen.until ? chosen.value : control.value;
  const { toNotch, toValue } = scaleOf(control);

  const send = async (wanted: number): Promise<void> => {
    choose({ value: wanted, until: performance.now() + ECHO_MS });
    line.next = wanted;
    if (line.busy) return;
    line.busy = true;
    for (let next: number | undefined = wanted; next !== undefined; next = line.next) {
      const now: number = next;
      line.next = undefined;
      const refusal = await bench.link.ask((service) => service.set(signal, now, kind));
      if (refusal) bench.report(refusal, false);
    }
    line.busy = false;
  };
  const settle = (wanted: number): void => {
    type(undefined);
    if (!Number.isFinite(wanted)) return;
    choose({ value: wanted, until: performance.now() + ECHO_MS });
    line.next = undefined;
    if (kind === "param") commitParams(bench, { [signal]: wanted });
    else send(wanted);
  };
  return (
    <div class={`slider ${kind}`}>
      <button
        type="button"
        class="link"
        title={`Plot this ${kind}`}
        aria-pressed={bench.player.plotted.value.includes(signal)}
        onClick={() => bench.player.togglePlot(signal)}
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
  const controls = useTools().bench.player.readouts.value?.controls ?? [];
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
