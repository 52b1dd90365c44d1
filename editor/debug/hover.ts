import { LANGUAGE_IDS } from "../code/models";
import { monaco, pathOf } from "../code/monaco";
import type { Workbench } from "../workbench/workbench";

const MAX_MEMBERS = 12;

/** A name, and the names that are joined to it by dots, up to the end of the text. */
const NAME_CHAIN = /(?<![\w$.])[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)*$/;

/** Shows the value of the name under the pointer, while the debugger is stopped in that file. */
export function registerValueHovers({ debugging, worker }: Workbench): monaco.IDisposable {
  return monaco.languages.registerHoverProvider(Object.values(LANGUAGE_IDS), {
    async provideHover(model, position) {
      const [frame, word] = [debugging.frame.value, model.getWordAtPosition(position)];
      const path = model.uri.scheme === "file" ? pathOf(model.uri) : debugging.runningSource.value?.path;
      if (!frame || !word || debugging.pathOf(frame.file) !== path) return undefined;
      const { lineNumber } = position;
      const [expression] = NAME_CHAIN.exec(model.getLineContent(lineNumber).slice(0, word.endColumn - 1)) ?? [];
      const frameIndex = debugging.frameIndex.value;
      const node = expression && (await worker.call((service) => service.evaluate(expression, frameIndex)));
      if (!node || node.type === "function") return undefined;
      const { members = [] } = node;
      const lines = [
        `${expression} = ${node.value}`,
        ...members.slice(0, MAX_MEMBERS).map(({ name, value }) => `    ${name}: ${value}`),
        ...(members.length > MAX_MEMBERS ? [`    and ${members.length - MAX_MEMBERS} more`] : []),
      ];
      // Markdown ignores a fence that is indented by four spaces, so a member's name cannot close the code block.
      const block = lines.map((line) => line.replace(/[\r\n]/g, " ")).join("\n");
      return {
        range: new monaco.Range(lineNumber, word.endColumn - expression.length, lineNumber, word.endColumn),
        contents: [{ value: `\`\`\`${model.getLanguageId()}\n${block}\n\`\`\`` }],
      };
    },
  });
}
