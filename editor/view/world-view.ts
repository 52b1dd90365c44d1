import { effect, type Signal, untracked } from "@preact/signals";
import { Box3, MathUtils, type Object3D, Vector3, WebGLRenderer } from "three";
import type { Triple } from "../../runtime/simulation/index";
import type { Builder } from "../build/builder";
import { overlays, theme } from "../storage/preferences";
import { COLOURS } from "../styles/palette";
import type { Workbench } from "../workbench/workbench";
import type { Frame } from "../worker/messages";
import { Bodies } from "./bodies";
import { Camera } from "./camera";
import { Devices } from "./devices";
import { Gizmo } from "./gizmo";
import { Holograms } from "./hologram-view";
import { Markers } from "./marker-view";
import { Overlays } from "./overlays";
import { watchPointer } from "./pointer";
import { Stage } from "./stage";
import { tidy } from "./transforms";

/** At first the camera shows the moving bodies and the holograms within this many units of its subject. */
const NEIGHBOURHOOD = 220;

/** The 3D view. It draws between the last two ticks, so motion is smooth at any frame rate. */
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
  #world: Frame["world"];
  /** Something other than the world has changed, so a paused view must be drawn again. */
  #dirty = true;
  #framed = false;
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
    const touch = (): void => {
      this.#dirty = true;
    };
    controls.addEventListener("change", touch);
    this.#camera.controls.addEventListener("change", touch);
    new ResizeObserver(() => {
      this.#renderer.setSize(container.clientWidth, container.clientHeight, false);
      this.#camera.aspect = container.clientWidth / Math.max(1, container.clientHeight);
      this.#camera.updateProjectionMatrix();
      touch();
    }).observe(container);
    effect(() => this.#stage.dress(workbench.overview.value, theme.value));
    effect(() => {
      const isNew = workbench.overview.value?.isNew;
      untracked(() => this.#begin(isNew));
    });
    effect(() => {
      void [theme, overlays, following, workbench.playback.selected, workbench.panel, builder.gizmoMode].map(
        ({ value }) => value,
      );
      touch();
    });
    this.#listen(canvas);
    workbench.playback.listeners.add((frame) => this.#draw(frame));
  }

  /** Where the camera looks, as a player's aim. */
  get aim(): Triple {
    const { x, y, z } = this.#camera.getWorldDirection(new Vector3());
    return tidy([-Math.asin(z), Math.atan2(y, x), 0].map(MathUtils.radToDeg));
  }

  /** Brings the subject back into view. */
  recentre(): void {
    this.#framed = false;
    this.#dirty = true;
  }

  #begin(isNew = true): void {
    this.#bodies.reset();
    this.#gizmo.settle();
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
        if (name !== undefined && workbench.panel.value !== "build") workbench.choosePanel("inspect");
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

  #draw({ world: fresh, looks, fraction, clock }: Frame): void {
    const { playback, panel, overview } = this.workbench;
    const world = fresh ?? this.#world;
    if (!world || (!fresh && !this.#dirty && playback.paused.value)) return;
    this.#world = world;
    const { before, now } = world;
    if (fresh || this.#dirty) this.#bodies.take(looks, now, overlays.value);
    this.#bodies.place(before, now, fraction);
    this.#devices.show(before.devices, now.devices, fraction);
    this.#markers.show(world.markers);
    this.#holograms.show(before.devices, now.devices, fraction);

    const name = playback.selected.value;
    const on = now.devices.find((device) => device.name === name)?.on;
    const isBuilding = panel.value === "build" && clock.tick === 0;
    const isBody = !isBuilding || this.builder.selection?.kind === "bodies";
    const selected = (isBody ? this.#bodies.named(name) : undefined) ?? this.#devices.mountOf(name);
    this.#gizmo.hold(isBuilding && this.builder.selection ? selected : undefined, this.#bodies.named(on));

    const moves = (each: string | undefined): boolean => now.bodies.some((body) => body.name === each && !body.frozen);
    const subjectName = [name, on, overview.value?.subject].find(moves) ?? "";
    const subject = this.#bodies.named(subjectName);
    const trailed: [Object3D | undefined, number][] = [
      [subject, COLOURS.trail],
      [this.#bodies.ghostNamed(subjectName), COLOURS.ghost],
    ];
    this.#overlays.draw(
      world,
      clock.tick,
      overlays.value,
      trailed,
      ["inspect", "build"].includes(panel.value) ? selected : undefined,
    );
    if (!this.#framed) this.#frame(subject, moves);
    // While building, the camera goes back to the start with its subject, and then stands still.
    const isHeld = this.#grabbing || (isBuilding && this.#tick === 0);
    this.#tick = clock.tick;
    if (subject && this.following.value && !isHeld) this.#camera.follow(subject.position);
    this.#camera.controls.update();
    this.#stage.centreOn(this.#camera.controls.target);
    this.#renderer.render(this.#stage, this.#camera);
    this.#dirty = false;
  }

  #frame(subject: Object3D | undefined, moves: (name: string) => boolean): void {
    const bounds = new Box3();
    const isNear = ({ position }: Object3D): boolean =>
      subject !== undefined && position.distanceTo(subject.position) < NEIGHBOURHOOD;
    const near = this.#bodies.group.children.filter(isNear);
    for (const mesh of near.slice(0, 200)) if (moves(mesh.userData.name)) bounds.expandByObject(mesh);
    for (const mesh of this.#holograms.group.children.filter(isNear)) if (mesh.visible) bounds.expandByObject(mesh);
    this.#camera.frame(bounds);
    this.#framed = true;
  }
}
