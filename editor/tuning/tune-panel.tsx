import { Check, Sparkles, Square } from "lucide-preact";
import type { JSX } from "preact";
import type { Meter } from "../../runtime/inspect/index";
import {
  DEFAULT_PARAM_MARGIN,
  describeOutcome,
  type Evaluation,
  type TuningProgress,
  tuningTable,
} from "../../runtime/lab/index";
import { countOf } from "../project/name-list";
import { QuotaGauges } from "../widgets/quota-gauges";
import { Button, Empty } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { useTuner } from "./context";
import { commitParams } from "./params";
import { Sliders } from "./slider";
import { TUNING_RUNS } from "./tuner";

function Chip({ meter: { chip, faulted, fuel, memory } }: { meter: Meter }): JSX.Element {
  return (
    <section class="card" aria-label={`Chip ${chip}`}>
      <h3>
        {chip} <span class={faulted ? "badge error" : "badge"}>{faulted ? "stopped" : "running"}</span>
      </h3>
      <QuotaGauges fuel={fuel} memory={memory} />
      <Sliders owner={chip} />
    </section>
  );
}

function Chips(): JSX.Element {
  const meters = useWorkbench().playback.readouts.value?.meters;
  if (meters?.length === 0) return <Empty>This scene has no chip. Add one in Build.</Empty>;
  return (
    <>
      {meters?.map((meter) => (
        <Chip key={meter.chip} meter={meter} />
      ))}
    </>
  );
}

function Result({ tuning }: { tuning: TuningProgress<Evaluation> }): JSX.Element {
  const [head, ...rows] = tuningTable(tuning).filter((row) => row.some(Boolean));
  return (
    <table>
      <thead>
        <tr>
          {head.map((cell) => (
            <th key={cell}>{cell}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <tr key={i}>
            {row.map((cell, j) => (
              <td key={j} title={cell} class={cell === "failed" ? "error" : ""}>
                {cell.replace(/^expect\[\d+\] /, "")}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function TunerCard(): JSX.Element {
  const workbench = useWorkbench();
  const tuner = useTuner();
  const [busy, tuning] = [tuner.busy.value, tuner.progress.value];
  const isBetter = tuning && tuning.best !== tuning.start;
  return (
    <section class="card" id="tuner" aria-label="Tuner">
      <h3>Tuner</h3>
      <p>
        {tuning
          ? `${countOf(tuning.runs, "run")}: ${describeOutcome(tuning)}.`
          : "Searches for param values that meet the scene's expectations, with a margin."}
        {tuning?.best.evaluation.penalty === 0 &&
          tuning.margin < DEFAULT_PARAM_MARGIN &&
          (busy ? " Searching for a margin…" : " For more margin, loosen an expectation.")}
      </p>
      {busy && <progress value={tuning?.runs ?? 0} max={TUNING_RUNS} />}
      <div class="buttons">
        {busy ? (
          <Button icon={Square} label="Stop" text onClick={() => tuner.stop()} />
        ) : (
          <Button icon={Sparkles} label="Tune the params" text onClick={() => tuner.start()} />
        )}
        {isBetter && (
          <Button
            icon={Check}
            label="Use these"
            text
            primary
            onClick={() => commitParams(workbench, tuning.best.values)}
          />
        )}
      </div>
      {isBetter && <Result tuning={tuning} />}
    </section>
  );
}

export const TunePanel = (): JSX.Element => (
  <>
    <Chips />
    <TunerCard />
  </>
);
