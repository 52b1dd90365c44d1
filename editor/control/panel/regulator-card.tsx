import { Cpu, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber, type LqrDesign } from "../../../runtime/control/index";
import { isE2Name, isSceneName } from "../../../runtime/text/index";
import { useBuild } from "../../build/context";
import { UndoButtons } from "../../build/panel/undo-buttons";
import { Button } from "../../widgets/widgets";
import { addRegulator, regulatorScriptOf } from "../add-regulator";
import type { ControlDesign } from "../control-design";
import { Activity, Messages, SignalMenu } from "./fields";
import { PoleMap } from "./pole-map";

interface Props {
  readonly control: ControlDesign;
}

/** A weight's slider covers this many powers of ten on each side of the default. */
const DECADES = 4;

const DEFAULT_CHIP = "regulator";

function WeightRow({ control, signal, onRemove }: Props & { signal: string; onRemove: () => void }): JSX.Element {
  const { weights } = control.choices;
  const initial = control.defaultWeights.value?.get(signal);
  const [weight, centre] = [control.weightOf(signal), initial || 1];
  const type = (text: string): void => control.choose({ weights: { ...weights, [signal]: text } });
  return (
    <li>
      <span>{signal}</span>
      <input
        type="range"
        aria-label={`${signal} weight slider`}
        min={-DECADES}
        max={DECADES}
        step={0.1}
        value={weight > 0 ? Math.log10(weight / centre) : -DECADES}
        onInput={({ currentTarget }) => type(formatNumber(centre * 10 ** currentTarget.valueAsNumber, 2))}
      />
      <input
        aria-label={`${signal} weight`}
        spellcheck={false}
        value={weights?.[signal] ?? ""}
        placeholder={initial?.toString()}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      <Button icon={X} label={`Remove ${signal}`} onClick={onRemove} />
    </li>
  );
}

function Weights({ control, kind }: Props & { kind: "inputs" | "states" }): JSX.Element {
  const { driven, unwiredInputs, appliedLoads, measurements, motions } = control.signals.outcome.value ?? {};
  const signals = control[kind];
  // With no states left, the minimal state applies again.
  const choose = (chosen: readonly string[]): void =>
    control.choose({ [kind]: chosen.length === 0 && kind === "states" ? undefined : chosen });
  const [title, noun, groups] =
    kind === "inputs"
      ? [
          "Inputs, with their weights in R",
          "an input",
          { "Driven now": driven, "Joints and parts": unwiredInputs, "Pushes on bodies": appliedLoads },
        ]
      : ["States, with their weights in Q", "a state", { "Joints and sensors": measurements, Bodies: motions }];
  return (
    <>
      <h3>{title}</h3>
      <ul class="control-weights" aria-label={kind === "inputs" ? "Inputs" : "States"}>
        {signals.map((signal) => (
          <WeightRow
            key={signal}
            {...{ control, signal }}
            onRemove={() => choose(signals.filter((other) => other !== signal))}
          />
        ))}
      </ul>
      <div class="buttons">
        <SignalMenu
          label={`Add ${noun}`}
          prompt={`+ Add ${noun}`}
          groups={groups}
          chosen={signals}
          onPick={(signal) => choose([...signals, signal])}
        />
        {kind === "states" && control.choices.states && (
          <button type="button" onClick={() => choose([])}>
            Use a minimal state
          </button>
        )}
      </div>
    </>
  );
}

/** K is transposed, because a model has more states than inputs and the panel is narrow. */
const Gains = ({ design: { states, inputs, K, u0 } }: { design: LqrDesign }): JSX.Element => (
  <div class="control-gains">
    <table aria-label="Gains">
      <thead>
        <tr>
          <th>K</th>
          {inputs.map((input) => (
            <th key={input}>{input}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...states.map((state, i) => [state, K.map((row) => row[i])] as const), ["At equilibrium", u0] as const].map(
          ([title, values]) => (
            <tr key={title}>
              <td>{title}</td>
              {values.map((value, j) => (
                <td key={inputs[j]}>{formatNumber(value)}</td>
              ))}
            </tr>
          ),
        )}
      </tbody>
    </table>
  </div>
);

function ChipButtons({ control, isReady }: Props & { isReady: boolean }): JSX.Element {
  const services = useBuild();
  const { workbench } = services;
  const [isAdding, setAdding] = useState(false);
  if (!isSceneName(workbench.entry.value))
    return <p>Only a scene can take the regulator as a chip. Make one with New.</p>;
  const chip = control.choices.chip?.trim() || DEFAULT_CHIP;
  const language = control.choices.language ?? (workbench.documents.tabs.value.some(isE2Name) ? "e2" : "ts");
  const add = (): void => {
    setAdding(true);
    addRegulator(services, control, chip, language).finally(() => setAdding(false));
  };
  return (
    <>
      <div class="buttons">
        Chip
        <input
          class="grow"
          aria-label="Chip name"
          spellcheck={false}
          value={control.choices.chip ?? ""}
          placeholder={DEFAULT_CHIP}
          onInput={({ currentTarget }) => control.choose({ chip: currentTarget.value })}
        />
        <select
          aria-label="Chip language"
          value={language}
          onChange={({ currentTarget }) => control.choose({ language: currentTarget.value as typeof language })}
        >
          <option value="ts">TypeScript</option>
          <option value="e2">E2</option>
        </select>
      </div>
      <div class="buttons">
        <Button
          icon={Cpu}
          label={regulatorScriptOf(workbench.source, chip) ? "Replace the chip" : "Add the chip"}
          text
          primary
          disabled={!isReady || isAdding}
          onClick={add}
        />
        <span class="grow" />
        <UndoButtons />
      </div>
    </>
  );
}

export function RegulatorCard({ control }: Props): JSX.Element {
  const { model, regulator, weightError } = control;
  const [modelled, designed] = [model, regulator].map(({ state }) => state !== "unwanted");
  const design = designed ? regulator.outcome.value : undefined;
  // A design has its own model, which is taken at the inputs that hold the equilibrium.
  const shown = design ?? (modelled ? model.outcome.value : undefined);
  const { error: modelError, faults = [] } = modelled ? model.outcome : {};
  const isCurrent = [model, regulator].every(({ state }) => state === "current" || state === "unwanted");
  return (
    <details class="card" id="regulator" open>
      <summary>Poles and LQR</summary>
      <Weights control={control} kind="inputs" />
      {control.inputs.length === 0 ? (
        <p>Add the inputs that a regulator may drive. The model then shows the poles, and suggests the states.</p>
      ) : (
        <>
          <Weights control={control} kind="states" />
          <Activity analyses={[model, regulator]} />
          <div
            class={`control-result ${isCurrent ? "" : "outdated"}`}
            aria-busy={[model, regulator].some(({ state }) => state === "pending")}
          >
            <Messages
              error={modelError ?? weightError ?? (designed ? regulator.outcome.error : undefined)}
              warnings={[...faults, ...(shown?.warnings ?? [])]}
            />
            {shown && <PoleMap open={shown.poles} closed={design?.closedLoopPoles ?? []} />}
            {design && <Gains design={design} />}
          </div>
          <ChipButtons control={control} isReady={isCurrent && design !== undefined} />
        </>
      )}
    </details>
  );
}
