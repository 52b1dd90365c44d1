import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { E2Service } from "../../runtime/languages/e2/index";
import { DiskFolder } from "./disk-folder";

/** The scripts under one folder, with each open document in place of its file. */
export class Project {
  readonly #disk: DiskFolder | undefined;
  /** The open documents, by path. */
  readonly #documents = new Map<string, TextDocument>();
  #service: E2Service | undefined;

  /** Without a folder, the project has only its documents. */
  constructor(private readonly folder?: string) {
    this.#disk = folder === undefined ? undefined : new DiskFolder(folder);
  }

  get service(): E2Service {
    this.#service ??= new E2Service({
      paths: [...new Set([...(this.#disk?.paths ?? []), ...this.#documents.keys()])],
      read: (path) => this.read(path),
    });
    return this.#service;
  }

  read(path: string): string | undefined {
    return this.#documents.get(path)?.getText() ?? this.#disk?.read(path);
  }

  /** Call this again after each change to the document. */
  open(path: string, document: TextDocument): void {
    this.#documents.set(path, document);
    this.#service = undefined;
  }

  close(path: string): void {
    this.#documents.delete(path);
    this.#service = undefined;
  }

  documentAt(path: string): TextDocument | undefined {
    return this.#documents.get(path);
  }

  /** An open document keeps the client's spelling of its URI. */
  uriOf(path: string): string {
    return this.#documents.get(path)?.uri ?? pathToFileURL(join(this.folder ?? "", path)).href;
  }

  /** Takes in changes on the disk, and returns whether there were any. */
  refresh({ onlyIfSmall = false } = {}): boolean {
    if (!this.#disk || (onlyIfSmall && !this.#disk.isSmall) || !this.#disk.refresh()) return false;
    this.#service = undefined;
    return true;
  }
}
