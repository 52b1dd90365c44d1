import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isE2Name, isProjectPath, isSceneName } from "../../runtime/tooling";
import { EXAMPLE_FILES, EXAMPLES } from "../files/examples";
import { E2_SCRIPT, EMPTY_SCENE } from "../files/starters";
import type { Conflict } from "../files/workspace";
import { openExample, shareLink } from "../state/exchange";
import { SHORTCUTS } from "./shortcuts";
import { type DialogName, useTools } from "./tools";
import { Button, Dialog } from "./widgets";

interface Closes {
  readonly close: () => void;
}

const PICTURES = import.meta.glob<string>("../thumbnails/*.jpg", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

function Gallery({ close }: Closes): JSX.Element {
  const { bench } = useTools();
  const { workspace } = bench;
  const isEdited = (name: string): boolean =>
    workspace.store.kind === "browser" &&
    Object.entries(EXAMPLE_FILES).some(([path, text]) => path.startsWith(`${name}/`) && workspace.text(path) !== text);
  return (
    <ul id="gallery">
      {EXAMPLES.map((example) => {
        const { name, summary } = example;
        const opens = (fresh: boolean) => (): void => {
          close();
          openExample(bench, example, fresh);
        };
        return (
          <li key={name}>
            <button type="button" onClick={opens(false)}>
              <img src={PICTURES[`../thumbnails/${name}.jpg`]} alt="" />
              <b>{name}</b> {summary}
            </button>
            {isEdited(name) && (
              <button type="button" class="link" onClick={opens(true)}>
                Edited. Open the original
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Share(): JSX.Element {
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

function New({ close }: Closes): JSX.Element {
  const { bench } = useTools();
  const { workspace } = bench;
  const [kind, setKind] = useState("scene");
  const [name, setName] = useState("");
  const path =
    kind === "scene"
      ? `${name}/${name}.scene.json`
      : `${bench.folder}${/\.\w+$/.test(name) ? name : `${name}.${kind}`}`;
  const problem = !isProjectPath(path)
    ? "That cannot be a file's name."
    : workspace.isTaken(path)
      ? `${path} is already there.`
      : "";
  const create = async (event: Event): Promise<void> => {
    event.preventDefault();
    close();
    workspace.edit(path, isSceneName(path) ? EMPTY_SCENE : isE2Name(path) ? E2_SCRIPT : "");
    if (isSceneName(path)) {
      bench.panel.value = "build";
      await bench.open(path);
    } else bench.documents.show(path);
    const [unsaved] = await workspace.save(path);
    if (unsaved) bench.report(unsaved, false);
  };
  return (
    <form onSubmit={create}>
      <div class="buttons">
        <select aria-label="Kind" value={kind} onChange={({ currentTarget }) => setKind(currentTarget.value)}>
          <option value="scene">An empty scene</option>
          <option value="ts">A script beside this scene</option>
          <option value="e2">An E2 script beside this scene</option>
        </select>
        <input
          class="grow"
          aria-label="File name"
          placeholder="Its name"
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value.trim())}
        />
        <button type="submit" class="primary" disabled={!name || problem !== ""}>
          Create
        </button>
      </div>
      <p class={name && problem ? "error" : ""}>{name ? problem || `It will be ${path}.` : "Give it a name."}</p>
    </form>
  );
}

const SIGNS: Readonly<Record<string, string>> = { Comma: ",", Period: ".", Minus: "−", Equal: "=" };

function Keys(): JSX.Element {
  const rows = [
    ...SHORTCUTS.map(({ keys, does }) => [
      keys.join(" or ").replace(/Comma|Period|Minus|Equal/, (word) => SIGNS[word]),
      does,
    ]),
    ["Drag, scroll, right-drag", "Orbit, zoom and pan the view"],
    ["W A S D, Space, Shift, C", "A player walks, jumps, runs and ducks, facing as the camera does"],
    ["E, F, G, R", "A player's Use, Attack, Attack2 and Reload"],
  ];
  return (
    <table>
      <tbody>
        {rows.map(([keys, does]) => (
          <tr key={keys}>
            <td>
              <kbd>{keys}</kbd>
            </td>
            <td>{does}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Clash({ conflict, close }: Closes & { conflict: Conflict }): JSX.Element {
  const { bench } = useTools();
  const { path, theirs } = conflict;
  const keeps = (side: "mine" | "theirs") => async (): Promise<void> => {
    const copy = bench.workspace.settle(conflict, side);
    await bench.apply();
    if (copy && bench.status.value.ok) bench.report(`The other version is in ${copy}.`);
  };
  return (
    <Dialog title={`${path} was ${theirs === null ? "removed" : "changed"} elsewhere`} onClose={close}>
      <p>
        You have edits to it that are not saved. Whichever you choose, the other version is kept beside it as a copy.
      </p>
      <div class="sides">
        <pre>{bench.workspace.text(path)?.slice(0, 20_000)}</pre>
        <pre>{theirs?.slice(0, 20_000)}</pre>
        <button type="button" onClick={keeps("mine")}>
          Keep mine
        </button>
        <button type="button" onClick={keeps("theirs")}>
          Take theirs
        </button>
      </div>
    </Dialog>
  );
}

const DIALOGS: Record<DialogName, [string, (props: Closes) => JSX.Element]> = {
  gallery: ["Examples", Gallery],
  share: ["Share a link", Share],
  new: ["New", New],
  keys: ["Shortcuts", Keys],
};

export function Dialogs(): JSX.Element | null {
  const { bench, dialog } = useTools();
  /** A conflict that was put off is asked about again when a save fails. */
  const [putOffAt, putOff] = useState<object | undefined>(undefined);
  const [conflict] = bench.workspace.conflicts.value;
  const status = bench.status.value;
  if (conflict && (!putOffAt || (!status.ok && status !== putOffAt)))
    return <Clash key={conflict.path} conflict={conflict} close={() => putOff(status)} />;
  if (!conflict && putOffAt) putOff(undefined);
  if (!dialog.value) return null;
  const [title, Content] = DIALOGS[dialog.value];
  const close = (): void => {
    dialog.value = undefined;
  };
  return (
    <Dialog key={title} title={title} onClose={close}>
      <Content close={close} />
    </Dialog>
  );
}
