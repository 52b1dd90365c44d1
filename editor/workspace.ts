import { isSceneName, isScriptName } from "../runtime/tooling";
import type { Project } from "./project";
import { saveFile } from "./server";

const STARTER_PATH = "chip.ts";
const STARTER = `// This runs on the bench: a 100 kg cube. Change a number and press Ctrl+S.
const base = body();
const height = input("Height", 100);

onTick(() => {
  const accel = gravity() + 40 * (height.value - base.pos().z) - 12 * base.vel().z;
  base.applyForce(vec(0, 0, (base.mass() * accel) / tickRate()));
});
`;

/** `a/b/` for `a/b/c.ts`, and nothing for `c.ts`. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The project's files, as they are in the editor and as they were last on disk. */
export class Workspace {
  readonly #texts: Map<string, string>;
  readonly #saved: Map<string, string | null>;
  #saving: Promise<unknown> = Promise.resolve();

  constructor(readonly project: Project) {
    this.#texts = new Map(Object.entries(project.files));
    this.#saved = new Map(this.#texts);
    if (this.#texts.size === 0 && !(STARTER_PATH in project.unreadable)) this.#texts.set(STARTER_PATH, STARTER);
  }

  /** What can be run: the scenes, then the scripts that lie under no scene's folder, for the bench. */
  get runnable(): string[] {
    const paths = [...this.#texts.keys()];
    const scenes = paths.filter(isSceneName);
    const loose = (path: string): boolean =>
      path === this.project.first || !scenes.some((scene) => path.startsWith(folderOf(scene)));
    return [...scenes, ...paths.filter((path) => isScriptName(path) && !path.endsWith(".d.ts") && loose(path))];
  }

  get unsaved(): string[] {
    return [...this.#texts.keys()].filter((path) => this.isUnsaved(path));
  }

  isUnsaved(path: string): boolean {
    return this.#texts.get(path) !== this.#saved.get(path);
  }

  text(path: string): string | undefined {
    return this.#texts.get(path);
  }

  edit(path: string, text: string): void {
    this.#texts.set(path, text);
  }

  /** The scripts in a folder and below, by their paths from it. */
  scriptsIn(folder: string): Record<string, string> {
    const inside = [...this.#texts].filter(([path]) => path.startsWith(folder) && !isSceneName(path));
    return Object.fromEntries(inside.map(([path, text]) => [path.slice(folder.length), text]));
  }

  /** Writes every changed file, and gives a sentence for each that it could not. `overwrite` settles a conflict. */
  saveAll(overwrite: (path: string) => boolean): Promise<string[]> {
    const save = async (path: string): Promise<string[]> => {
      const text = this.#texts.get(path) as string;
      let result = await saveFile({ path, text, base: this.#saved.get(path) ?? null });
      if (result.status === "conflict" && overwrite(path))
        result = await saveFile({ path, text, base: result.current });
      if (result.status !== "saved") {
        return [`${path} was not saved: ${result.status === "failed" ? result.reason : "it has changed on disk"}.`];
      }
      this.#saved.set(path, text);
      return [];
    };
    // One save at a time, or the second would take the first for someone else's change.
    const done = this.#saving.then(async () => (await Promise.all(this.unsaved.map(save))).flat());
    this.#saving = done;
    return done;
  }
}
