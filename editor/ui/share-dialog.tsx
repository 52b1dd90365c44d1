import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { shareLink } from "../state/exchange";
import { useTools } from "./tools";
import { Button } from "./widgets";

export function Share(): JSX.Element {
  const { bench } = useTools();
  const [withRecording, setWithRecording] = useState(true);
  const [{ link, note }, setState] = useState({ link: "", note: "" });
  useEffect(() => {
    shareLink(bench, withRecording).then(
      (made) =>
        setState({
          link: made,
          note: `${Math.ceil(made.length / 1000)} KB. It needs no server, and whoever opens it gets a copy.`,
        }),
      (error) => setState({ link: "", note: error.message }),
    );
  }, [withRecording]);
  const copy = (): void => {
    const told = (text: string) => (): void => setState({ link, note: text });
    (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      told("Copied."),
      told("The browser would not copy it. Select it, and press Ctrl+C."),
    );
  };
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  return (
    <>
      <div class="buttons">
        <input
          class="grow"
          readOnly
          aria-label="Link"
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <Button icon={Copy} label="Copy" text primary disabled={!link} onClick={copy} />
      </div>
      <label>
        <input type="checkbox" checked={withRecording} onChange={() => setWithRecording(!withRecording)} /> With a
        recording of this run, and of every version of the code in it
      </label>
      <p>{note}</p>
      {isLocal && <p>This address is on your own machine. The part from # on opens in any copy of the editor.</p>}
    </>
  );
}
