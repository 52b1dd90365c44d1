/** The form controls. Each shows the user's entry until `commit` settles, and then shows the scene's value. */
import type { JSX, TargetedEvent } from "preact";
import { useRef, useState } from "preact/hooks";

type Commit<T> = (value: T) => Promise<unknown>;

function useEntered<T>(commit: Commit<T>): [T | undefined, (value: T) => void, Commit<T>] {
  const [entered, setEntered] = useState<{ value: T } | undefined>(undefined);
  const submit = async (value: T): Promise<void> => {
    const submitted = { value };
    setEntered(submitted);
    await commit(value);
    setEntered((latest) => (latest === submitted ? undefined : latest));
  };
  return [entered?.value, (value) => setEntered({ value }), submit];
}

interface TextProps {
  readonly label: string;
  readonly value: string;
  readonly hint?: string;
  readonly multiline?: boolean;
  readonly commit: Commit<string>;
}

/** Enter commits and gives up the focus, so that the next keys are shortcuts and not more text. */
export function TextBox({ label, value, hint, multiline, commit }: TextProps): JSX.Element {
  const [entered, setEntered, submit] = useEntered(commit);
  const isEdited = useRef(false);
  const props = {
    "aria-label": label,
    placeholder: hint,
    spellcheck: false,
    value: entered ?? value,
    onInput({ currentTarget }: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>): void {
      isEdited.current = true;
      setEntered(currentTarget.value);
    },
    onBlur({ currentTarget }: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>): void {
      if (isEdited.current) submit(multiline ? currentTarget.value : currentTarget.value.trim());
      isEdited.current = false;
    },
  };
  if (multiline) return <textarea {...props} rows={5} />;
  return (
    <input
      {...props}
      title={value.length > 4 ? value : undefined}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
    />
  );
}

export function CheckBox(props: { label: string; checked: boolean; commit: Commit<boolean> }): JSX.Element {
  const [entered, , submit] = useEntered(props.commit);
  return (
    <input
      type="checkbox"
      aria-label={props.label}
      checked={entered ?? props.checked}
      onChange={({ currentTarget }) => submit(currentTarget.checked)}
    />
  );
}

/**
 * A letter or an arrow key changes the value of a closed `select`, which here would change the scene. This handler
 * blocks those keys, and makes an arrow key open the list.
 */
function guardClosedList(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey } = event;
  const chooses = /^(\S|Arrow\w+|Page\w+|Home|End)$/u.test(key);
  if (!chooses || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  if (key === "ArrowDown" || key === "ArrowUp") (event.currentTarget as HTMLSelectElement).showPicker?.();
}

/** An option's value, its text, and the heading of its group. Options without a group come first. */
export type Option = readonly [value: string, text: string, group?: string];

interface MenuProps {
  readonly label: string;
  readonly value: string;
  readonly options: readonly Option[];
  /** The caption of a menu of commands. Such a menu has no value, and loses the focus after a choice. */
  readonly prompt?: string;
  readonly commit: Commit<string>;
}

export function Menu({ label, value, options, prompt, commit }: MenuProps): JSX.Element {
  const [entered, , submit] = useEntered(commit);
  const choose = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void => {
    submit(currentTarget.value);
    if (prompt) currentTarget.blur();
  };
  const optionsIn = (heading: string | undefined): JSX.Element[] =>
    options
      .filter(([, , group]) => group === heading)
      .map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ));
  return (
    <select aria-label={label} value={prompt ? "" : (entered ?? value)} onChange={choose} onKeyDown={guardClosedList}>
      {prompt && (
        <option value="" hidden>
          {prompt}
        </option>
      )}
      {optionsIn(undefined)}
      {[...new Set(options.flatMap(([, , group]) => group ?? []))].map((heading) => (
        <optgroup key={heading} label={heading}>
          {optionsIn(heading)}
        </optgroup>
      ))}
    </select>
  );
}
