import { type Camera, MathUtils, Object3D } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Builder } from "../build/builder";
import { anglesOf, rounded, UP } from "./transforms";

/** The snap steps, in units and in degrees. */
const SNAP_DISTANCE = 4;
const SNAP_ANGLE = 15;

/** Handles that move and rotate the selection in Build. Releasing a handle writes the result into the scene. */
export class Gizmo {
  readonly controls: TransformControls;
  /** The proxy object that the controls move. */
  readonly handle = new Object3D();
  /** The body that the selected device or chip is mounted on. */
  #mountBody: Object3D | undefined;
  /** Whether the handle has been dragged, and the world has not yet been rebuilt with its new pose. */
  #isDragged = false;

  constructor(
    camera: Camera,
    canvas: HTMLElement,
    private readonly builder: Builder,
  ) {
    this.controls = new TransformControls(camera, canvas);
    this.controls.addEventListener("objectChange", () => {
      this.#isDragged = true;
    });
    this.controls.addEventListener("mouseUp", () => this.#isDragged && this.#commit());
  }

  /** Makes the handle follow the selected object again. */
  reset(): void {
    this.#isDragged = false;
  }

  /** Moves the handle to the selected object. After a drag begins, it moves the object to the handle instead. */
  attach(object: Object3D | undefined, mountBody: Object3D | undefined): void {
    const { controls, handle, builder } = this;
    if (!object) {
      controls.detach();
      return;
    }
    this.#mountBody = mountBody;
    const [from, to] = this.#isDragged ? [handle, object] : [object, handle];
    to.position.copy(from.position);
    to.quaternion.copy(from.quaternion);
    controls.attach(handle).setMode(builder.gizmoMode.value);
    controls.setTranslationSnap(builder.snapping.value ? SNAP_DISTANCE : null);
    controls.setRotationSnap(builder.snapping.value ? MathUtils.degToRad(SNAP_ANGLE) : null);
  }

  async #commit(): Promise<void> {
    const { selection, gizmoMode } = this.builder;
    if (!selection) return;
    const { kind, name, entry } = selection;
    const { position, quaternion } = this.handle;
    const mountBody = kind === "joints" ? undefined : this.#mountBody;
    const at = rounded((mountBody?.worldToLocal(position.clone()) ?? position).toArray());
    const rotation = mountBody?.quaternion.clone().invert().multiply(quaternion) ?? quaternion;
    const direction = rounded(UP.clone().applyQuaternion(rotation).toArray(), 4);
    const [key, value] =
      gizmoMode.value === "translate"
        ? [kind === "bodies" ? "pos" : "at", at]
        : kind === "bodies"
          ? ["angles", rounded(anglesOf(quaternion))]
          : [kind === "joints" ? "axis" : "direction", direction];
    const hasNoAxis = kind === "joints" && /^(rope|elastic|winch|muscle|\w*hydraulic)$/i.test(String(entry.type));
    // A rejected or empty change causes no rebuild, so the handle must be reset here.
    if ((key === "axis" && hasNoAxis) || !(await this.builder.set([kind, name, key], value))) this.reset();
  }
}
