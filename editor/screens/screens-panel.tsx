import { useComputed, useSignalEffect } from "@preact/signals";
import type { JSX, TargetedPointerEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Empty } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { Painter } from "./painter";

/** A HUD has no background, so the panel gives it one against which both dark and light objects show. */
const HUD_BACKGROUND = "#46505e";

/** A HUD is drawn at this fraction of its pixels. The panel is narrower still. */
const HUD_SCALE = 0.5;

function Picture({ name }: { name: string }): JSX.Element {
  const { screens, worker, playback } = useWorkbench();
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter | undefined>(undefined);
  const screen = useComputed(() => screens.all.value.find((each) => each.name === name));
  const caption = useComputed(() => {
    const { hud, viewers = [] } = screen.value ?? {};
    const names = viewers.map((viewer) => viewer || "the owner").join(", ");
    return hud || names ? `${name}: a HUD that ${names || "nobody"} sees` : name;
  });
  useSignalEffect(() => {
    const [shown, element] = [screen.value, canvas.current];
    if (!shown || !element) return;
    const scale = shown.hud ? HUD_SCALE : 1;
    if (element.width !== shown.width * scale)
      Object.assign(element, { width: shown.width * scale, height: shown.height * scale });
    painter.current ??= new Painter(element);
    painter.current.paint([shown], () => shown.eye, shown.hud ? HUD_BACKGROUND : "#000");
  });
  const leave = (): void => void worker.call((service) => service.pointAtScreen(undefined));
  const point = ({ clientX, clientY, buttons, currentTarget }: TargetedPointerEvent<HTMLCanvasElement>): void => {
    const shown = screen.peek();
    if (!shown || shown.hud) return;
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const [x, y] = [(shown.width * (clientX - left)) / width, (shown.height * (clientY - top)) / height].map(
      Math.round,
    );
    const isPressed = (buttons & 1) === 1 && !playback.paused.peek();
    worker.call((service) => service.pointAtScreen({ screen: name, x, y, isPressed }));
  };
  useEffect(() => leave, []);
  return (
    <figure class="screen">
      <figcaption>{caption}</figcaption>
      <canvas
        ref={canvas}
        role="img"
        aria-label={name}
        onPointerMove={point}
        onPointerDown={point}
        onPointerUp={point}
        onPointerLeave={leave}
      />
    </figure>
  );
}

export function ScreensPanel(): JSX.Element {
  const { screens, playback, world } = useWorkbench();
  // Joined, so that the panel renders again only when a screen comes or goes.
  const names = useComputed(() => screens.all.value.map(({ name }) => name).join(" ")).value;
  const hasCursor = useComputed(() => screens.all.value.some(({ hud }) => !hud)).value;
  if (!names) return <Empty>This scene has no part of the type "screen".</Empty>;
  const click = world.value?.player ? "a click presses Use." : 'a click needs a part of the type "player".';
  return (
    <>
      {hasCursor && (
        <p class="screen-hint">
          {playback.paused.value ? "Play to use the mouse on a screen." : `The mouse is the cursor, and ${click}`}
        </p>
      )}
      {names.split(" ").map((name) => (
        <Picture key={name} name={name} />
      ))}
    </>
  );
}
