import { Color, DirectionalLight, Fog, HemisphereLight, Scene, Vector3 } from "three";
import { UP } from "../build/geometry/pose";
import type { Theme } from "../storage/preferences";
import { THEME_COLOURS } from "../styles/palette";
import type { SceneOverview } from "../worker/messages";
import { GROUND_SIZE, Ground } from "./ground";
import { WaterSurfaces } from "./water-view";

const SUN_OFFSET = new Vector3(150, -250, 900);
const SHADOW_HALF_WIDTH = 700;

/** Sky, light, ground and water. */
export class Stage extends Scene {
  readonly #sun = new DirectionalLight(0xffffff, 2);
  readonly #ambient = new HemisphereLight(0xdfe9ff, 0x3a4252, 1.6);
  readonly #ground = new Ground();
  readonly #waters = new WaterSurfaces();

  constructor() {
    super();
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(1024, 1024);
    this.#ambient.position.copy(UP);
    this.add(this.#ambient, this.#sun, this.#sun.target, this.#ground.mesh, this.#waters.group);
  }

  applyStyle(overview: SceneOverview | undefined, theme: Theme): void {
    const colours = THEME_COLOURS[theme];
    this.background = new Color(colours.sky);
    this.fog = new Fog(colours.sky, 900, GROUND_SIZE / 2);
    this.#ambient.groundColor.set(colours.groundLight);
    this.#ground.paint(overview?.hasGround ?? true, colours);
    this.#waters.show(overview?.water ?? []);
  }

  /**
   * The ground and the shadow map cover only the area around the camera's target, so they move with it. `scale` shrinks
   * the shadow map's area.
   */
  centreOn(target: Vector3, scale: number): void {
    const { shadow } = this.#sun;
    const half = SHADOW_HALF_WIDTH * scale;
    shadow.normalBias = 1.5 * scale;
    Object.assign(shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: 5000 });
    shadow.camera.updateProjectionMatrix();
    this.#sun.target.position.copy(target);
    this.#sun.position.copy(target).add(SUN_OFFSET);
    this.#ground.centreOn(target);
  }
}
