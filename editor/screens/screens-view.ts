import { type Group, MathUtils, type PerspectiveCamera, Quaternion } from "three";
import type { ScreenCamera, ScreenContents } from "../../runtime/screens/index";
import { quaternionOf, vectorOf } from "../build/geometry/pose";
import type { ScreenPlacement } from "../worker/messages";
import { Painter } from "./painter";
import { ScreenMeshes } from "./screen-meshes";

/** Turns three.js's camera frame, which looks along −Z with +Y up, into one that looks along +X with +Z up. */
const TO_SCREEN_CAMERA = new Quaternion(-0.5, 0.5, 0.5, 0.5);

/** A screen and its trackers' points move with the bodies, which the view interpolates between two ticks. */
function interpolate(before: ScreenPlacement | undefined, now: ScreenContents, fraction: number): ScreenContents {
  if (!before || fraction === 1) return now;
  const between = (from: ScreenContents["pos"], to: ScreenContents["pos"]): ScreenContents["pos"] =>
    vectorOf(from).lerp(vectorOf(to), fraction).toArray();
  const { w, x, y, z } = quaternionOf(before.quat).slerp(quaternionOf(now.quat), fraction);
  const targets = Object.entries(now.targets).map(([index, to]) => [index, between(before.targets[+index] ?? to, to)]);
  return { ...now, pos: between(before.pos, now.pos), quat: [w, x, y, z], targets: Object.fromEntries(targets) };
}

/** Draws the screens in the 3D view, and one player's HUDs over it. */
export class ScreensView {
  readonly #meshes = new ScreenMeshes();
  #hud: Painter | undefined;

  constructor(private readonly view: HTMLCanvasElement) {}

  get group(): Group {
    return this.#meshes.group;
  }

  /** `viewer` is a player's name, or "" for an owner who has no player. */
  show(
    before: readonly ScreenPlacement[],
    now: readonly ScreenContents[],
    fraction: number,
    camera: PerspectiveCamera,
    viewer: string,
  ): void {
    if (now.length === 0 && this.group.children.length === 0 && !this.#hud) return;
    const screens = now.map((screen, i) =>
      interpolate(before[i]?.name === screen.name ? before[i] : undefined, screen, fraction),
    );
    const { w, x, y, z } = camera.quaternion.clone().multiply(TO_SCREEN_CAMERA);
    const eye: ScreenCamera = { pos: camera.position.toArray(), quat: [w, x, y, z], fov: camera.getEffectiveFOV() };
    this.#meshes.show(
      screens.filter(({ hud }) => !hud),
      eye,
    );
    this.#showHuds(
      screens.filter(({ viewers }) => viewers.includes(viewer)),
      eye,
    );
  }

  #showHuds(huds: readonly ScreenContents[], eye: ScreenCamera): void {
    if (huds.length === 0) {
      this.#hud?.canvas.remove();
      this.#hud = undefined;
      return;
    }
    this.#hud ??= new Painter(Object.assign(document.createElement("canvas"), { id: "hud" }));
    const { canvas } = this.#hud;
    const { width, height } = this.view;
    if (!canvas.isConnected) this.view.after(canvas);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#hud.paint(huds, (hud) => {
      // In a view that is narrower than the HUD, the HUD spans only a part of the camera's field of view.
      const share = Math.min(1, (hud.height * width) / (hud.width * height));
      return { ...eye, fov: 2 * MathUtils.radToDeg(Math.atan(share * Math.tan(MathUtils.degToRad(eye.fov / 2)))) };
    });
  }
}
