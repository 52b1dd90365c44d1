import type { ReloadResult } from "../../runtime/standalone/index";
import type { Frame, FrameWindow, Page } from "./frame/protocol";
import type { EditorOptions } from "./options";
import { scriptUrl } from "./scripts";
import { EditorSession } from "./session";

const POLL_INTERVAL_MS = 200;

const STYLE = "display: block; box-sizing: border-box; width: 100%; height: 100%; margin: 0; padding: 0; border: 0";

export interface MountedEditor {
  /** Resolves when the editor is on show, or has been disposed. The methods need not wait for it. */
  readonly ready: Promise<void>;
  /** The text in the editor, which may differ from the chip's running script. */
  readonly source: string;
  /** Changes some options. Each chip keeps its edits when `chip` or `chips` changes. */
  update(changes: Partial<EditorOptions>): void;
  /** Hot-reloads the chip with the text in the editor, as Ctrl+S does. Rejects if the host throws. */
  reload(): Promise<ReloadResult>;
  focus(): void;
  /** Removes the editor, and stops its workers. A second `dispose()` does nothing, and every other method then throws. */
  dispose(): void;
}

async function loadFrameScript(window: FrameWindow): Promise<void> {
  const script = Object.assign(window.document.createElement("script"), { src: await scriptUrl("frame") });
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error('The page\'s Content Security Policy must allow "blob:" scripts.'));
    window.document.head.append(script);
  });
}

/**
 * The editor runs in an iframe of the page's own origin. Monaco keeps its theme and its type declarations in globals, so
 * each editor needs a window of its own. The iframe also keeps keys and styles from crossing in either direction.
 */
class IframeEditor implements MountedEditor {
  readonly ready: Promise<void>;
  readonly #session: EditorSession;
  readonly #iframe: HTMLIFrameElement;
  readonly #timer: ReturnType<typeof setInterval>;
  #resolveReady!: () => void;
  /** Undefined while the iframe is loading. */
  #frame: Frame | undefined;
  #wantsFocus = false;
  #isRenderQueued = false;
  #isDisposed = false;

  constructor(element: Element, options: EditorOptions) {
    this.#session = new EditorSession(options, () => this.#queueRender());
    this.#iframe = Object.assign(element.ownerDocument.createElement("iframe"), {
      className: "tickchip-editor",
      title: "Chip editor",
      srcdoc: '<!doctype html><html lang="en"><body style="font: 13px system-ui; color: gray">Loading the editor…',
    });
    this.#iframe.style.cssText = STYLE;
    this.ready = new Promise((resolve, reject) => {
      this.#resolveReady = resolve;
      // The iframe loads again each time that it is moved in the page.
      this.#iframe.addEventListener("load", () => this.#start().catch(reject));
    });
    element.append(this.#iframe);
    this.#timer = setInterval(() => {
      if (this.#iframe.getClientRects().length && !this.#iframe.ownerDocument.hidden) this.#session.poll();
    }, POLL_INTERVAL_MS);
  }

  get source(): string {
    return this.#session.text ?? "";
  }

  update(changes: Partial<EditorOptions>): void {
    this.#requireMounted();
    this.#session.update(changes);
  }

  async reload(): Promise<ReloadResult> {
    this.#requireMounted();
    return this.#session.reload();
  }

  focus(): void {
    this.#requireMounted();
    this.#wantsFocus = true;
    this.#queueRender();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#frame = undefined;
    clearInterval(this.#timer);
    this.#session.close();
    if (this.#iframe.contentDocument?.hasFocus()) this.#returnFocus();
    this.#iframe.remove();
    this.#resolveReady();
  }

  #requireMounted(): void {
    if (this.#isDisposed) throw new Error("This editor has been disposed.");
  }

  #returnFocus(): void {
    this.#iframe.blur();
    this.#iframe.ownerDocument.defaultView?.focus();
  }

  async #start(): Promise<void> {
    this.#frame = undefined;
    const window = this.#iframe.contentWindow as FrameWindow;
    const { document } = window;
    try {
      await loadFrameScript(window);
      if (this.#iframe.contentDocument !== document) return;
      this.#frame = window.tickchipFrame.start(this.#page());
    } catch (error) {
      document.body.textContent = `The editor could not be loaded. ${(error as Error).message}`;
      throw error;
    }
    this.#render();
    this.#resolveReady();
  }

  #page(): Page {
    const [session, iframe] = [this.#session, this.#iframe];
    return {
      workerUrl: scriptUrl,
      edit: (text) => session.edit(text),
      // The status line shows the error.
      reload: () => void session.reload().catch(console.warn),
      escape: () => {
        this.#returnFocus();
        session.options.onEscape?.();
      },
      releaseKey: (key) => void iframe.dispatchEvent(new KeyboardEvent("keyup", key)),
    };
  }

  /** Rendering waits for a microtask, since Monaco's model must not change inside its own change event. */
  #queueRender(): void {
    if (this.#isRenderQueued) return;
    this.#isRenderQueued = true;
    queueMicrotask(() => {
      this.#isRenderQueued = false;
      this.#render();
    });
  }

  #render(): void {
    if (!this.#frame?.isAlive()) return;
    this.#frame.show(this.#session.state);
    if (this.#wantsFocus) this.#frame.focus();
    this.#wantsFocus = false;
  }
}

/**
 * Puts a code editor for one chip into `element`, with the chip's faults, log and quota meters. The editor fills the
 * element, so give the element a height. Throws `TypeError` for an invalid option.
 */
export function mountEditor(element: Element, options: EditorOptions): MountedEditor {
  if (!element?.ownerDocument)
    throw new TypeError(`mountEditor's first argument must be an element of the page, and is ${String(element)}.`);
  return new IframeEditor(element, options);
}
