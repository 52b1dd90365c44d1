import { effect, type Signal, untracked } from "@preact/signals";
import { Box3, MathUtils, type Object3D, Vector3, WebGLRenderer } from "three";
import type { Triple } from "../../runtime/simulation/index";
import type { Builder } from "../build/builder";
import { overlays, theme } from "../storage/preferences";
import { COLOURS } from "../styles/palette";
import type { Workbench } from "../workbench/workbench";
import type { ViewUpdate } from "../worker/messages";
import { Bodies } from "./bodies";
import { Camera } from "./camera";
import { Devices } from "./devices";
import { Gizmo } from "./gizmo";
import { Holograms } from "./hologram-view";
import { Markers } from "./marker-view";
import { Overlays } from "./overlays";
import { watchPointer } from "./pointer";
import { Stage } from "./stage";
import { rounded } from "./transforms";

/** The initial view includes the moving bodies and the holograms within this many units of the followed body. */
const FRAMING_RADIUS = 220;

/** The 3D view interpolates between the last two ticks, so motion is smooth at any display rate. */
export class WorldView {
  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly #camera = new Camera(this.#renderer.domElement);
  readonly #stage = new Stage();
  readonly #bodies = new Bodies();
  readonly #devices = new Devices();
  readonly #markers = new Markers();
  readonly #holograms = new Holograms();
  readonly #overlays = new Overlays();
  readonly #gizmo: Gizmo;
  #world: ViewUpdate["world"];
  /** Something other than the world has changed, so a paused view must be drawn again. */
  #dirty = true;
  #isCameraFitted = false;
  #grabbing = false;
  #tick = 0;

  /** Throws if the browser has no WebGL. */
  constructor(
    container: HTMLElement,
    private readonly workbench: Workbench,
    private readonly builder: Builder,
    private readonly following: Signal<boolean>,
  ) {
    const canvas = this.#renderer.domElement;
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.localClippingEnabled = true;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    container.prepend(canvas);
    this.#gizmo = new Gizmo(this.#camera, canvas, builder);
    const { controls, handle } = this.#gizmo;
    this.#stage.add(
      this.#bodies.group,
      this.#bodies.ghosts,
      this.#devices.group,
      this.#markers.group,
      this.#holograms.group,
      this.#overlays.group,
      handle,
      controls.getHelper(),
    );
    controls.addEventListener("dragging-changed", ({ value }) => {
      this.#camera.controls.enabled = !value;
    });
    const invalidate = (): void => {
      this.#dirty = true;
    };
    controls.addEventListener("change", invalidate);
    this.#camera.controls.addEventListener("change", invalidate);
    new ResizeObserver(() => {
      this.#renderer.setSize(container.clientWidth, container.clientHeight, false);
      this.#camera.aspect = container.clientWidth / Math.max(1, container.clientHeight);
      this.#camera.updateProjectionMatrix();
      invalidate();
    }).observe(container);
    effect(() => this.#stage.applyStyle(workbench.overview.value, theme.value));
    effect(() => {
      const isNew = workbench.overview.value?.isNew;
      untracked(() => this.#reset(isNew));
    });
    effect(() => {
      void [theme, overlays, following, workbench.playback.selected, workbench.panel, builder.gizmoMode].map(
        ({ value }) => value,
      );
      invalidate();
    });
    this.#listen(canvas);
    workbench.playback.listeners.add((update) => this.#draw(update));
  }

  /** The camera's pitch, yaw and roll, for a player's aim. */
  get aim(): Triple {
    const { x, y, z } = this.#camera.getWorldDirection(new Vector3());
    return rounded([-Math.asin(z), Math.atan2(y, x), 0].map(MathUtils.radToDeg));
  }

  /** Brings the followed body back into view. */
  recentre(): void {
    this.#isCameraFitted = false;
    this.#dirty = true;
  }

  #reset(isNew = true): void {
    this.#bodies.reset();
    this.#gizmo.reset();
    this.#world = undefined;
    if (isNew) this.recentre();
  }

  #listen(canvas: HTMLElement): void {
    const { workbench } = this;
    const { worker, playback } = workbench;
    watchPointer(canvas, this.#camera, {
      targets: [this.#bodies.group, this.#devices.group],
      isBusy: () => this.#gizmo.controls.axis !== null,
      canGrab: (name) =>
        !playback.paused.value && this.#world?.now.bodies.some((body) => body.name === name && !body.frozen) === true,
      select(name) {
        playback.selected.value = name;
        if (name !== undefined && workbench.panel.value !== "build") workbench.selectPanel("inspect");
      },
      grab: (name, local) => {
        this.#grabbing = true;
        worker.call((service) => service.grab(name, local));
      },
      drag: (target) => worker.call((service) => service.drag(target)),
      release: () => {
        this.#grabbing = false;
        worker.call((service) => service.release());
      },
    });
  }

