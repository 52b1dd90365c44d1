import { effect, type Signal, untracked } from "@preact/signals";
import { Box3, MathUtils, type Object3D, type Ray, Vector3, WebGLRenderer } from "three";
import type { DeviceView } from "../../runtime/inspect/index";
import type { Triple } from "../../runtime/simulation/index";
import type { Builder } from "../build/builder";
import { rounded } from "../build/geometry/pose";
import { definingEntity, kindOf } from "../build/refactor/scene-json";
import { ScreensView } from "../screens/screens-view";
import { overlays, theme } from "../storage/preferences";
import { COLOURS } from "../styles/palette";
import type { Workbench } from "../workbench/workbench";
import type { RenderState, ViewUpdate } from "../worker/messages";
import { Bodies } from "./bodies";
import { Camera } from "./camera";
import { Devices } from "./devices";
import { DriverCamera } from "./driver-camera";
import { Gizmo } from "./gizmo";
import { Holograms } from "./hologram-view";
import { JointGuides } from "./joint-guides";
import { JointPoser } from "./joint-poser";
import { Markers } from "./marker-view";
import { Overlays } from "./overlays";
import { type Knob, watchPointer } from "./pointer";
import { Stage } from "./stage";

/** The initial view includes the moving bodies and the holograms within this many units of the followed body. */
const FRAMING_RADIUS = 220;

/** If nothing moves, the initial view includes the frozen bodies whose bounds have a diagonal of fewer units than this. */
const SCENERY_SIZE = 500;

