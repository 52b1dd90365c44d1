import type { BodyView, ShapeView, VisualView } from "../../runtime/index";
import type { Files } from "../project/project";
import type { Appearance, BodyPose, DrawnVisual, ViewUpdate } from "./messages";
import type { MeshResult, VisualMeshes } from "./visual-meshes";

/** Assigns an id to each distinct appearance of a body, so that a large mesh is sent to the page only once. */
export class ShapeCache {
  /** The engine keeps a body's shapes and visuals in one immutable object, so the shapes' identity stands for both. */
  #byIdentity = new WeakMap<readonly ShapeView[], number>();
  readonly #byText = new Map<string, number>();
  readonly #meshIds = new Map<MeshResult, number>();
  readonly #newShapes: ViewUpdate["newShapes"] = [];
  readonly #newMeshes: ViewUpdate["newMeshes"] = [];
  #files: Files = {};

  constructor(
    private readonly meshes: VisualMeshes,
    private readonly warn: (text: string) => void,
  ) {}

  /** Sets the files in which the visuals' meshes are looked up. */
  useFiles(files: Files): void {
    if (files === this.#files) return;
    this.#files = files;
    this.#byIdentity = new WeakMap();
    this.meshes.keepOnly(files);
  }

  readonly poseOf = ({ shapes, visuals, ...pose }: BodyView): BodyPose => ({
    ...pose,
    shapesId: this.#byIdentity.get(shapes) ?? this.#add(shapes, visuals),
  });

  /** The appearances and the meshes that were first seen since the last call. */
  takeNew(): Pick<ViewUpdate, "newShapes" | "newMeshes"> {
    return { newShapes: this.#newShapes.splice(0), newMeshes: this.#newMeshes.splice(0) };
  }

  #add(shapes: readonly ShapeView[], visuals: BodyView["visuals"]): number {
    const drawn = visuals?.map((visual) => this.#drawn(visual));
    // A body with a part missing would mislead, so one unreadable file puts the collision shapes in place of all visuals.
    const appearance: Appearance = { shapes, visuals: drawn?.every((each) => each !== undefined) ? drawn : undefined };
    const text = JSON.stringify(appearance);
    const shapesId = this.#byText.get(text) ?? this.#byText.size;
    if (shapesId === this.#byText.size) this.#newShapes.push([shapesId, appearance]);
    this.#byText.set(text, shapesId);
    this.#byIdentity.set(shapes, shapesId);
    return shapesId;
  }

  /** Undefined if the visual's file cannot be read. */
  #drawn(visual: VisualView): DrawnVisual | undefined {
    if (visual.type !== "model") return visual;
    const mesh = this.meshes.get(visual.file, this.#files);
    const meshId = this.#meshIds.get(mesh) ?? this.#meshIds.size;
    if (meshId === this.#meshIds.size) {
      this.#meshIds.set(mesh, meshId);
      if ("problem" in mesh) this.warn(`A body is drawn without its visuals. ${mesh.problem}`);
      else this.#newMeshes.push([meshId, mesh]);
    }
    return "problem" in mesh ? undefined : { ...visual, meshId };
  }
}
