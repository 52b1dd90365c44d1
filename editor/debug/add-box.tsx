import type { JSX, TargetedSubmitEvent } from "preact";

/** A text box that adds an item to a list when the user presses Enter. */
export function AddBox(props: { label: string; placeholder: string; onAdd(text: string): void }): JSX.Element {
  const add = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    props.onAdd(new FormData(event.currentTarget).get("text") as string);
    event.currentTarget.reset();
  };
  return (
    <form onSubmit={add}>
      <input
        class="fill"
        name="text"
        aria-label={props.label}
        placeholder={props.placeholder}
        maxLength={1000}
        autocomplete="off"
        spellcheck={false}
      />
    </form>
  );
}
