/** The steps of importing a robot or a dupe: the user's choices, the conversion, and the report. */

import { signal } from "@preact/signals";
import type { ImportOptions } from "../../runtime/import/index";
import { folderNameFor } from "../project/paths";
import { checkImportLimits } from "../transfer/archive";
import type { ChosenFile } from "../transfer/chosen-file";
import { MachineWorker } from "../transfer/machines/client";
import { filesWithReport, type Report, sectionsOf } from "../transfer/machines/report";
import type { Contents, Machine } from "../transfer/machines/service";
import type { Workbench } from "../workbench/workbench";
import { importProject } from "./project-import";

export type Base = ImportOptions["base"];

export type Step =
  | { readonly is: "choosing"; readonly error?: string }
  | { readonly is: "working"; readonly text: string }
  | { readonly is: "failed"; readonly error: string }
  | ({ readonly is: "done"; readonly scene: string; readonly summary: string } & Report);

/** The import whose dialog is open. */
export const currentImport = signal<MachineImport | undefined>(undefined);

export class MachineImport {
  readonly step = signal<Step>({ is: "choosing" });
  readonly contents = signal<Contents>({ machines: [], hasProject: false, meshCount: 0, phyCount: 0 });
  /** The chosen machine's path. An empty path stands for the project among the files. */
  readonly path = signal("");
  readonly base = signal<Base>(undefined);
  readonly #worker = new MachineWorker();
  readonly #chosen: ChosenFile[] = [];

  private constructor(private readonly workbench: Workbench) {}

  /** Returns false if the files have no robot or dupe. Throws if they cannot be read. */
  static async start(workbench: Workbench, chosen: readonly ChosenFile[]): Promise<boolean> {
    const started = new MachineImport(workbench);
    try {
      await started.#add(chosen);
    } finally {
      if (started.contents.value.machines.length === 0) started.close();
    }
    const { machines, hasProject } = started.contents.value;
    if (machines.length === 0) return false;
    currentImport.value?.close();
    currentImport.value = started;
    workbench.report("");
    started.path.value = machines[0].path;
    // A robot always has a choice of base.
    if (machines.length === 1 && machines[0].kind !== "robot" && !hasProject) await started.run();
    return true;
  }

  get machine(): Machine | undefined {
    return this.contents.value.machines.find(({ path }) => path === this.path.value);
  }

  /** Adds meshes, `.phy` files or further machines to the files that were chosen first. */
  async add(choice: readonly ChosenFile[] | Promise<ChosenFile[]>): Promise<void> {
    this.step.value = { is: "working", text: "Reading the files…" };
    try {
      const known = new Set(this.contents.value.machines.map(({ path }) => path));
      await this.#add(await choice);
      const added = this.contents.value.machines.filter(({ path }) => !known.has(path));
      // The folder that has a robot's meshes usually has the robot too, and there its paths are right.
      const inFolder = added.find(({ path }) => path.endsWith(`/${this.path.value}`));
      this.path.value = (inFolder ?? (added.length === 1 ? added[0] : this.machine) ?? added[0])?.path ?? "";
      this.step.value = { is: "choosing" };
    } catch (error) {
      this.step.value = { is: "choosing", error: (error as Error).message };
    }
  }

  async run(): Promise<void> {
    const { workbench, machine } = this;
    if (!machine) {
      this.close();
      const machines = this.contents.value.machines.map(({ path }) => path);
      return importProject(workbench, this.#chosen, machines);
    }
    this.step.value = { is: "working", text: `Importing ${machine.path}…` };
    try {
      await this.#import(machine);
    } catch (error) {
      this.step.value = { is: "failed", error: (error as Error).message };
      workbench.report(`Nothing was imported. ${(error as Error).message}`, false);
    }
  }

  /** Cancels a conversion that is under way. Files that are already being saved are saved to the end. */
  readonly close = (): void => {
    this.#worker.dispose();
    if (currentImport.value === this) currentImport.value = undefined;
  };

  async #add(chosen: readonly ChosenFile[]): Promise<void> {
    this.contents.value = await this.#worker.call(async (service) => service.add(chosen));
    for (const file of chosen) this.#chosen.push(file);
  }

  async #import({ path }: Machine): Promise<void> {
    const { workbench } = this;
    const result = await this.#worker.call((service) => service.convert(path, this.base.value));
    const files = filesWithReport(result);
    checkImportLimits(files, (each) => `The imported ${each}`);
    const { folder, isNew } = await workbench.workspace.createFolder(folderNameFor(result.scene), files);
    const scene = folder + result.scene;
    await workbench.open(scene);
    const summary = isNew ? `Imported ${path} into ${folder}.` : `${folder} already has this import of ${path}.`;
    // A scene that does not load keeps its error in the status.
    if (workbench.running.value === scene) workbench.reportFor(scene, summary);
    this.step.value = { is: "done", scene, summary, dropped: result.dropped, guessed: result.guessed };
    if (sectionsOf(result).length === 0) this.close();
  }
}
