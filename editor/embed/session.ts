import type { ApiSchema, ChipView, ReloadResult } from "../../runtime/standalone/index";
import { type Language, normaliseText } from "../../runtime/text/index";
import type { EditorState, Refusal } from "./frame/protocol";
import { checkOptions, type EditorOptions, schemaOf } from "./options";

/** The number of polls to skip while an answer is outstanding. After that, the request counts as lost. */
const PATIENCE = 50;

const LANGUAGES = { ts: "ts", typescript: "ts", js: "js", javascript: "js", e2: "e2" } as const;

/** The editor's record of one chip's script. */
interface Script {
  /** The text that the host last reported or accepted. */
  running?: string;
  /** The user's text, while it differs from `running`. */
  draft?: string;
  /** These two outlast the chip, so that a removed chip's text is still shown in its language. */
  language?: Language;
  file?: string;
  refusal?: Refusal;
}

const messageOf = (error: unknown): string => (error as Error | undefined)?.message ?? String(error);

const isThenable = <T>(value: T | PromiseLike<T>): value is PromiseLike<T> =>
  typeof (value as PromiseLike<T> | undefined)?.then === "function";

function setRunning(script: Script, text: string): void {
  script.running = text;
  if (script.draft === text) script.draft = undefined;
}

/**
 * The state of one mounted editor: its options, each chip's draft, and the host's last answer. The state lives in the
 * game's page, because a browser reloads an iframe whenever its element moves.
 */
export class EditorSession {
  #options: EditorOptions;
  #schema: ApiSchema | undefined;
  readonly #scripts = new Map<string, Script>();
  #view: ChipView | undefined;
  /** The reason why there is no view. Undefined while the first answer is outstanding. */
  #problem: string | undefined;
  /** Only the answer to the newest `inspect` is used, so a late answer cannot bring back an old script. */
  #inspections = 0;
  #pollsToSkip = 0;
  #reloads = 0;
  #isClosed = false;

  /** `onUpdate` is called whenever `state` may have changed. */
  constructor(
    options: EditorOptions,
    private readonly onUpdate: () => void,
  ) {
    this.#options = options;
    this.update({ ...options });
  }

  get options(): EditorOptions {
    return this.#options;
  }

  /** The text in the editor. Undefined until the host or the `source` option has given one. */
  get text(): string | undefined {
    const { draft, running } = this.#script;
    return draft ?? running ?? (this.#options.chips.inspect ? undefined : "");
  }

  get state(): EditorState {
    const { chips, chip, language = "ts", files, functions, theme = "auto", readOnly = false } = this.#options;
    const script = this.#script;
    return {
      chip,
      language: script.language ?? LANGUAGES[language],
      file: script.file ?? `<${chip}>`,
      text: this.text,
      running: script.running,
      view: this.#view,
      isConnected: Boolean(this.#view) || !chips.inspect,
      problem: this.#problem,
      refusal: script.refusal,
      files: { ...this.#view?.imports, ...files },
      api: this.#schema,
      functions,
      theme,
      readOnly,
    };
  }

  /** Throws `TypeError` for an invalid option, and then changes nothing. */
  update(changes: Partial<EditorOptions>): void {
    const [before, options] = [this.#options, { ...this.#options, ...changes }];
    checkOptions(options);
    this.#options = options;
    // The copy can be posted to a worker, even if a framework has wrapped the original in a proxy.
    if (!this.#schema || options.api !== before.api)
      this.#schema = options.api && JSON.parse(JSON.stringify(schemaOf(options.api)));
    if (options.chips !== before.chips) for (const script of this.#scripts.values()) script.refusal = undefined;
    if (options.chips !== before.chips || options.chip !== before.chip) this.#view = this.#problem = undefined;
    // `running` may be out of date here, so the text is a draft until the host reports the same text.
    if (changes.source !== undefined) this.#script.draft = normaliseText(changes.source);
    this.#inspect();
    this.onUpdate();
  }

  /** Takes the text that the user has typed. */
  edit(text: string): void {
    this.#script.draft = text === this.#script.running ? undefined : text;
    this.onUpdate();
    this.#options.onChange?.(text, this.#options.chip);
  }

  /** Asks the host for the chip's state, unless the last request is still outstanding. */
  poll(): void {
    if (this.#pollsToSkip === 0) this.#inspect();
    else if (--this.#pollsToSkip === 0) this.#setView(undefined, "The game is not answering.");
  }

  /** Sends the text to the host. Rejects if the host throws. */
  async reload(): Promise<ReloadResult> {
    const { chips, chip } = this.#options;
    const [script, text, request] = [this.#script, this.text, ++this.#reloads];
    if (text === undefined) throw new Error(this.#problem ?? "The chip's script has not arrived yet.");
    const settle = (refusal?: Refusal): void => {
      if (this.#isClosed || request !== this.#reloads || chips !== this.#options.chips) return;
      script.refusal = refusal;
      if (!refusal) {
        // While the request was under way, the user may have gone back to the old text.
        script.draft ??= script.running;
        setRunning(script, text);
      }
      this.#inspect();
      this.onUpdate();
    };
    let result: ReloadResult;
    try {
      result = await chips.reload(chip, text);
      if (result?.ok !== true && !Array.isArray(result?.fault?.stack))
        throw new TypeError("The host's reload must give the result of a runtime's reload, such as { ok: true }.");
    } catch (error) {
      settle({ text, message: messageOf(error) });
      throw error;
    }
    settle(result.ok ? undefined : { text, message: result.fault.message, fault: result.fault });
    if (!this.#isClosed) this.#options.onReload?.(result, chip);
    return result;
  }

  /** Ignores every answer that is still outstanding. */
  close(): void {
    this.#isClosed = true;
    this.#inspections++;
  }

  get #script(): Script {
    const { chip } = this.#options;
    if (!this.#scripts.has(chip)) this.#scripts.set(chip, {});
    return this.#scripts.get(chip) as Script;
  }

  /** A local runtime's answer is applied at once, so that the text is known as soon as the editor is mounted. */
  #inspect(): void {
    const { chips, chip } = this.#options;
    const request = ++this.#inspections;
    this.#pollsToSkip = 0;
    if (!chips.inspect) return;
    const settle = (view: ChipView | undefined, problem?: string): void => {
      if (request !== this.#inspections) return;
      this.#pollsToSkip = 0;
      this.#setView(view, problem);
    };
    const receive = (view: ChipView | null | undefined): void => {
      if (!view) settle(undefined, `There is no chip "${chip}".`);
      else if (typeof view.source === "string" && Array.isArray(view.log) && view.quota) settle(view);
      else settle(undefined, "The host's inspect must give the result of a runtime's inspect.");
    };
    const fail = (error: unknown): void => settle(undefined, messageOf(error));
    try {
      const answer = chips.inspect(chip);
      if (isThenable(answer)) {
        this.#pollsToSkip = PATIENCE;
        answer.then(receive, fail);
      } else receive(answer);
    } catch (error) {
      fail(error);
    }
  }

  #setView(view: ChipView | undefined, problem: string | undefined): void {
    [this.#view, this.#problem] = [view, problem];
    if (view) {
      Object.assign(this.#script, { language: view.language, file: view.file });
      setRunning(this.#script, view.source);
    }
    this.onUpdate();
  }
}
