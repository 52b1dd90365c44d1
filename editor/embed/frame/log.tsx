import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../../../runtime/standalone/index";
import type { EditorState } from "./protocol";
import { placeOf } from "./status";

const MAX_STACK_FRAMES = 8;

interface LogProps {
  readonly state: EditorState;
  readonly goToLine: (line: number) => void;
}

function FaultRow({ state, goToLine, title, fault }: LogProps & { title: string; fault: Fault }): JSX.Element {
  const link = (place: Pick<Fault, "file" | "line">): JSX.Element | string =>
    place.file === state.file ? (
      <button type="button" class="link" onClick={() => goToLine(place.line)}>
        {placeOf(place, state)}
      </button>
    ) : (
      placeOf(place, state)
    );
  return (
    <li class="fault">
      <time />
      <div>
        {title} at {link(fault)}: <span>{fault.message}</span>
        {fault.stack.length > 1 &&
          fault.stack.slice(0, MAX_STACK_FRAMES).map((frame, i) => (
            <p key={i}>
              in {frame.name}, {link(frame)}
            </p>
          ))}
      </div>
    </li>
  );
}

/** The chip's output, followed by its faults. The lines stand still while the user has scrolled up to read them. */
export function Log(props: LogProps): JSX.Element {
  const { chip, view, refusal } = props.state;
  const list = useRef<HTMLOListElement>(null);
  const shown = useRef({ chip, lines: view?.log ?? [] });
  const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = list.current ?? {};
  const lastHeight = useRef(clientHeight);
  // A list that shrinks is no longer scrolled to its end, although the user has not moved it.
  const isAtEnd = scrollTop + Math.max(clientHeight, lastHeight.current) >= scrollHeight - 8;
  const isFollowing = isAtEnd || chip !== shown.current.chip;
  if (isFollowing) shown.current = { chip, lines: view?.log ?? [] };
  useLayoutEffect(() => {
    const element = list.current as HTMLOListElement;
    if (isFollowing) element.scrollTo(0, element.scrollHeight);
    lastHeight.current = element.clientHeight;
  });
  const { lines } = shown.current;
  return (
    <ol id="log" class="scroll" aria-label="Log" ref={list}>
      {lines.map(({ tick, level, text }, i) => (
        <li key={i} class={level}>
          <time title="Tick">{tick}</time>
          <div>
            <span>{text}</span>
          </div>
        </li>
      ))}
      {view?.fault && <FaultRow {...props} title="Halted" fault={view.fault} />}
      {refusal?.fault && <FaultRow {...props} title="Refused" fault={refusal.fault} />}
      {!lines.length && !view?.fault && !refusal?.fault && (
        <li class="empty">Output from print() and script faults appear here.</li>
      )}
    </ol>
  );
}
