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

export interface SceneFile {
  readonly scene: Scene;
  readonly document: JsonDocument;
}

interface Definition {
  readonly entry: Scene["materials"][string];
  readonly document: JsonDocument;
}

/** The scene's own definitions, and then those of the new materials that only the prefabs' files define. */
function definitionsOf(own: SceneFile, prefabFiles: readonly SceneFile[], builtIn: Materials): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  for (const { scene, document } of [own, ...prefabFiles]) {
    for (const [name, entry] of Object.entries(scene.materials)) {
      if (document !== own.document && (builtIn.has(name) || Object.hasOwn(own.scene.materials, name))) continue;
      const earlier = definitions.get(name);
      if (!earlier) definitions.set(name, { entry, document });
      else if (JSON.stringify(earlier.entry) !== JSON.stringify(entry))
        document.fail(
          ["materials", name],
          `${earlier.document.file} defines this material differently. Rename one of them, or define it in the scene.`,
          "key",
        );
    }
  }
  return definitions;
}

/** The built-in materials, the scene's own, and those of its prefabs' files. Throws `SceneError`. */
export function resolveMaterials(own: SceneFile, prefabFiles: readonly SceneFile[]): Materials {
  const materials = builtInMaterials(own.scene.world.frictionTable);
  const definitions = definitionsOf(own, prefabFiles, materials);
  for (const [name, { entry, document }] of definitions) {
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
  for (const [name, { entry, document }] of definitions) {
    for (const [other, pair] of Object.entries(entry.against)) {
      document.withLocation(["materials", name, "against", other], () => materialNamed(materials, other), "key");
      if (other !== name && Object.hasOwn(definitions.get(other)?.entry.against ?? {}, name))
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
