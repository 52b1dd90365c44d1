/** The small components that the Control panel's cards share. */
import { RotateCw, Square } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../widgets/widgets";
import type { Analysis } from "../analysis";
import type { Method } from "../worker-pool";

interface TextFieldProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly placeholder: string;
  readonly onInput: (text: string) => void;
}

export const TextField = ({ label, value = "", placeholder, onInput }: TextFieldProps): JSX.Element => (
  <label class="control-field">
    <span class="grow">{label}</span>
    <input
      spellcheck={false}
      {...{ value, placeholder }}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
    />
  </label>
);

interface SignalMenuProps {
  readonly label: string;
  /** The text of the option whose value is the empty string. */
  readonly prompt: string;
  readonly value?: string;
  /** The signals by the title of their group, with the likely ones first. */
  readonly groups: Readonly<Record<string, readonly string[] | undefined>>;
  /** The signals to leave out. */
  readonly chosen?: readonly string[];
  readonly onPick: (signal: string) => void;
}

export function SignalMenu({ label, prompt, value = "", groups, chosen = [], onPick }: SignalMenuProps): JSX.Element {
  const offered = Object.entries(groups)
    .map(([title, signals = []]) => [title, signals.filter((signal) => !chosen.includes(signal))] as const)
    .filter(([, signals]) => signals.length > 0);
  const isUnlisted = value !== "" && !offered.some(([, signals]) => signals.includes(value));
  return (
    <select class="grow" aria-label={label} value={value} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
      <option value="">{prompt}</option>
      {isUnlisted && <option value={value}>{value}</option>}
      {offered.map(([title, signals]) => (
        <optgroup key={title} label={title}>
          {signals.map((signal) => (
            <option key={signal} value={signal}>
              {signal}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

export function Messages({ error, warnings = [] }: { error?: string; warnings?: readonly string[] }): JSX.Element {
  return (
    <>
      {error && (
        <p class="control-message error" role="alert">
          {error}
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} class="control-message warning">
          {warning}
        </p>
      ))}
    </>
  );
}

/**
 * The progress of the first analysis that is not finished. The row keeps its height, so that a slider below it does not
 * move during a drag.
 */
export function Activity({ analyses }: { analyses: readonly Analysis<Method>[] }): JSX.Element {
  const unfinished = analyses.filter(({ state }) => state === "pending" || state === "cancelled");
  const progress = unfinished[0]?.progress.value;
  const forAll = (command: "cancel" | "retry") => (): void => {
    for (const analysis of unfinished) analysis[command]();
  };
  return (
    <div class="buttons control-activity">
      {unfinished[0]?.state === "pending" && (
        <>
          <small>{progress?.stage ?? "Starting"}</small>
          <progress class="grow" value={progress?.fraction ?? 0} />
          <Button icon={Square} label="Cancel" text onClick={forAll("cancel")} />
        </>
      )}
      {unfinished[0]?.state === "cancelled" && (
        <>
          <small class="grow">Cancelled</small>
          <Button icon={RotateCw} label="Run again" text onClick={forAll("retry")} />
        </>
      )}
    </div>
  );
}
