import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { summariseNames } from "../project/name-list";
import type { SharedProject } from "../transfer/share-link";
import { Button } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { findShareable, type ShareableProject, shareLinkTo } from "./transfer-actions";

function makeLink(shared: SharedProject): { link: string; note: string } {
  try {
    const link = shareLinkTo(shared);
    return {
      link,
      note: `${Math.ceil(link.length / 1000)} KB. The link needs no server, and whoever opens it gets a copy.`,
    };
  } catch (error) {
    const advice = shared.recording === undefined ? "" : " The link may fit without the recording.";
    return { link: "", note: (error as Error).message + advice };
  }
}

/** OBJ text compresses to about a third, so visuals with more characters than this would not fit in a link. */
const MAX_DEFAULT_VISUALS = 2_000_000;

function ShareForm({ entry, files, recording, unused, visualOnly, isComplete }: ShareableProject): JSX.Element {
  const visualsFit = visualOnly.reduce((sum, path) => sum + files[path].length, 0) <= MAX_DEFAULT_VISUALS;
  const [withVisuals, setWithVisuals] = useState(visualsFit);
  const [withRecording, setWithRecording] = useState(true);
  const [withUnused, setWithUnused] = useState(!isComplete);
  const [copied, setCopied] = useState({ link: "", note: "" });
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const paths = Object.keys(files).filter(
    (path) => (withUnused || !unused.includes(path)) && (withVisuals || !visualOnly.includes(path)),
  );
  const { link, note } = useMemo(
    () =>
      makeLink({
        entry,
        files: Object.fromEntries(paths.map((path) => [path, files[path]])),
        recording: withRecording ? recording : undefined,
      }),
    [withRecording, withUnused, withVisuals],
  );
  const copy = (): void => {
    const showsNote = (text: string) => (): void => setCopied({ link, note: text });
    (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      showsNote("Copied."),
      showsNote("The browser blocked the copy. Select the link, and press Ctrl+C."),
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
          ref={field}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <Button icon={Copy} label="Copy" text primary disabled={!link} onClick={copy} />
      </div>
      <p class={link ? "" : "error"}>{link && copied.link === link ? copied.note : note}</p>
      <p title={paths.join("\n")}>The link contains {summariseNames(paths)}.</p>
      {unused.length > 0 && (
        <label title={unused.join("\n")}>
          <input type="checkbox" checked={withUnused} onChange={() => setWithUnused(!withUnused)} /> With the folder's
          other files: {summariseNames(unused)}.{!isComplete && " The project has an error, so it may need them."}
        </label>
      )}
      {visualOnly.length > 0 && (
        <label title={visualOnly.join("\n")}>
          <input type="checkbox" checked={withVisuals} onChange={() => setWithVisuals(!withVisuals)} /> With the meshes
          of the visuals{!visualsFit && ", which are large"}. Without them, bodies are drawn as their collision shapes.
        </label>
      )}
      {recording !== undefined && (
        <label>
          <input type="checkbox" checked={withRecording} onChange={() => setWithRecording(!withRecording)} /> With a
          recording of this run, and of every version of the code in it
        </label>
      )}
      {isLocal && (
        <p>
          This address works only on your own machine. Others can append the part from # onwards to the address of any
          copy of the editor.
        </p>
      )}
    </>
  );
}

export function ShareDialog(): JSX.Element {
  const workbench = useWorkbench();
  const [found, setFound] = useState<ShareableProject | Error | undefined>(undefined);
  useEffect(() => void findShareable(workbench).then(setFound, setFound), []);
  if (found instanceof Error) return <p class="error">{found.message}</p>;
  return found ? <ShareForm {...found} /> : <p>Making the link…</p>;
}