/** The most bodies that the initial view is fitted to. */
const MAX_FRAMED = 200;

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
  readonly #guides = new JointGuides();
  readonly #screens = new ScreensView(this.#renderer.domElement);
  readonly #gizmo: Gizmo;
  readonly driverCamera: DriverCamera;
  #poser: JointPoser | undefined;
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
    this.driverCamera = new DriverCamera(this.#camera, container);
    this.#gizmo = new Gizmo(this.#camera, canvas, builder);
    const { controls, handle } = this.#gizmo;
    this.#stage.add(
      this.#bodies.group,
      this.#bodies.ghosts,
      this.#devices.group,
      this.#markers.group,
      this.#holograms.group,
      this.#screens.group,
      this.#overlays.group,
      this.#guides.group,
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
      void [
        theme,
        overlays,
        following,
        workbench.driving.player,
        builder.selected.picked,
        workbench.panel,
        builder.gizmoMode,
        builder.snapping,
      ].map(({ value }) => value);
      invalidate();
    });
    this.#listen(canvas);
    workbench.playback.listeners.add((update) => this.#draw(update));
  }

  /** The camera's pitch, yaw and roll, for a player's aim. */
  get aim(): Triple {
    const { x, y, z } = this.#camera.getWorldDirection(new Vector3());
    return rounded([-Math.asin(z), Math.atan2(y, x), 0].map(MathUtils.radToDeg), 2);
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
    const { workbench, builder } = this;
    const { worker, playback } = workbench;
    watchPointer(canvas, this.#camera, {
      targets: [this.#bodies.group, this.#devices.group, this.#screens.group],
      gizmo: this.#gizmo.controls,
      knobAt: (ray) => this.#knobAt(ray),
      canGrab: (name) =>
        !playback.paused.value && this.#world?.now.bodies.some((body) => body.name === name && !body.frozen) === true,
      select(name, adds) {
        if (!adds || workbench.panel.value !== "build") builder.selected.set(name === undefined ? [] : [name]);
        else if (name !== undefined) builder.selected.toggle(name);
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

  /** Whether the view shows the scene as its text describes it, so that a drag edits that text. */
  get #isBuilding(): boolean {
    const { panel, playback } = this.workbench;
    return panel.value === "build" && playback.clock.value.tick === 0 && this.builder.scene.value !== undefined;
  }

  #knobAt(ray: Ray): Knob | undefined {
    const joint = this.#guides.jointAt(ray);
    return (
      joint && {
        name: joint.name,
        drag: (now) => {
          this.#poser ??= new JointPoser(this.workbench, this.builder, joint, this.#isBuilding);
          this.#poser.move(now);
        },
        release: () => {
          this.#poser?.finish();
          this.#poser = undefined;
        },
      }
    );
  }

  /** The bounds of each selected entity. In Build, those of an instance or a ragdoll enclose all its bodies. */
  #selectedBounds({ bodies }: RenderState): Box3[] {
    const { workbench, builder } = this;
    const [panel, scene = {}] = [workbench.panel.value, builder.scene.value];
    const { names, picked } = builder.selected;
    const shown =
      panel === "build"
        ? new Set([...names.value, ...picked.value])
        : panel === "inspect"
          ? picked.value.slice(-1)
          : [];
    const entityBounds = new Map(Array.from(shown, (name) => [name, new Box3()]));
    for (const { name } of entityBounds.size ? bodies : [])
      for (const owner of new Set([name, definingEntity(scene, name) as string]))
        entityBounds.get(owner)?.expandByObject(this.#bodies.named(name) as Object3D);
    for (const [name, bounds] of entityBounds) {
      const mount = bounds.isEmpty() ? this.#devices.mountOf(name) : undefined;
      if (mount) bounds.expandByObject(mount);
    }
    return [...entityBounds.values()];
  }

  #drawGuides(devices: readonly DeviceView[]): void {
    const { workbench, builder } = this;
    const [panel, selected, scene = {}] = [
      workbench.panel.value,
      workbench.playback.selected.value,
      builder.scene.value,
    ];
    const showsAll = panel === "build" || overlays.value.includes("joints");
    const isInspected = (name: string | undefined): boolean =>
      panel === "inspect" && name !== undefined && name === selected;
    const isBuilding = this.#isBuilding;
    this.#guides.draw(devices, this.#camera, {
      isShown: ({ name, on }) => showsAll || isInspected(name) || isInspected(on),
      // A ragdoll's joints, and those that a script has made, have no key for a starting position.
      hasKnob: ({ name }) =>
        !workbench.world.value?.isReadOnly && (!isBuilding || kindOf(scene, name.split("/")[0]) !== undefined),
    });
  }

  #draw({ world: fresh, newShapes, newMeshes, fraction, clock }: ViewUpdate): void {
    const { playback, overview, driving } = this.workbench;
    const world = fresh ?? this.#world;
    this.#poser?.update(world?.now.devices ?? []);
    if (!world || (!fresh && !this.#dirty && playback.paused.value)) return;
    this.#world = world;
    const isBuilding = this.#isBuilding;
    this.#gizmo.attach(isBuilding ? world.now : undefined);
    const [before, now] = [world.before, world.now].map((state) => this.#gizmo.preview(state));
    if (fresh || this.#dirty) this.#bodies.sync({ newShapes, newMeshes }, now, overlays.value);
    this.#bodies.place(before, now, fraction);
    this.#devices.show(before.devices, now.devices, fraction, now.driverView?.hidden ?? []);
    this.#markers.show(world.markers);
    this.#holograms.show(before.devices, now.devices, fraction);

    const name = playback.selected.value;
    const on = now.devices.find((device) => device.name === name)?.on;
    const moves = (each: string | undefined): boolean => now.bodies.some((body) => body.name === each && !body.frozen);
    const followedName = [name, on, overview.value?.followedBody].find(moves) ?? "";
    const followedBody = this.#bodies.named(followedName);
    const trailed: [Object3D | undefined, number][] = [
      [followedBody, COLOURS.trail],
      [this.#bodies.ghostNamed(followedName), COLOURS.ghost],
    ];
    this.#overlays.draw(world, clock.tick, overlays.value, trailed, this.#selectedBounds(now));
    const driven = driving.player.value ? now.driverView : undefined;
    if (!driven) this.driverCamera.release();
    if (!this.#isCameraFitted && !driven) this.#fitCamera(followedBody, moves);
    // In Build, the camera follows its body back to tick 0, and then stays still.
    const isHeld = this.#grabbing || this.#poser !== undefined || (isBuilding && this.#tick === 0);
    this.#tick = clock.tick;
    if (driven) {
      const hasGround = overview.value?.hasGround ?? true;
      this.driverCamera.show(before.driverView, driven, fraction, driving.aimIn(driven), hasGround);
    } else {
      if (followedBody && this.following.value && !isHeld) this.#camera.follow(followedBody.position);
      this.#camera.controls.update();
    }
    this.#drawGuides(now.devices);
    const viewer = driven?.player ?? this.workbench.world.peek()?.player ?? "";
    this.#screens.show(world.before.screens, this.workbench.screens.all.peek(), fraction, this.#camera, viewer);
    const closeness = driven ? 1 : this.#camera.closeness;
    this.#camera.scaleNearPlane(closeness);
    this.#stage.centreOn(driven ? this.driverCamera.arm.position : this.#camera.controls.target, closeness);
    this.#renderer.render(this.#stage, this.#camera);
    this.#dirty = false;
  }

  #fitCamera(followedBody: Object3D | undefined, moves: (name: string) => boolean): void {
    const boundsOf = (meshes: Object3D[]): Box3[] => meshes.map((mesh) => new Box3().setFromObject(mesh));
    const { children: bodies } = this.#bodies.group;
    const shownHolograms = this.#holograms.group.children.filter(({ visible }) => visible);
    this.#isCameraFitted = true;
    if (!followedBody) {
      const isProp = ({ min, max }: Box3): boolean => min.distanceTo(max) < SCENERY_SIZE;
      this.#camera.fit(boundsOf([...bodies, ...shownHolograms].slice(0, MAX_FRAMED)).filter(isProp), []);
      return;
    }
    const isNear = ({ position }: Object3D): boolean => position.distanceTo(followedBody.position) < FRAMING_RADIUS;
    const near = bodies.filter(isNear).slice(0, MAX_FRAMED);
    this.#camera.fit(
      boundsOf([...near.filter(({ userData }) => moves(userData.name)), ...shownHolograms.filter(isNear)]),
      boundsOf(near.filter(({ userData }) => !moves(userData.name))),
    );
  }
}
