import { type Intersection, type Object3D, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Triple } from "../../runtime/simulation/index";
import type { Camera } from "./camera";

/** A press that moves less than this many pixels is a click. */
const CLICK_PIXELS = 4;

export interface PointerHandlers {
  /** The objects that can be clicked. */
  readonly targets: Object3D[];
  /** Whether something else, such as a gizmo, has the pointer. */
  isBusy(): boolean;
  canGrab(name: string): boolean;
  select(name: string | undefined): void;
  grab(name: string, local: Triple): void;
  drag(target: Triple): void;
  release(): void;
}

function namedAncestorOf(object: Object3D | null): Object3D | undefined {
  return !object || object.userData.name ? (object ?? undefined) : namedAncestorOf(object.parent);
}

/** A click selects, and a drag on a body pulls it with the physgun. Any other drag moves the camera. */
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

  let press: { x: number; y: number; name?: string; local?: Triple; plane?: Plane; moved: boolean } | undefined;

  // This listener captures, so that it can disable the camera's controls before they see the event.
  canvas.addEventListener(
    "pointerdown",
    (event) => {
      if (event.button !== 0 || handlers.isBusy()) return;
      const hit = pick(event);
      const owner = namedAncestorOf(hit?.object ?? null);
      const name: string | undefined = owner?.userData.name;
      press = { x: event.clientX, y: event.clientY, name, moved: false };
      if (!hit || !owner || !name || !handlers.canGrab(name)) return;
      press.local = owner.worldToLocal(hit.point.clone()).toArray();
      press.plane = new Plane().setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), hit.point);
      camera.controls.enabled = false;
      canvas.setPointerCapture(event.pointerId);
    },
    { capture: true },
  );
  canvas.addEventListener("pointermove", (event) => {
    if (!press || (!press.moved && Math.hypot(event.clientX - press.x, event.clientY - press.y) < CLICK_PIXELS)) return;
    const { name, local, plane, moved } = press;
    press.moved = true;
    if (!name || !local || !plane) return;
    if (!moved) handlers.grab(name, local);
    const target = aim(event).ray.intersectPlane(plane, new Vector3());
    if (target) handlers.drag(target.toArray());
  });
  for (const kind of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(kind, () => {
      if (press?.moved && press.plane) handlers.release();
      else if (press && !press.moved && kind === "pointerup") handlers.select(press.name);
      if (press?.plane) camera.controls.enabled = true;
      press = undefined;
    });
  }
}
