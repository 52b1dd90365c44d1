import { parse } from "jsonc-parser";
import type { Fault } from "../../runtime/index";
import type { ChipCode } from "../../runtime/inspect/index";
import { isModuleName, isSceneName, joinPath, type Language, languageOf } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { Compiled, Source } from "../worker/messages";
import type { Mark } from "./line-marker";
import { editedFiles, type ReadText, scriptsOf, type World } from "./running-world";

/** Why a chip goes on with its old code. */
export interface Objection extends Mark {
  readonly chip: string;
  /** Present unless the objection is a type error. */
  readonly fault?: Fault;
}

export interface Verdict {
  readonly objections: readonly Objection[];
  /** The running text of the files that must not be replaced, by path from the world's folder. */
  readonly held: Files;
}

export interface Checkers {
  readonly read: ReadText;
  compile(script: string, language: Language, files: Files): Promise<Compiled | undefined>;
  typeErrors(paths: readonly string[]): Promise<Mark[]>;
}

/** A running chip that is about to get other code. */
interface Change {
  readonly chip: ChipCode;
  /** Whether the scene gives the chip another script. */
  readonly isSwitched: boolean;
  readonly objections: readonly Objection[];
}

/**
 * Keeps underlined code from replacing code that runs. An E2 file is underlined where it does not compile, and a
 * TypeScript or JavaScript file also where it has a type error. A stopped chip has nothing to lose, and is not guarded.
 */
export class CodeGate {
  /** The errors that the user has insisted on. Each is let through for as long as the running code has its line. */
  readonly #accepted = new Set<string>();

  constructor(private readonly checkers: Checkers) {}

  /** `folder` is the one that the source's paths start from. */
  async judge(world: World, source: Source, folder: string): Promise<Verdict> {
    const changes = await this.#changesTo(world, source, folder);
    const held = new Set(changes.filter(({ objections }) => objections.length > 0));
    // A chip that shares an edited file with a held chip would get half of an edit.
    for (const { chip } of held) {
      const edited = editedFiles(world, chip, this.checkers.read);
      for (const other of changes) if (edited.some((path) => Object.hasOwn(other.chip.sources, path))) held.add(other);
    }
    const isSceneHeld = [...held].some(({ isSwitched }) => isSwitched);
    return {
      objections: changes.flatMap(({ objections }) => objections),
      held: {
        ...scriptsOf([...held].map(({ chip }) => chip)),
        ...(isSceneHeld && { [source.entry]: world.scene }),
      },
    };
  }

  accept(objections: readonly Objection[]): void {
    for (const objection of objections) this.#accepted.add(this.#keyOf(objection));
  }

  #changesTo(world: World, source: Source, folder: string): Promise<Change[]> {
    const scene = isSceneName(source.entry) ? parse(source.files[source.entry]) : undefined;
    // Many chips may run one script.
    const found = new Map<string, Promise<Omit<Objection, "chip">[]>>();
    const changes = world.chips.flatMap((chip) => {
      const own = (world.folder + chip.script).slice(folder.length);
      const named: unknown = scene?.chips?.[chip.chip]?.script;
      const script = (typeof named === "string" ? joinPath(named) : undefined) ?? own;
      const isSwitched = script !== own;
      if (chip.fault || (!isSwitched && editedFiles(world, chip, this.checkers.read).length === 0)) return [];
      const language = isSwitched ? (scene.chips[chip.chip].language ?? languageOf(script)) : chip.language;
      const errors = found.get(script) ?? this.#errorsIn(script, language, source, folder, Object.keys(chip.sources));
      found.set(script, errors);
      return errors.then((all) => ({
        chip,
        isSwitched,
        objections: all.filter((each) => !this.#isAccepted(world, each)).map((each) => ({ ...each, chip: chip.chip })),
      }));
    });
    return Promise.all(changes);
  }

  /** A script that is written in the scene has no file to compile, so its `known` imports are checked. */
  async #errorsIn(
    script: string,
    language: Language,
    { files }: Source,
    folder: string,
    known: readonly string[],
  ): Promise<Omit<Objection, "chip">[]> {
    const compiled = Object.hasOwn(files, script) ? await this.checkers.compile(script, language, files) : undefined;
    const { fault, files: used = known } = compiled ?? {};
    if (fault) return [{ path: folder + fault.file, line: fault.line, message: fault.message, fault }];
    const modules = language === "e2" ? [] : used.filter(isModuleName);
    return modules.length ? this.checkers.typeErrors(modules.map((path) => folder + path)) : [];
  }

  #isAccepted({ chips, folder }: World, mark: Mark): boolean {
    const running = scriptsOf(chips)[mark.path.slice(folder.length)];
    return this.#accepted.has(this.#keyOf(mark)) && running?.includes(this.#lineOf(mark)) === true;
  }

  #lineOf({ path, line }: Mark): string {
    return (this.checkers.read(path)?.split(/\r\n?|\n/)[line - 1] ?? "").trim();
  }

  #keyOf(mark: Mark): string {
    return JSON.stringify([mark.path, mark.message, this.#lineOf(mark)]);
  }
}
