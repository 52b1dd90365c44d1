import type { BodyView, ShapeView } from "../../runtime/index";
import type { BodyPose, Frame } from "./messages";

/** Numbers the ways that bodies look, so that a large mesh crosses to the page once and not in every frame. */
export class Looks {
  readonly #known = new WeakMap<readonly ShapeView[], number>();
  readonly #byText = new Map<string, number>();
  #fresh: Frame["looks"] = [];

  readonly poseOf = ({ shapes, ...pose }: BodyView): BodyPose => ({
    ...pose,
    look: this.#known.get(shapes) ?? this.#add(shapes),
  });

  /** Those that have been met since the last call. */
  takeFresh(): Frame["looks"] {
    return this.#fresh.splice(0);
  }

  #add(shapes: readonly ShapeView[]): number {
    const text = JSON.stringify(shapes);
    const look = this.#byText.get(text) ?? this.#byText.size;
    if (look === this.#byText.size) this.#fresh.push([look, shapes]);
    this.#byText.set(text, look);
    this.#known.set(shapes, look);
    return look;
  }
}
