import type { BodyView, ShapeView } from "../../runtime/index";
import type { BodyPose, ViewUpdate } from "./messages";

/** Assigns an id to each distinct list of shapes, so that a large mesh is sent to the page only once. */
export class ShapeCache {
  readonly #byIdentity = new WeakMap<readonly ShapeView[], number>();
  readonly #byText = new Map<string, number>();
  #new: ViewUpdate["newShapes"] = [];

  readonly poseOf = ({ shapes, ...pose }: BodyView): BodyPose => ({
    ...pose,
    shapesId: this.#byIdentity.get(shapes) ?? this.#add(shapes),
  });

  /** The shape lists that were first seen since the last call. */
  takeNew(): ViewUpdate["newShapes"] {
    return this.#new.splice(0);
  }

  #add(shapes: readonly ShapeView[]): number {
    const text = JSON.stringify(shapes);
    const shapesId = this.#byText.get(text) ?? this.#byText.size;
    if (shapesId === this.#byText.size) this.#new.push([shapesId, shapes]);
    this.#byText.set(text, shapesId);
    this.#byIdentity.set(shapes, shapesId);
    return shapesId;
  }
}
