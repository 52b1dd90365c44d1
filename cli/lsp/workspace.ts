/** Decides which project each document belongs to. */
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { isModuleName } from "../../runtime/text/index";
import { isJsonName } from "../files/folder";
import { pathUnder } from "../files/paths";
import { scriptRootOf } from "../loading/script-root";
import { Project } from "./project";

export interface ProjectFile {
  readonly project: Project;
  readonly path: string;
}

/** The path of a document that is not a file, such as an editor's new tab. */
const UNTITLED = "untitled.e2";

function fileOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** The folder in which `tickchip run FILE` would look for includes. */
function standaloneFolderOf(file: string): string {
  const folder = existsSync(file) ? resolve(scriptRootOf(file).folder) : dirname(file);
  return pathUnder(folder, file) === undefined ? dirname(file) : folder;
}

export class Workspace {
  /** The client's workspace folders. */
  readonly #folders = new Set<string>();
  /** The open E2 documents, by URI. */
  readonly #open = new Map<string, ProjectFile & { document: TextDocument }>();
  /** The projects, by folder. No folder is inside another. */
  #projects = new Map<string, Project>();

  get openUris(): string[] {
    return [...this.#open.keys()];
  }

  changeFolders(added: readonly string[], removed: readonly string[] = []): void {
    for (const folder of removed.flatMap((uri) => fileOf(uri) ?? [])) this.#folders.delete(resolve(folder));
    for (const folder of added.flatMap((uri) => fileOf(uri) ?? [])) this.#folders.add(resolve(folder));
    this.#assignProjects();
  }

  /** Call this when a document is opened, and after each change. A TypeScript file or a scene is ignored. */
  open(document: TextDocument): void {
    const { uri } = document;
    if (isModuleName(uri) || isJsonName(uri)) return;
    const known = this.#open.get(uri);
    const { project, path } = known ?? { project: new Project(), path: UNTITLED };
    this.#open.set(uri, { project, path, document });
    project.open(path, document);
    if (!known) this.#assignProjects();
  }

  close(uri: string): void {
    const file = this.#open.get(uri);
    file?.project.close(file.path);
    this.#open.delete(uri);
    this.#assignProjects();
  }

  /** Takes in every change on the disk. */
  refresh(): void {
    for (const project of this.#projects.values()) project.refresh();
    this.#assignProjects();
  }

  /** An open document, or a closed E2 file in one of the projects. */
  find(uri: string): ProjectFile | undefined {
    const file = fileOf(uri);
    if (file === undefined || this.#open.has(uri)) return this.#open.get(uri);
    const found = isModuleName(file) || isJsonName(file) ? undefined : this.#projectFileOf(file);
    return found?.project.read(found.path) === undefined ? undefined : found;
  }

  #projectFileOf(file: string): ProjectFile | undefined {
    for (const [folder, project] of this.#projects) {
      const path = pathUnder(folder, file);
      if (path) return { project, path };
    }
    return undefined;
  }

  /** Each file belongs to the outermost folder around it, since a script further up may include the file. */
  #assignProjects(): void {
    const isInWorkspace = (file: string): boolean => [...this.#folders].some((folder) => pathUnder(folder, file));
    const files = this.openUris.flatMap((uri) => fileOf(uri) ?? []);
    const folders = [
      ...new Set([...this.#folders, ...files.filter((file) => !isInWorkspace(file)).map(standaloneFolderOf)]),
    ];
    const outermost = folders.filter((folder) => !folders.some((other) => pathUnder(other, folder)));
    this.#projects = new Map(outermost.map((folder) => [folder, this.#projects.get(folder) ?? new Project(folder)]));
    for (const [uri, { project, path, document }] of this.#open) {
      const file = fileOf(uri);
      const found = file === undefined ? undefined : this.#projectFileOf(file);
      if (!found || found.project === project) continue;
      project.close(path);
      found.project.open(found.path, document);
      this.#open.set(uri, { ...found, document });
    }
  }
}
