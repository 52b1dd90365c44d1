import {
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  PerspectiveCamera,
  Quaternion,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { BodyMeshes } from "./body-mesh";
import { GROUND_SIZE, Ground } from "./ground";
import { Markers } from "./marker-view";
import type { BodyPose, Frame, Overview } from "./messages";
import { Waters } from "./water-view";

const SKY = 0x1a2230;
const EYE = new Vector3(230, -330, 130);
const SUN = new Vector3(150, -250, 900);
const SHADOW_REACH = 700;
/** The camera stays still until its subject strays this far from the middle, as a share of the camera's distance. */
const SLACK = 0.16;

const quaternionOf = ({ quat: [w, x, y, z] }: BodyPose, into: Quaternion): Quaternion => into.set(x, y, z, w);

/** The 3D view. It draws between the last two ticks, so motion is smooth at any frame rate. */
export class WorldView {
  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(40, 1, 2, 50_000);
  readonly #controls: OrbitControls;
  readonly #sun = new DirectionalLight(0xffffff, 2.2);
  readonly #ground = new Ground();
  readonly #bodies = new Group();
  readonly #markers = new Markers();
  readonly #waters = new Waters();
  readonly #factory = new BodyMeshes();
  #meshes = new Map<string, Group>();
  #poses: Frame["poses"];
  #subject: string | undefined;
  #aimed = false;

  /** Throws if the browser has no WebGL. */
  constructor(container: HTMLElement) {
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    container.append(this.#renderer.domElement);
    this.#camera.up.set(0, 0, 1);
    this.#controls = new OrbitControls(this.#camera, this.#renderer.domElement);
    this.#furnish();
    new ResizeObserver(() => {
      this.#renderer.setSize(container.clientWidth, container.clientHeight, false);
      this.#camera.aspect = container.clientWidth / container.clientHeight;
      this.#camera.updateProjectionMatrix();
    }).observe(container);
  }

  begin({ hasGround, water, subject }: Overview): void {
    this.#waters.show(water);
    this.#ground.setSolid(hasGround);
    this.#subject = subject;
    this.#aimed = false;
    this.#poses = undefined;
    this.#bodies.clear();
    this.#meshes.clear();
    this.#factory.dispose();
  }

  draw({ poses, looks, fraction, markers }: Frame): void {
    this.#factory.learn(looks);
    this.#markers.show(markers);
    if (poses) this.#take(poses);
    const point = new Vector3();
    const turn = new Quaternion();
    for (const [i, now] of this.#poses?.now.entries() ?? []) {
      const earlier = this.#poses?.before[i];
      const before = earlier?.name === now.name ? earlier : now;
      const mesh = this.#meshes.get(now.name) as Group;
      mesh.position.fromArray(before.pos).lerp(point.fromArray(now.pos), fraction);
      quaternionOf(before, mesh.quaternion).slerp(quaternionOf(now, turn), fraction);
    }
    this.#follow();
    this.#renderer.render(this.#scene, this.#camera);
  }

  #furnish(): void {
    const { shadow } = this.#sun;
    this.#sun.castShadow = true;
    shadow.mapSize.set(1024, 1024);
    shadow.normalBias = 1.5;
    Object.assign(shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      top: SHADOW_REACH,
      bottom: -SHADOW_REACH,
      far: 5000,
    });
    const ambient = new HemisphereLight(0xdfe9ff, 0x3a4252, 1.6);
    ambient.position.set(0, 0, 1);
    this.#scene.background = new Color(SKY);
    this.#scene.fog = new Fog(SKY, 800, GROUND_SIZE / 2);
    this.#scene.add(
      ambient,
      this.#sun,
      this.#sun.target,
      this.#ground.mesh,
      this.#bodies,
      this.#markers.group,
      this.#waters.group,
    );
  }

  #take(poses: NonNullable<Frame["poses"]>): void {
    const old = this.#meshes;
    this.#poses = poses;
    this.#meshes = new Map(poses.now.map((body) => [body.name, this.#factory.meshFor(body, old.get(body.name))]));
    for (const [name, mesh] of old) if (this.#meshes.get(name) !== mesh) mesh.removeFromParent();
    for (const mesh of this.#meshes.values()) if (!mesh.parent) this.#bodies.add(mesh);
  }

  /** A camera fixed on its subject would hide the very motion that the user is tuning, so it follows on a leash. */
  #follow(): void {
    const { target } = this.#controls;
    const subject = this.#meshes.get(this.#subject ?? "")?.position ?? target;
    if (!this.#aimed) {
      this.#camera.position.copy(target.copy(subject)).add(EYE);
      this.#aimed = true;
    }
    const strayed = subject.clone().sub(target);
    strayed.setLength(Math.max(0, strayed.length() - SLACK * this.#controls.getDistance()));
    target.add(strayed);
    this.#camera.position.add(strayed);
    this.#controls.update();
    this.#sun.target.position.copy(target);
    this.#sun.position.copy(target).add(SUN);
    this.#ground.centreOn(target);
  }
}
