import { Group } from "three";
import type { Overlay } from "../storage/preferences";
import type { BodyPose, Frame, GhostPose, Picture } from "../worker/messages";
import { BodyMeshes, type Style } from "./body-mesh";
import { paired, placeBetween, pointOf, turnOfAngles } from "./transforms";

/** The bodies, and their ghosts from an earlier run. */
export class Bodies {
  readonly group = new Group();
  readonly ghosts = new Group();
  #meshes = new Map<string, Group>();
  #ghostMeshes = new Map<string, Group>();
  readonly #factory = new BodyMeshes();
  /** A ghost outlasts its body, so looks are not forgotten. */
  readonly #lookOf = new Map<string, number>();

  named(name: string | undefined): Group | undefined {
    return this.#meshes.get(name ?? "");
  }

  ghostNamed(name: string): Group | undefined {
    return this.#ghostMeshes.get(name);
  }

  reset(): void {
    for (const each of [this.group, this.ghosts, this.#meshes, this.#ghostMeshes, this.#lookOf]) each.clear();
    this.#factory.dispose();
  }

  /** Makes the meshes agree with what there is. */
  take(looks: Frame["looks"], { bodies, ghosts }: Picture, overlays: readonly Overlay[]): void {
    const styleOf = ({ frozen, asleep }: BodyPose): Style =>
      overlays.includes("shapes")
        ? "wire"
        : frozen
          ? "frozen"
          : asleep && overlays.includes("sleep")
            ? "asleep"
            : "moving";
    this.#factory.learn(looks);
    if (this.#lookOf.size > 4 * bodies.length + 1000) this.#lookOf.clear();
    for (const { name, look } of bodies) this.#lookOf.set(name, look);
    const frozen = new Set(ghosts.length ? bodies.flatMap((body) => (body.frozen ? body.name : [])) : []);
    this.#meshes = this.#renew(
      this.group,
      this.#meshes,
      bodies.map((body) => [body.name, styleOf(body)]),
    );
    this.#ghostMeshes = this.#renew(
      this.ghosts,
      this.#ghostMeshes,
      ghosts.filter(({ name }) => this.#lookOf.has(name) && !frozen.has(name)).map(({ name }) => [name, "ghost"]),
    );
  }

  place(before: Picture, now: Picture, fraction: number): void {
    for (const [was, is] of paired(before.bodies, now.bodies))
      placeBetween(this.#meshes.get(is.name) as Group, was, is, fraction);
    for (const [was, is] of paired<GhostPose>(before.ghosts, now.ghosts)) {
      const mesh = this.#ghostMeshes.get(is.name);
      mesh?.position.fromArray(was.pos).lerp(pointOf(is.pos), fraction);
      mesh?.quaternion.copy(turnOfAngles(was.angles)).slerp(turnOfAngles(is.angles), fraction);
    }
  }

  #renew(parent: Group, old: Map<string, Group>, wanted: [string, Style][]): Map<string, Group> {
    const meshes = new Map(
      wanted.map(([name, style]) => [
        name,
        this.#factory.meshFor(this.#lookOf.get(name) as number, style, old.get(name)),
      ]),
    );
    for (const [name, mesh] of old) if (meshes.get(name) !== mesh) mesh.removeFromParent();
    for (const [name, mesh] of meshes) if (!mesh.parent) parent.add(Object.assign(mesh, { userData: { name } }));
    return meshes;
  }
}
