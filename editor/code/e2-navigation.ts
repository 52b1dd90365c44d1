/** Registers E2's definitions, references, renaming and outline with Monaco. */
import type { E2 } from "../../runtime/languages/e2/index";
import type { E2Assistant } from "../e2-assist/assistant";
import { positionOf, rangeOf } from "./e2-positions";
import { monaco, pathOf, uriOf } from "./monaco";

/** The files of the project, as the editor that hosts the providers has them. */
export interface E2Files {
  /** Makes sure that a file has a model, since Monaco can show and edit only those that do. */
  load(path: string): void;
  isEditable(path: string): boolean;
}

const { SymbolKind, DocumentHighlightKind } = monaco.languages;

const SYMBOL_KINDS: Record<E2.DocumentSymbol["kind"], monaco.languages.SymbolKind> = {
  input: SymbolKind.Property,
  output: SymbolKind.Property,
  variable: SymbolKind.Variable,
  constant: SymbolKind.Constant,
  function: SymbolKind.Function,
  method: SymbolKind.Method,
  event: SymbolKind.Event,
};

const symbolFor = ({
  name,
  kind,
  detail,
  range,
  nameRange,
  children,
}: E2.DocumentSymbol): monaco.languages.DocumentSymbol => ({
  name,
  detail,
  kind: SYMBOL_KINDS[kind],
  tags: [],
  range: rangeOf(range),
  selectionRange: rangeOf(nameRange),
  children: children.map(symbolFor),
});

const STOPPED: E2.Refusal = { refusal: "E2's language service has stopped. Try again" };

interface MessageController extends monaco.editor.IEditorContribution {
  showMessage(message: string, position: monaco.Position): void;
}

/** Outside VS Code, Monaco only logs the reason for a refused rename, so the reason is shown at the name instead. */
function refuseRename(
  uri: monaco.Uri,
  position: monaco.Position,
  reason: string,
): monaco.languages.WorkspaceEdit & monaco.languages.Rejection {
  const editor = monaco.editor.getEditors().find((each) => each.getModel()?.uri === uri);
  editor?.getContribution<MessageController>("editor.contrib.messageController")?.showMessage(reason, position);
  return { edits: [], rejectReason: reason };
}

export function registerE2Navigation(e2: E2Assistant, files: E2Files): void {
  function locationsOf(ranges: readonly E2.FileRange[] = []): monaco.languages.Location[] {
    for (const file of new Set(ranges.map(({ file }) => file))) files.load(file);
    return ranges.map((each) => ({ uri: uriOf(each.file), range: rangeOf(each) }));
  }

  const references = async (uri: monaco.Uri, position: monaco.Position): Promise<E2.Reference[]> =>
    (await e2.call((service) => service.references(pathOf(uri), positionOf(position)))) ?? [];

  monaco.languages.registerDefinitionProvider("e2", {
    provideDefinition: async ({ uri }, position) =>
      locationsOf(await e2.call((service) => service.definition(pathOf(uri), positionOf(position)))),
  });

  monaco.languages.registerReferenceProvider("e2", {
    provideReferences: async ({ uri }, position, { includeDeclaration }) =>
      locationsOf(
        (await references(uri, position)).filter(({ isDeclaration }) => includeDeclaration || !isDeclaration),
      ),
  });

  monaco.languages.registerDocumentHighlightProvider("e2", {
    provideDocumentHighlights: async ({ uri }, position) =>
      (await references(uri, position))
        .filter(({ file }) => file === pathOf(uri))
        .map((each) => ({ range: rangeOf(each), kind: DocumentHighlightKind.Text })),
  });

  monaco.languages.registerRenameProvider("e2", {
    async resolveRenameLocation({ uri }, position) {
      const found =
        (await e2.call<(E2.Range & { name: string }) | E2.Refusal>((service) =>
          service.prepareRename(pathOf(uri), positionOf(position)),
        )) ?? STOPPED;
      return "refusal" in found
        ? { range: monaco.Range.fromPositions(position), text: "", rejectReason: found.refusal }
        : { range: rangeOf(found), text: found.name };
    },
    async provideRenameEdits({ uri }, position, name) {
      const found =
        (await e2.call<{ edits: E2.TextEdit[] } | E2.Refusal>((service) =>
          service.rename(pathOf(uri), positionOf(position), name),
        )) ?? STOPPED;
      if ("refusal" in found) return refuseRename(uri, position, found.refusal);
      const locked = found.edits.find(({ file }) => !files.isEditable(file));
      if (locked)
        return refuseRename(uri, position, "The name is also used in an included file, which cannot be edited here");
      return {
        edits: locationsOf(found.edits).map(({ uri: resource, range }) => ({
          resource,
          textEdit: { range, text: name },
          versionId: undefined,
        })),
      };
    },
  });

  monaco.languages.registerDocumentSymbolProvider("e2", {
    provideDocumentSymbols: async ({ uri }) =>
      (await e2.call((service) => service.symbols(pathOf(uri))))?.map(symbolFor),
  });
}
