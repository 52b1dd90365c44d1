/** Small components that several panels use. */
import type { Signal } from "@preact/signals";
import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface ButtonProps {
  readonly icon: LucideIcon;
  /** The accessible name and the tooltip. */
  readonly label: string;
  readonly onClick: () => void;
  /** Whether the label is shown beside the icon. */
  readonly text?: boolean;
  readonly hint?: string;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly primary?: boolean;
}

export function Button({
  icon: Icon,
  label,
  onClick,
  text,
  hint,
  pressed,
  disabled,
  primary,
}: ButtonProps): JSX.Element {
  const title = hint ? `${label}: ${hint}` : label;
  return (
    <button
      type="button"
      class={`${text ? "" : "icon"} ${primary ? "primary" : ""}`}
      aria-label={label}
      aria-pressed={pressed}
      {...{ title, disabled }}
      onClick={() => onClick()}
    >
      <Icon size={15} />
      {text && label}
    </button>
  );
}

export const Empty = ({ children }: { children: ComponentChildren }): JSX.Element => <p class="empty">{children}</p>;

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <Button icon={X} label="Close" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

interface SplitterProps {
  readonly label: string;
  /** The size of the resized panel, in pixels. */
  readonly size: Signal<number>;
  /** The side of the splitter that the panel is on. */
  readonly side: "left" | "right" | "below";
}

const MIN_PANEL_SIZE = 90;

export function Splitter({ label, size, side }: SplitterProps): JSX.Element {
  const [along, sign, maxSize] =
    side === "below"
      ? (["clientY", -1, 0.7 * innerHeight] as const)
      : (["clientX", side === "left" ? 1 : -1, 0.6 * innerWidth] as const);
  const resize = (wanted: number): void => {
    size.value = Math.round(Math.max(MIN_PANEL_SIZE, Math.min(maxSize, wanted)));
  };
  const drag = (down: PointerEvent): void => {
    const [bar, from] = [down.currentTarget as HTMLElement, size.value];
    down.preventDefault();
    bar.setPointerCapture(down.pointerId);
    bar.onpointermove = (move) => resize(from + sign * (move[along] - down[along]));
    bar.onlostpointercapture = () => {
      bar.onpointermove = null;
    };
  };
  const onKeyDown = ({ key }: KeyboardEvent): void =>
    resize(size.value + 20 * sign * ({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key] ?? 0));
  const orientation = side === "below" ? "horizontal" : "vertical";
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={size.value}
      onPointerDown={drag}
      onKeyDown={onKeyDown}
    />
  );
}

/** The props of a dialog's content. */
export interface DialogContentProps {
  readonly close: () => void;
}
