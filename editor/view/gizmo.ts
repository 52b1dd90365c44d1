import { computed } from "@preact/signals";
import { type Camera, MathUtils, type Matrix4, Object3D } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Builder } from "../build/builder";
import { KinematicTree } from "../build/geometry/kinematic-tree";
import { movingEnds } from "../build/geometry/move";
import {
  IDENTITY,
  inverse,
  type Placement,
  placementOf,
  poseFrom,
  poseIn,
  poseOf,
  positionOf,
  product,
  rounded,
  translation,
  vectorOf,
} from "../build/geometry/pose";
import { definingEntity, entryOf, kindOf } from "../build/refactor/scene-json";
import type { RenderState } from "../worker/messages";

/** The snap steps, in units and in degrees. */
export const SNAP_DISTANCE = 4;
export const SNAP_ANGLE = 15;

/** Handles that move and rotate the selection in Build. Releasing a handle writes the result into the scene. */
export class Gizmo {
  readonly controls: TransformControls;
  /** The proxy object that the controls move. */
  readonly handle = new Object3D();
  /** The handle's pose before the drag. */
  #start = IDENTITY;
  /** Whether the handle has been dragged, and the world has not yet been rebuilt with its new pose. */
  #isDragged = false;
  readonly #tree = computed(() => {
    const [scene, layout] = [this.builder.scene.value, this.builder.transactions.loaded?.layout];
    return scene && layout && new KinematicTree(scene, layout);
  });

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

  /** Makes the handle follow the selection again. */
  reset(): void {
    this.#isDragged = false;
    this.controls.dispatchEvent({ type: "change" });
  }

  /** Puts the handle on the entity that was selected last. Without a state, it hides the handle. */
  attach(state: RenderState | undefined): void {
    const { controls, handle, builder } = this;
    const last = state && builder.selected.names.value.findLast((name) => this.#pivotOf(name, state));
    if (!last) {
      controls.detach();
      return;
    }
    if (!this.#isDragged) {
      this.#start = this.#pivotOf(last, state) as Matrix4;
      this.#start.decompose(handle.position, handle.quaternion, handle.scale);
    }
    controls.attach(handle).setMode(builder.gizmoMode.value);
    controls.setTranslationSnap(builder.snapping.value ? SNAP_DISTANCE : null);
    controls.setRotationSnap(builder.snapping.value ? MathUtils.degToRad(SNAP_ANGLE) : null);
  }

  /** The state as it will be once the drag is written into the scene. */
  preview(state: RenderState): RenderState {
    const tree = this.#tree.value;
    if (!this.#isDragged || !tree) return state;
    const [names, transform] = [this.builder.selected.names.value, this.#transform];
    const nodes = tree.nodesAmong(names, this.builder.withChildren.value);
    const isMoving = (body: string | undefined): boolean =>
      nodes.has(tree.nodeOf(body) as string) || names.includes(body as string);
    const moved = <T extends Placement>(each: T): T => ({ ...each, ...placementOf(product(transform, poseOf(each))) });
    return {
      ...state,
      bodies: state.bodies.map((body) => (isMoving(body.name) ? moved(body) : body)),
      devices: state.devices.map((device) => {
        const { name, on, to, travel, cone } = device;
        const [first, second = first] = tree.joints.has(name)
          ? movingEnds(tree, nodes, name, names.includes(name))
          : [isMoving(name) || isMoving(on)];
        const ends = { ...device, to: second ? vectorOf(to).applyMatrix4(transform).toArray() : to };
        return first ? { ...moved(ends), travel: travel && moved(travel), cone: cone && moved(cone) } : ends;
      }),
    };
  }

  /** A translation is rounded to the few digits that a user would type. */
  get #transform(): Matrix4 {
    const { position, quaternion } = this.handle;
    if (this.controls.mode === "rotate") return product(poseFrom(position, quaternion), inverse(this.#start));
    return translation(
      rounded(position.clone().sub(positionOf(this.#start)).toArray(), this.builder.snapping.value ? 3 : 2),
    );
  }

  /** Undefined for a gear, which has no place of its own. */
  #pivotOf(name: string, { bodies, devices }: RenderState): Matrix4 | undefined {
    const scene = this.builder.scene.value ?? {};
    const [kind, entry] = [kindOf(scene, name), entryOf(scene, name)];
    if (kind !== "bodies" && entry?.pos) return poseIn(entry, "pos");
    const device = devices.find((each) => each.name === name);
    const placement = device ?? bodies.find((body) => definingEntity(scene, body.name) === name);
    return placement && !device?.geared ? poseOf(placement) : undefined;
  }

  async #commit(): Promise<void> {
    // A rejected or empty change causes no rebuild, so the handle must be reset here.
    if (!(await this.builder.move(this.#transform))) this.reset();
  }
}
