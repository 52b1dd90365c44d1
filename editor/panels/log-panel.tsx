import { Eraser } from "lucide-preact";
import type { JSX, TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Empty } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import type { Workbench } from "../workbench/workbench";
import type { LogEntry } from "../worker/messages";

const MAX_STACK_FRAMES = 8;

function rowFor({ tick, chip, level, text, fault }: LogEntry, workbench: Workbench): JSX.Element {
  const locationLink = ({ file, line }: { file: string; line: number }): JSX.Element => (
    <button type="button" class="link" onClick={() => workbench.documents.show(workbench.folder + file, line)}>
      {file}:{line}
    </button>
  );
  return (
    <li class={level}>
      <time>{(tick / workbench.playback.clock.peek().tickRate).toFixed(2)}</time>
      <b>{chip ?? "scene"}</b>
      <div>
        {fault && locationLink(fault)} <span>{text}</span>
        {fault &&
          fault.stack.length > 1 &&
          fault.stack.slice(0, MAX_STACK_FRAMES).map((frame, i) => (
            <p key={i}>
              at {frame.name} {locationLink(frame)}
            </p>
          ))}
      </div>
    </li>
  );
}

/** Sends a chat line as the chips' owner. As a separate component, the box follows readouts without re-rendering the log. */
function ChatBox(): JSX.Element | null {
  const { playback, worker } = useWorkbench();
  if (!playback.readouts.value?.meters.some(({ receivesChat }) => receivesChat)) return null;
  const say = async (event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const text = new FormData(event.currentTarget).get("line") as string;
    if (text === "") return;
    event.currentTarget.reset();
    const { tick } = playback.clock.value;
    playback.write({ tick, chip: "you", level: "info", text });
    const rejection = await worker.call((service) => service.set("world.chat", text, "input"));
    if (rejection) playback.write({ tick, level: "warning", text: rejection });
  };
  return (
    <form class="bar" onSubmit={say}>
      <input class="grow" name="line" aria-label="Chat" placeholder="Say in chat" maxLength={1000} autocomplete="off" />
    </form>
  );
}

/** Each row is created once, so that rendering a busy log costs only its new lines. */
const rows = new WeakMap<LogEntry, JSX.Element>();
let nextRowKey = 0;

/** The chips' output. The list follows the newest line unless the user has scrolled up. */
export function LogPanel({ height }: { height: number }): JSX.Element {
  const workbench = useWorkbench();
  const { log } = workbench.playback;
  const list = useRef<HTMLOListElement>(null);
  const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = list.current ?? {};
  const following = scrollTop + clientHeight >= scrollHeight - 8;
  useLayoutEffect(() => {
    if (following) list.current?.scrollTo(0, list.current.scrollHeight);
  });
  for (const entry of log.value)
    if (!rows.has(entry)) rows.set(entry, Object.assign(rowFor(entry, workbench), { key: nextRowKey++ }));
  const clear = (): void => {
    log.value = [];
  };
  return (
    <section aria-label="Log" style={{ height: `${height}px` }}>
      <div class="bar">
        <h2 class="grow">Log</h2>
        <Button icon={Eraser} label="Clear the log" onClick={clear} />
      </div>
      {log.value.length === 0 && <Empty>Output from print() and script faults appear here.</Empty>}
      <ol id="log" class="scroll" ref={list}>
        {log.value.map((entry) => rows.get(entry))}
      </ol>
      <ChatBox />
    </section>
  );
}
