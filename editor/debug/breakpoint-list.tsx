import { useSignal, useSignalEffect } from "@preact/signals";
import { Pencil, X } from "lucide-preact";
import type { JSX, TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { nameOf } from "../project/paths";
import { Button } from "../widgets/widgets";
import type { Place, SourceBreakpoint } from "../workbench/breakpoints";
import { useWorkbench } from "../workbench/context";
import { AddBox } from "./add-box";
import { showLine } from "./show-line";

const FIELDS = [
  ["condition", "Condition", "error > 10"],
  ["hitCondition", "Hit count", "5, >= 5 or % 5"],
  ["logMessage", "Log message", "error is {error}"],
] as const;

const labelOf = ({ path, line }: Place): string => `${nameOf(path)}:${line}`;

export function BreakpointForm({ place }: { place: Place }): JSX.Element {
  const { debugging } = useWorkbench();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector("input")?.focus(), []);
  const existing = useRef(debugging.breakpoints.at(place)).current;
  const close = (): void => {
    debugging.edited.value = undefined;
  };
  // The form stays open if the debugger rejects the breakpoint.
  const isSubmitted = useSignal(false);
  useSignalEffect(() => {
    if (isSubmitted.value && debugging.isChecked && !debugging.problemAt(place)) close();
  });
  const problem = debugging.problemAt(place);
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const texts = FIELDS.map(([key]) => [key, (data.get(key) as string).trim() || undefined]);
    debugging.breakpoints.set(place, { ...Object.fromEntries(texts), isDisabled: false });
    isSubmitted.value = true;
  };
  return (
    <form
      class="card"
      ref={form}
      aria-label="Breakpoint"
      onSubmit={submit}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <h3>Breakpoint at {labelOf(place)}</h3>
      {FIELDS.map(([key, label, placeholder]) => (
        <label key={key} class="field">
          <span>{label}</span>
          <input name={key} defaultValue={existing?.[key]} {...{ placeholder }} autocomplete="off" spellcheck={false} />
        </label>
      ))}
      {problem && <small class="error">{problem}</small>}
      <div class="buttons">
        <button type="submit" class="primary">
          Set
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </form>
  );
}

function BreakpointItem({ breakpoint }: { breakpoint: SourceBreakpoint }): JSX.Element {
  const workbench = useWorkbench();
  const { debugging } = workbench;
  const { path, line, isDisabled } = breakpoint;
  const [place, label] = [{ path, line }, labelOf(breakpoint)];
  const details = FIELDS.flatMap(([key, name]) => (breakpoint[key] ? `${name}: ${breakpoint[key]}` : []));
  const problem = debugging.problemAt(place);
  return (
    <li>
      <div class="item">
        <input
          type="checkbox"
          aria-label={`Enable ${label}`}
          checked={!isDisabled}
          onChange={() => debugging.breakpoints.set(place, { isDisabled: !isDisabled })}
        />
        <button
          type="button"
          class="link grow"
          title={path}
          onClick={() => showLine(workbench, place, debugging.read(path) ?? "")}
        >
          {label}
        </button>
        <Button icon={Pencil} label={`Edit ${label}`} hint="Shift+F9" onClick={() => debugging.editBreakpoint(place)} />
        <Button icon={X} label={`Remove ${label}`} onClick={() => debugging.breakpoints.remove(place)} />
      </div>
      {details.map((text) => (
        <small key={text}>{text}</small>
      ))}
      {problem && <small class="error">{problem}</small>}
    </li>
  );
}

/** The source breakpoints in the entry's folder, the signal conditions, and the switch for faults. */
export function BreakpointList(): JSX.Element {
  const { debugging, folder } = useWorkbench();
  const { stopsOnFault, state } = debugging;
  const breakpoints = debugging.breakpoints.all.value
    .filter(({ path }) => path.startsWith(folder))
    .sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  const conditions = debugging.list("conditions");
  const toggleFaults = (): void => {
    stopsOnFault.value = !stopsOnFault.value;
  };
  return (
    <section class="card" aria-label="Breakpoints">
      <h3>Breakpoints</h3>
      <label class="item">
        <input type="checkbox" checked={stopsOnFault.value} onChange={toggleFaults} /> Stop on a fault
      </label>
      {breakpoints.length === 0 && <p>Click left of a line's number to add a breakpoint.</p>}
      <ul>
        {breakpoints.map((breakpoint) => (
          <BreakpointItem key={`${breakpoint.line} ${breakpoint.path}`} breakpoint={breakpoint} />
        ))}
        {conditions.map((text) => {
          const problem = state.value?.signalConditions.find(({ condition }) => condition === text)?.message;
          const remove = (): void =>
            debugging.setList(
              "conditions",
              conditions.filter((each) => each !== text),
            );
          return (
            <li key={text}>
              <div class="item">
                <code class="grow">{text}</code>
                <Button icon={X} label={`Remove ${text}`} onClick={remove} />
              </div>
              {problem && <small class="error">{problem}</small>}
            </li>
          );
        })}
      </ul>
      <AddBox
        label="Add a signal condition"
        placeholder="Stop when, as in base.pos.z < 10"
        onAdd={(text) => debugging.setList("conditions", [...conditions, text])}
      />
    </section>
  );
}
