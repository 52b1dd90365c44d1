import { Group } from "three";
import { quaternionOfAngles, vectorOf } from "../build/geometry/pose";
import type { Overlay } from "../storage/preferences";
import type { BodyPose, GhostPose, RenderState } from "../worker/messages";
import { BodyMeshes, type BodyStyle, type NewGeometry } from "./body-mesh";
import { interpolatePose, withPrevious } from "./transforms";

/** The bodies, and their ghosts from an earlier run. */
export class Bodies {
  readonly group = new Group();
  readonly ghosts = new Group();
  #meshes = new Map<string, Group>();
  #ghostMeshes = new Map<string, Group>();
  readonly #factory = new BodyMeshes();
  /** A ghost may outlast its body, so the shape ids of removed bodies are kept. */
  readonly #shapesIdOf = new Map<string, number>();

  named(name: string | undefined): Group | undefined {
    return this.#meshes.get(name ?? "");
  }

  ghostNamed(name: string): Group | undefined {
    return this.#ghostMeshes.get(name);
  }

  reset(): void {
    for (const each of [this.group, this.ghosts, this.#meshes, this.#ghostMeshes, this.#shapesIdOf]) each.clear();
    this.#factory.dispose();
  }

  /** Creates and removes meshes to match the bodies and ghosts of a tick. */
  sync(geometry: NewGeometry, { bodies, ghosts }: RenderState, overlays: readonly Overlay[]): void {
    const styleOf = ({ frozen, asleep }: BodyPose): BodyStyle =>
      overlays.includes("shapes")
        ? "wire"
        : frozen
          ? "frozen"
          : asleep && overlays.includes("sleep")
            ? "asleep"
            : "moving";
    this.#factory.add(geometry);
    if (this.#shapesIdOf.size > 4 * bodies.length + 1000) this.#shapesIdOf.clear();
    for (const { name, shapesId } of bodies) this.#shapesIdOf.set(name, shapesId);
    const frozen = new Set(ghosts.length ? bodies.flatMap((body) => (body.frozen ? body.name : [])) : []);
    this.#meshes = this.#syncMeshes(
      this.group,
      this.#meshes,
      bodies.map((body) => [body.name, styleOf(body)]),
    );
    this.#ghostMeshes = this.#syncMeshes(
      this.ghosts,
      this.#ghostMeshes,
      ghosts.filter(({ name }) => this.#shapesIdOf.has(name) && !frozen.has(name)).map(({ name }) => [name, "ghost"]),
    );
  }

  place(before: RenderState, now: RenderState, fraction: number): void {
    // A seat draws its driver as a figure, in place of the player's box.
    const hidden = new Set([...now.devices.flatMap(({ driver }) => driver ?? []), ...(now.driverView?.hidden ?? [])]);
    for (const [previous, current] of withPrevious(before.bodies, now.bodies)) {
      const mesh = this.#meshes.get(current.name) as Group;
      mesh.visible = !hidden.has(current.name);
      interpolatePose(mesh, previous, current, fraction);
    }
    for (const [previous, current] of withPrevious<GhostPose>(before.ghosts, now.ghosts)) {
      const mesh = this.#ghostMeshes.get(current.name);
      mesh?.position.fromArray(previous.pos).lerp(vectorOf(current.pos), fraction);
      mesh?.quaternion.copy(quaternionOfAngles(previous.angles)).slerp(quaternionOfAngles(current.angles), fraction);
    }
  }

  #syncMeshes(parent: Group, old: Map<string, Group>, wanted: [string, BodyStyle][]): Map<string, Group> {
    const meshes = new Map(
      wanted.map(([name, style]) => [
        name,
        this.#factory.meshFor(this.#shapesIdOf.get(name) as number, style, old.get(name)),
      ]),
    );
    for (const [name, mesh] of old) if (meshes.get(name) !== mesh) mesh.removeFromParent();
    for (const [name, mesh] of meshes) if (!mesh.parent) parent.add(Object.assign(mesh, { userData: { name } }));
    return meshes;
  }
}
