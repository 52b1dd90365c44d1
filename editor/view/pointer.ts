import { type Intersection, type Object3D, Plane, type Ray, Raycaster, Vector2, Vector3 } from "three";
import type { Triple } from "../../runtime/simulation/index";
import type { Camera } from "./camera";

/** A press that moves less than this many pixels is a click. */
const CLICK_PIXELS = 4;

export interface Knob {
  /** The name of the knob's joint. */
  readonly name: string;
  drag(ray: Ray): void;
  release(): void;
}

export interface PointerHandlers {
  /** The objects that can be clicked. */
  readonly targets: Object3D[];
  /** The gizmo's `axis` is null unless the pointer is on one of its handles. */
  readonly gizmo: { enabled: boolean; readonly axis: string | null };
  /** The knob under the ray, if there is one. A knob is drawn on top, so it takes the pointer before anything else. */
  knobAt(ray: Ray): Knob | undefined;
  canGrab(name: string): boolean;
  /** `adds` is true if the click had a modifier key, and so should keep what is already selected. */
  select(name: string | undefined, adds: boolean): void;
  grab(name: string, local: Triple): void;
  drag(target: Triple): void;
  release(): void;
}

function namedAncestorOf(object: Object3D | null): Object3D | undefined {
  return !object || object.userData.name ? (object ?? undefined) : namedAncestorOf(object.parent);
}

const hasModifier = ({ shiftKey, ctrlKey, metaKey }: PointerEvent): boolean => shiftKey || ctrlKey || metaKey;

/**
 * A click selects, a drag on a knob poses its joint, and a drag on a body pulls it with the physgun. Any other drag moves
 * the camera.
 */
export function watchPointer(canvas: HTMLElement, camera: Camera, handlers: PointerHandlers): void {
  const caster = new Raycaster();
  const aim = ({ clientX, clientY }: PointerEvent): Raycaster => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    caster.setFromCamera(new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height), camera);
    return caster;
  };
  const pick = (event: PointerEvent): Intersection | undefined =>
    aim(event)
      .intersectObjects(handlers.targets)
      .find(({ object }) => object.type === "Mesh" && object.parent?.visible);

  let press:
    | { x: number; y: number; name?: string; local?: Triple; plane?: Plane; knob?: Knob; moved: boolean }
    | undefined;
  const capture = ({ pointerId }: PointerEvent): void => {
    camera.controls.enabled = false;
    canvas.setPointerCapture(pointerId);
  };

  // This listener captures, so that it can disable the camera's controls before they see the event.
  canvas.addEventListener(
    "pointerdown",
    (event) => {
      if (event.button !== 0) return;
      const knob = handlers.knobAt(aim(event).ray);
      if (knob) {
        press = { x: event.clientX, y: event.clientY, name: knob.name, knob, moved: false };
        handlers.gizmo.enabled = false;
        return capture(event);
      }
      // A body behind the gizmo can still be added to the selection.
      if (handlers.gizmo.axis !== null && !hasModifier(event)) return;
      const hit = pick(event);
      const owner = namedAncestorOf(hit?.object ?? null);
      const name: string | undefined = owner?.userData.name;
      press = { x: event.clientX, y: event.clientY, name, moved: false };
      if (!hit || !owner || !name || !handlers.canGrab(name)) return;
      press.local = owner.worldToLocal(hit.point.clone()).toArray();
      press.plane = new Plane().setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), hit.point);
      capture(event);
    },
    { capture: true },
  );
  canvas.addEventListener("pointermove", (event) => {
    if (!press) canvas.style.cursor = handlers.knobAt(aim(event).ray) ? "grab" : "";
    if (!press || (!press.moved && Math.hypot(event.clientX - press.x, event.clientY - press.y) < CLICK_PIXELS)) return;
    const { name, local, plane, moved } = press;
    press.moved = true;
    press.knob?.drag(aim(event).ray);
    if (!name || !local || !plane) return;
    if (!moved) handlers.grab(name, local);
    const target = aim(event).ray.intersectPlane(plane, new Vector3());
    if (target) handlers.drag(target.toArray());
  });
  for (const kind of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(kind, (event) => {
      if (press?.moved && press.plane) handlers.release();
      else if (press?.moved) press.knob?.release();
      else if (press && kind === "pointerup") handlers.select(press.name, hasModifier(event));
      if (press?.plane || press?.knob) camera.controls.enabled = handlers.gizmo.enabled = true;
      press = undefined;
    });
  }
}
