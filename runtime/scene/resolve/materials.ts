import { builtInMaterials, type Material } from "../../../engine/geometry/materials";
import { InputError } from "../../text/errors";
import type { JsonDocument } from "../../text/json-document";
import { quote, suggest } from "../../text/suggestions";
import type { Scene } from "../schema/scene";

export type Materials = ReadonlyMap<string, Material>;

export function materialNamed(materials: Materials, name: string): Material {
  const material = materials.get(name);
  if (!material) throw new InputError(`There is no material ${quote(name)}. ${suggest(name, materials.keys())}`);
  return material;
}

/** The built-in materials and the scene's own. Throws `SceneError`. */
export function resolveMaterials(scene: Scene, document: JsonDocument): Materials {
  const materials = builtInMaterials(scene.world.frictionTable);
  for (const [name, entry] of Object.entries(scene.materials)) {
    const like = entry.like ?? (materials.has(name) ? name : "default");
    const base = document.withLocation(["materials", name, "like"], () => materialNamed(materials, like));
    const {
      friction = base.friction,
      elasticity = base.elasticity,
      density = base.density,
      damping = base.damping,
    } = entry;
    const staticFriction = entry.staticFriction ?? entry.friction ?? base.staticFriction;
    // The built-in table of pairs must not override a friction that the scene gives.
    const keepsPairs = like === name && entry.friction === undefined;
    const against = new Map(keepsPairs ? base.against : []);
    materials.set(name, { name, friction, staticFriction, elasticity, density, damping, against });
    if (!keepsPairs) for (const other of materials.values()) (other.against as typeof against).delete(name);
  }
  for (const [name, { against }] of Object.entries(scene.materials)) {
    for (const [other, pair] of Object.entries(against)) {
      document.withLocation(["materials", name, "against", other], () => materialNamed(materials, other), "key");
      if (
        other !== name &&
        Object.hasOwn(scene.materials, other) &&
        Object.hasOwn(scene.materials[other].against, name)
      )
        document.fail(["materials", name, "against", other], `This pair is also given under ${quote(other)}.`, "key");
      for (const [a, b] of [
        [name, other],
        [other, name],
      ]) {
        const material = materials.get(a) as Material;
        materials.set(a, { ...material, against: new Map(material.against).set(b, pair) });
      }
    }
  }
  return materials;
}
