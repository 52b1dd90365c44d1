/** The notice that follows a change, and the confirmation dialog that may precede one. */
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { Button, Dialog } from "../../widgets/widgets";
import { useBuild } from "../context";

const MAX_LINES = 200;

const Lines = ({ lines }: { lines: readonly string[] }): JSX.Element => (
  <ul class="build-lines">
    {lines.slice(0, MAX_LINES).map((line) => (
      <li key={line}>{line}</li>
    ))}
    {lines.length > MAX_LINES && <li>and {lines.length - MAX_LINES} more</li>}
  </ul>
);

export function BuildNotice(): JSX.Element | null {
  const { notice } = useBuild().builder.transactions;
  if (!notice.value) return null;
  const { ok, text, details } = notice.value;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <section id="build-notice" class={ok ? "" : "refused"} role={ok ? "status" : "alert"}>
      <div>
        {text}
        <Lines lines={details} />
      </div>
      <Button icon={X} label="Dismiss" onClick={dismiss} />
    </section>
  );
}

export function BuildQuestion(): JSX.Element | null {
  const question = useBuild().builder.transactions.question.value;
  if (!question) return null;
  const { title, warnings, answer } = question;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p>These places may depend on the name, and Build will not change them:</p>
      <Lines lines={warnings} />
      <div class="buttons">
        <span class="grow" />
        <button type="button" onClick={() => answer(false)}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={() => answer(true)}>
          {title.split(" ")[0]} anyway
        </button>
      </div>
    </Dialog>
  );
}
