import { parse } from "jsonc-parser";
import type { Fault } from "../../runtime/index";
import type { ChipCode } from "../../runtime/inspect/index";
import { isModuleName, isSceneName, joinPath, type Language, languageOf } from "../../runtime/text/index";
import { linesOf } from "../project/line-map";
import type { Files } from "../project/project";
import type { CompileResult, SourceSet } from "../worker/messages";
import type { LineMarker } from "./line-marker";
import { editedFiles, type RunningWorld, scriptsOf, type TextReader } from "./running-world";

/** An error in new code that makes a chip keep its old code. */
export interface ChipDiagnostic extends LineMarker {
  readonly chip: string;
  /** Absent for a type error. */
  readonly fault?: Fault;
}

export interface GateResult {
  readonly chipErrors: readonly ChipDiagnostic[];
  /** The running text of each file that must not be replaced, by its path from the world's folder. */
  readonly held: Files;
}

export interface Checkers {
  readonly read: TextReader;
  compile(script: string, language: Language, files: Files): Promise<CompileResult | undefined>;
  typeErrors(paths: readonly string[]): Promise<LineMarker[]>;
}

/** A running chip whose code is about to be replaced. */
interface CodeChange {
  readonly chip: ChipCode;
  /** Whether the scene gives the chip another script. */
  readonly isSwitched: boolean;
  readonly chipErrors: readonly ChipDiagnostic[];
}

/**
 * Prevents code with errors from replacing running code. An E2 file has errors if it does not compile. A TypeScript or
 * JavaScript file may also have type errors. A stopped chip has no state to lose, so it accepts any code.
 */
export class CodeGate {
  /**
   * The errors that the user has accepted with "Run anyway".
   * Each is ignored for as long as the running code contains the line that has the error.
   */
  readonly #accepted = new Set<string>();

  constructor(private readonly checkers: Checkers) {}

  /** The source's paths are relative to `folder`. */
  async check(world: RunningWorld, source: SourceSet, folder: string): Promise<GateResult> {
    const changes = await this.#changesTo(world, source, folder);
    const held = new Set(changes.filter(({ chipErrors }) => chipErrors.length > 0));
    // A chip that shares an edited file with a held chip is held too, or it would get only half of the edit.
    for (const { chip } of held) {
      const edited = editedFiles(world, chip, this.checkers.read);
      for (const other of changes) if (edited.some((path) => Object.hasOwn(other.chip.sources, path))) held.add(other);
    }
    const isSceneHeld = [...held].some(({ isSwitched }) => isSwitched);
    return {
      chipErrors: changes.flatMap(({ chipErrors }) => chipErrors),
      held: {
        ...scriptsOf([...held].map(({ chip }) => chip)),
        ...(isSceneHeld && { [source.entry]: world.scene }),
      },
    };
  }

  accept(chipErrors: readonly ChipDiagnostic[]): void {
    for (const chipError of chipErrors) this.#accepted.add(this.#keyOf(chipError));
  }

  #changesTo(world: RunningWorld, source: SourceSet, folder: string): Promise<CodeChange[]> {
    const scene = isSceneName(source.entry) ? parse(source.files[source.entry]) : undefined;
    // Many chips may run one script.
    const found = new Map<string, Promise<Omit<ChipDiagnostic, "chip">[]>>();
    const changes = world.chips.flatMap((chip) => {
      const currentScript = (world.folder + chip.script).slice(folder.length);
      const named: unknown = scene?.chips?.[chip.chip]?.script;
      const script = (typeof named === "string" ? joinPath(named) : undefined) ?? currentScript;
      const isSwitched = script !== currentScript;
      if (chip.fault || (!isSwitched && editedFiles(world, chip, this.checkers.read).length === 0)) return [];
      const language = isSwitched ? (scene.chips[chip.chip].language ?? languageOf(script)) : chip.language;
      const errors = found.get(script) ?? this.#errorsIn(script, language, source, folder, Object.keys(chip.sources));
      found.set(script, errors);
      return errors.then((all) => ({
        chip,
        isSwitched,
        chipErrors: all.filter((each) => !this.#isAccepted(world, each)).map((each) => ({ ...each, chip: chip.chip })),
      }));
    });
    return Promise.all(changes);
  }

  /** An inline script has no file to compile, so only its `known` imports are checked. */
  async #errorsIn(
    script: string,
    language: Language,
    { files }: SourceSet,
    folder: string,
    known: readonly string[],
  ): Promise<Omit<ChipDiagnostic, "chip">[]> {
    const compiled = Object.hasOwn(files, script) ? await this.checkers.compile(script, language, files) : undefined;
    const { fault, files: used = known } = compiled ?? {};
    if (fault) return [{ path: folder + fault.file, line: fault.line, message: fault.message, fault }];
    const modules = language === "e2" ? [] : used.filter(isModuleName);
    return modules.length ? this.checkers.typeErrors(modules.map((path) => folder + path)) : [];
  }

  #isAccepted({ chips, folder }: RunningWorld, marker: LineMarker): boolean {
    const running = scriptsOf(chips)[marker.path.slice(folder.length)];
    return this.#accepted.has(this.#keyOf(marker)) && running?.includes(this.#lineOf(marker)) === true;
  }

  #lineOf({ path, line }: LineMarker): string {
    return (linesOf(this.checkers.read(path) ?? "")[line - 1] ?? "").trim();
  }

  #keyOf(marker: LineMarker): string {
    return JSON.stringify([marker.path, marker.message, this.#lineOf(marker)]);
  }
}
