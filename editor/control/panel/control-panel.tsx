import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { useBuild } from "../../build/context";
import { BuildNotice } from "../../build/panel/messages";
import { storedSignal } from "../../storage/preferences";
import { Sliders } from "../../tuning/slider";
import { Empty } from "../../widgets/widgets";
import type { Choices } from "../choices";
import { ControlDesign } from "../control-design";
import { WorkerPool } from "../worker-pool";
import { Messages, TextField } from "./fields";
import { MarginsCard } from "./margins-card";
import { RegulatorCard } from "./regulator-card";
import "./control.css";

function SlidersCard(): JSX.Element | null {
  const { meters = [], controls = [] } = useBuild().workbench.playback.readouts.value ?? {};
  const chips = meters.filter(({ chip }) => controls.some(({ signal }) => signal.startsWith(`${chip}.`)));
  if (chips.length === 0) return null;
  return (
    <details class="card" open>
      <summary>Sliders</summary>
      {chips.map(({ chip }) => (
        <section key={chip} aria-label={`Chip ${chip}`}>
          {chips.length > 1 && <h3>{chip}</h3>}
          <Sliders owner={chip} />
        </section>
      ))}
    </details>
  );
}

function Cards({ entry }: { entry: string }): JSX.Element {
  const { workbench, builder } = useBuild();
  const [pool, control] = useMemo(() => {
    const pool = new WorkerPool();
    const stored = storedSignal<Choices>(`control.${workbench.workspace.project.id}.${entry}`, {});
    return [pool, new ControlDesign(workbench, stored, pool.run)];
  }, []);
  useEffect(
    () => () => {
      control.dispose();
      pool.dispose();
      builder.transactions.notice.value = undefined;
    },
    [],
  );
  return (
    <>
      <div id="control">
        <TextField
          label="Operating point, in seconds from the start"
          value={control.choices.at}
          placeholder="0"
          onInput={(at) => control.choose({ at })}
        />
        <Messages error={control.timeError ?? control.signals.outcome.error} />
        <MarginsCard control={control} />
        <SlidersCard />
        <RegulatorCard control={control} />
      </div>
      <BuildNotice />
    </>
  );
}

export function ControlPanel(): JSX.Element {
  const { running, entry } = useBuild().workbench;
  if (!running.value || running.value !== entry.value)
    return <Empty>Control works on a running scene or script.</Empty>;
  return <Cards key={entry.value} entry={entry.value} />;
}
