import type { JSX, TargetedEvent } from "preact";
import { PERSISTED, type Reading } from "../../runtime/inspect/index";
import { Sliders } from "../tuning/slider";
import { formatNumber } from "../widgets/number-text";
import { Empty } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";

function Row({ reading: { key, signals, values, unit } }: { reading: Reading }): JSX.Element {
  const { playback } = useWorkbench();
  return (
    <div class={values.length > 1 ? "wide" : ""}>
      <dt>
        {key.replace(PERSISTED, "")} <small>{unit}</small>
      </dt>
      {values.map((value, i) => (
        <dd key={signals[i]} title={signals[i]}>
          {typeof value === "string" ? (
            value
          ) : (
            <button
              type="button"
              aria-pressed={playback.plotted.value.includes(signals[i])}
              onClick={() => playback.togglePlot(signals[i])}
            >
              {formatNumber(value)}
            </button>
          )}
        </dd>
      ))}
    </div>
  );
}

function Readings({ title, readings }: { title: string; readings: Reading[] }): JSX.Element | null {
  return readings.length === 0 ? null : (
    <section class="card">
      <h3>{title}</h3>
      <dl>
        {readings.map((reading) => (
          <Row key={reading.key} reading={reading} />
        ))}
      </dl>
    </section>
  );
}

export function InspectPanel(): JSX.Element {
  const { selected, readouts } = useWorkbench().playback;
  const { owners = [], readings = [], controls = [], meters = [] } = readouts.value ?? {};
  const name = selected.value ?? "";
  const choose = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void => {
    selected.value = currentTarget.value || undefined;
  };
  const isPersisted = ({ key }: Reading): boolean => key.startsWith(PERSISTED);
  const hasSliders =
    !meters.some(({ chip }) => chip === name) && controls.some(({ signal }) => signal.startsWith(`${name}.`));
  return (
    <>
      <select class="fill" aria-label="Object to inspect" value={name} onChange={choose}>
        {[...new Set(["", name, ...owners])].map((owner) => (
          <option key={owner} value={owner}>
            {owner || "Choose…"}
          </option>
        ))}
      </select>
      {readings.length === 0 && (
        <Empty>
          {name && !owners.includes(name)
            ? `${name} no longer exists.`
            : "Click a body or a part in the view, or choose one above. Then click a value to plot it."}
        </Empty>
      )}
      <Readings title="Signals" readings={readings.filter((each) => !isPersisted(each))} />
      <Readings title="Persisted" readings={readings.filter(isPersisted)} />
      {hasSliders && (
        <section class="card">
          <h3>Inputs</h3>
          <Sliders owner={name} />
        </section>
      )}
    </>
  );
}
