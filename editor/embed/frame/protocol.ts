/** The calls between the game's page and the editor's iframe. The two share an origin, so the calls are direct. */
import type { ApiSchema, ChipView, Fault, HostFunction } from "../../../runtime/standalone/index";
import type { Language } from "../../../runtime/text/index";

export type WorkerName = "editor" | "typescript" | "e2";

/** A text that the host did not accept. There is no fault if the request itself failed. */
export interface Refusal {
  readonly text: string;
  readonly message: string;
  readonly fault?: Fault;
}

/** Everything that the frame shows. */
export interface EditorState {
  readonly chip: string;
  readonly language: Language;
  /** The script's path, as faults give it. */
  readonly file: string;
  /** Undefined until the script is known. */
  readonly text: string | undefined;
  /** The text that the chip runs, if that is known. */
  readonly running: string | undefined;
  readonly view: ChipView | undefined;
  /** Whether the host can take a reload. */
  readonly isConnected: boolean;
  /** The reason why there is no view, such as a removed chip. */
  readonly problem: string | undefined;
  /** The last reload's refusal, if it was refused. */
  readonly refusal: Refusal | undefined;
  /** The files that the script can import, by path. */
  readonly files: Readonly<Record<string, string>>;
  readonly api: ApiSchema | undefined;
  readonly functions: Readonly<Record<string, HostFunction>> | undefined;
  readonly theme: "light" | "dark" | "auto";
  readonly readOnly: boolean;
}

export interface Page {
  workerUrl(name: WorkerName): Promise<string>;
  edit(text: string): void;
  reload(): void;
  escape(): void;
  /** Reports the release of a key that was pressed in the game. */
  releaseKey(key: KeyboardEventInit): void;
}

export interface Frame {
  /** False once the iframe has been taken out of the page. */
  isAlive(): boolean;
  show(state: EditorState): void;
  focus(): void;
}

/** The frame's script defines this global. */
export type FrameWindow = Window & { readonly tickchipFrame: { start(page: Page): Frame } };
