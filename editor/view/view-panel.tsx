import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { Crosshair, Gamepad2, Layers, SkipBack, Video } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useBuild } from "../build/context";
import { OVERLAYS, type Overlay, overlays } from "../storage/preferences";
import { Button, Empty } from "../widgets/widgets";
import { captureInput, lockPointer } from "./drive-input";
import { watchKeys } from "./keys";
import { WorldView } from "./world-view";

function OverlayMenu(): JSX.Element {
  const toggle = (name: Overlay): void => {
    overlays.value = overlays.value.includes(name)
      ? overlays.value.filter((each) => each !== name)
      : [...overlays.value, name];
  };
  return (
    <details class="menu">
      <summary>
        <Layers size={15} /> Overlays
      </summary>
      <div>
        {Object.entries(OVERLAYS).map(([name, title]) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={overlays.value.includes(name as Overlay)}
              onChange={() => toggle(name as Overlay)}
            />{" "}
            {title}
          </label>
        ))}
      </div>
    </details>
  );
}

export function ViewPanel(): JSX.Element {
  const { workbench, builder } = useBuild();
  const container = useRef<HTMLDivElement>(null);
  const view = useSignal<WorldView | null | undefined>(undefined);
  const following = useSignal(true);
  useLayoutEffect(() => {
    const element = container.current as HTMLElement;
    try {
      view.value = new WorldView(element, workbench, builder, following);
    } catch {
      view.value = null;
    }
    let held: string[] = [];
    const press = (keys: string[]): void => {
      held = keys;
      workbench.worker.call((service) => service.press(keys, view.peek()?.aim ?? [0, 0, 0]));
    };
    watchKeys(element, press);
    // A player turns with the camera.
    element.onpointermove = ({ buttons }) => buttons && held.length && press(held);
  }, []);
  // Play moves the keyboard focus to the view, unless the user is typing.
  useSignalEffect(() => {
    const isTyping = document.activeElement?.closest(".monaco-editor, input:not([type=range]), textarea");
    if (!workbench.playback.paused.value && workbench.world.peek()?.usesKeys && !isTyping) container.current?.focus();
  });
  const { driving } = workbench;
  const isDriving = driving.player.value !== undefined;
  // `useSignalEffect` would wait for the next frame, and lose the keys that are pressed before it.
  useLayoutEffect(() => {
    if (!isDriving) return;
    const element = container.current as HTMLElement;
    element.focus();
    return captureInput(element, driving, (steps) => view.peek()?.driverCamera.zoomBy(steps));
  }, [isDriving]);
  const drive = async (): Promise<void> => {
    // A browser grants the lock only during the click.
    lockPointer(container.current as HTMLElement);
    if (!(await driving.start())) document.exitPointerLock();
  };
  const handlesAreHidden = useComputed(() => {
    const { paused, clock } = workbench.playback;
    return workbench.panel.value === "build" && builder.scene.value && paused.value && clock.value.tick > 0;
  });
  const follow = (): void => {
    following.value = !following.value;
  };
  const keysHint = workbench.world.value?.usesKeys
    ? "Click here, then drive with the keys"
    : "Drag a body to disturb it";
  const hint = driving.chosenSeat ? "Press Drive to take the seat" : keysHint;
  return (
    <section id="world" aria-label="World">
      <div id="view" ref={container} tabIndex={-1} />
      {view.value === null && (
        <Empty>This browser has no WebGL, so there is no 3D view. Code, plots and the log still work.</Empty>
      )}
      {isDriving && !driving.hidesHelp.value && (
        <p id="driving-help">
          <kbd>W A S D</kbd> drive · mouse aims · <kbd>C</kbd> changes the view · <kbd>Esc</kbd> leaves
        </p>
      )}
      {view.value && !isDriving && (
        <>
          <div class="floating">
            {driving.chosenSeat && (
              <Button
                icon={Gamepad2}
                label="Drive"
                hint={`takes the seat ${driving.chosenSeat}, with the keyboard and the mouse`}
                text
                primary
                onClick={drive}
              />
            )}
            <Button
              icon={Video}
              label="Follow"
              hint="keeps the camera on the selected body"
              text
              pressed={following.value}
              onClick={follow}
            />
            <Button icon={Crosshair} label="Centre the view" onClick={() => view.value?.recentre()} />
            <OverlayMenu />
          </div>
          {!workbench.playback.paused.value && <p class="hint">{hint}</p>}
          {handlesAreHidden.value && (
            <p id="handles-hint">
              The move and rotate handles appear only at tick 0.
              <Button icon={SkipBack} label="Go to tick 0" text onClick={() => workbench.open()} />
            </p>
          )}
        </>
      )}
    </section>
  );
}