  #draw({ world: fresh, newShapes, fraction, clock }: ViewUpdate): void {
    const { playback, panel, overview } = this.workbench;
    const world = fresh ?? this.#world;
    if (!world || (!fresh && !this.#dirty && playback.paused.value)) return;
    this.#world = world;
    const { before, now } = world;
    if (fresh || this.#dirty) this.#bodies.sync(newShapes, now, overlays.value);
    this.#bodies.place(before, now, fraction);
    this.#devices.show(before.devices, now.devices, fraction);
    this.#markers.show(world.markers);
    this.#holograms.show(before.devices, now.devices, fraction);

    const name = playback.selected.value;
    const on = now.devices.find((device) => device.name === name)?.on;
    const isBuilding = panel.value === "build" && clock.tick === 0;
    const isBody = !isBuilding || this.builder.selection?.kind === "bodies";
    const selected = (isBody ? this.#bodies.named(name) : undefined) ?? this.#devices.mountOf(name);
    this.#gizmo.attach(isBuilding && this.builder.selection ? selected : undefined, this.#bodies.named(on));

    const moves = (each: string | undefined): boolean => now.bodies.some((body) => body.name === each && !body.frozen);
    const followedName = [name, on, overview.value?.followedBody].find(moves) ?? "";
    const followedBody = this.#bodies.named(followedName);
    const trailed: [Object3D | undefined, number][] = [
      [followedBody, COLOURS.trail],
      [this.#bodies.ghostNamed(followedName), COLOURS.ghost],
    ];
    this.#overlays.draw(
      world,
      clock.tick,
      overlays.value,
      trailed,
      ["inspect", "build"].includes(panel.value) ? selected : undefined,
    );
    if (!this.#isCameraFitted) this.#fitCamera(followedBody, moves);
    // In Build, the camera follows its body back to tick 0, and then stays still.
    const isHeld = this.#grabbing || (isBuilding && this.#tick === 0);
    this.#tick = clock.tick;
    if (followedBody && this.following.value && !isHeld) this.#camera.follow(followedBody.position);
    this.#camera.controls.update();
    this.#stage.centreOn(this.#camera.controls.target);
    this.#renderer.render(this.#stage, this.#camera);
    this.#dirty = false;
  }

  #fitCamera(followedBody: Object3D | undefined, moves: (name: string) => boolean): void {
    const bounds = new Box3();
    const isNear = ({ position }: Object3D): boolean =>
      followedBody !== undefined && position.distanceTo(followedBody.position) < FRAMING_RADIUS;
    const near = this.#bodies.group.children.filter(isNear);
    for (const mesh of near.slice(0, 200)) if (moves(mesh.userData.name)) bounds.expandByObject(mesh);
    for (const mesh of this.#holograms.group.children.filter(isNear)) if (mesh.visible) bounds.expandByObject(mesh);
    this.#camera.fit(bounds);
    this.#isCameraFitted = true;
  }
}
