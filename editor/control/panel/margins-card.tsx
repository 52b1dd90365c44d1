import type { JSX } from "preact";
import type { ControlDesign } from "../control-design";
import { BodePlot } from "./bode-plot";
import { Activity, Messages, SignalMenu } from "./fields";

function LoopMenu({ control }: { control: ControlDesign }): JSX.Element {
  const { driven, chipInputs, appliedLoads } = control.signals.outcome.value ?? {};
  return (
    <div class="buttons">
      Loop
      <SignalMenu
        label="Loop"
        prompt="None"
        value={control.loop}
        groups={{ "Driven now": driven, "Wired inputs of chips": chipInputs, "Pushes on bodies": appliedLoads }}
        onPick={(loop) => control.choose({ loop })}
      />
    </div>
  );
}

function Measurement({ control: { response, loop } }: { control: ControlDesign }): JSX.Element {
  const { value, error, faults = [] } = response.job?.options === loop ? response.outcome : {};
  const previous = response.previous.value;
  const isCurrent = response.state === "current";
  return (
    <div class={`control-result ${isCurrent ? "" : "outdated"}`} aria-busy={response.state === "pending"}>
      <BodePlot response={value} ghost={previous?.loop === loop ? previous : undefined} />
      <div class="control-margins">
        {value && (
          <table aria-label="Margins">
            <tbody>
              {value.margins.map(([label, text]) => (
                <tr key={label}>
                  <td>{label}</td>
                  <td>{text}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        <Messages error={error} warnings={[...faults, ...(value?.warnings ?? [])]} />
      </div>
    </div>
  );
}

export function MarginsCard({ control }: { control: ControlDesign }): JSX.Element {
  return (
    <details class="card" id="margins" open>
      <summary>Margins</summary>
      <LoopMenu control={control} />
      <Activity analyses={[control.signals, control.response]} />
      {control.loop ? (
        <Measurement control={control} />
      ) : (
        <p>Choose a signal that a chip drives. The loop is measured there, with the chip's own code in it.</p>
      )}
    </details>
  );
}
