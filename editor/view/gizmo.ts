import { type Camera, MathUtils, Object3D } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Builder } from "../build/builder";
import { anglesOf, tidy, UP } from "./transforms";

/** In units, and in degrees. */
const GRID = 4;
const NOTCH = 15;

/** Handles that move and turn the selected thing in Build. Letting go writes the result into the scene. */
export class Gizmo {
  readonly controls: TransformControls;
  /** What the handles hold. */
  readonly handle = new Object3D();
  /** The body that the thing is on. */
  #carrier: Object3D | undefined;
  /** It has been dragged, and the world has not caught up yet. */
  #ahead = false;

  constructor(
    camera: Camera,
    canvas: HTMLElement,
    private readonly builder: Builder,
  ) {
    this.controls = new TransformControls(camera, canvas);
    this.controls.addEventListener("objectChange", () => {
      this.#ahead = true;
    });
    this.controls.addEventListener("mouseUp", () => this.#ahead && this.#commit());
  }

  /** The world has been built again. */
  settle(): void {
    this.#ahead = false;
  }

  /** Puts the handles on a drawn thing; or while they are dragged, the thing on the handles. */
  hold(thing: Object3D | undefined, carrier: Object3D | undefined): void {
    const { controls, handle, builder } = this;
    if (!thing) {
      controls.detach();
      return;
    }
    this.#carrier = carrier;
    const [from, to] = this.#ahead ? [handle, thing] : [thing, handle];
    to.position.copy(from.position);
    to.quaternion.copy(from.quaternion);
    controls.attach(handle).setMode(builder.gizmoMode.value);
    controls.setTranslationSnap(builder.snapping.value ? GRID : null);
    controls.setRotationSnap(builder.snapping.value ? MathUtils.degToRad(NOTCH) : null);
  }

  async #commit(): Promise<void> {
    const { selection, gizmoMode } = this.builder;
    if (!selection) return;
    const { kind, name, entry } = selection;
    const { position, quaternion } = this.handle;
    const carrier = kind === "joints" ? undefined : this.#carrier;
    const at = tidy((carrier?.worldToLocal(position.clone()) ?? position).toArray());
    const turn = carrier?.quaternion.clone().invert().multiply(quaternion) ?? quaternion;
    const direction = tidy(UP.clone().applyQuaternion(turn).toArray(), 4);
    const [key, value] =
      gizmoMode.value === "translate"
        ? [kind === "bodies" ? "pos" : "at", at]
        : kind === "bodies"
          ? ["angles", tidy(anglesOf(quaternion))]
          : [kind === "joints" ? "axis" : "direction", direction];
    const hasNoAxis = kind === "joints" && /^(rope|elastic|winch|muscle|\w*hydraulic)$/i.test(String(entry.type));
    // A change that is refused, or changes nothing, builds no new world.
    if ((key === "axis" && hasNoAxis) || !(await this.builder.set([kind, name, key], value))) this.settle();
  }
}
