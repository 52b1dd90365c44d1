/** The current line and the profile's heat map. */
import { effect, signal } from "@preact/signals";
import { monaco } from "../code/monaco";
import { type LineMap, lineMap } from "../project/line-map";
import type { Debugging } from "../workbench/debugging";
import { formatFuel, ticksOf } from "./fuel-text";

type Decoration = monaco.editor.IModelDeltaDecoration;

/** The number of colours in the heat map. debug.css has a class for each. */
const HEAT_LEVELS = 5;

function currentLine(debugging: Debugging, path: string, mapFrom: (text: string) => LineMap): Decoration[] {
  const [stop, frame] = [debugging.stop.value, debugging.frame.value];
  if (!stop || !frame || debugging.pathOf(frame.file) !== path) return [];
  const { line, fate } = mapFrom(stop.sources[frame.file])(frame.line);
  if (fate === "removed") return [];
  const kind = debugging.frameIndex.value > 0 ? "caller" : stop.fault ? "faulted" : "innermost";
  const options = { isWholeLine: true, className: `stop-line ${kind}`, marginClassName: `stop-margin ${kind}` };
  return [{ range: new monaco.Range(line, 1, line, 1), options }];
}

/** A line's fuel is the sum over the chips that run it. Its colour is relative to the profile's hottest line. */
function heatMap(debugging: Debugging, path: string, mapFrom: (text: string) => LineMap): Decoration[] {
  const profile = debugging.profile.value;
  const file = profile && path.startsWith(profile.folder) ? path.slice(profile.folder.length) : "";
  if (!profile || !Object.hasOwn(profile.sources, file)) return [];
  const sums = new Map<string, { file: string; line: number; fuel: number }>();
  for (const each of profile.chips.flatMap(({ lines }) => lines)) {
    const key = `${each.line} ${each.file}`;
    sums.set(key, { ...each, fuel: each.fuel + (sums.get(key)?.fuel ?? 0) });
  }
  const hottest = [...sums.values()].reduce((most, { fuel }) => Math.max(most, fuel), 1);
  const total = profile.chips.reduce((sum, { fuel }) => sum + fuel, 0);
  const toShown = mapFrom(profile.sources[file]);
  return [...sums.values()].flatMap((each) => {
    const { line, fate } = toShown(each.line);
    if (each.file !== file || fate !== "same" || each.fuel === 0) return [];
    const percent = (100 * each.fuel) / total;
    const options: monaco.editor.IModelDecorationOptions = {
      linesDecorationsClassName: `heat heat-${Math.ceil((HEAT_LEVELS * each.fuel) / hottest)}`,
      linesDecorationsTooltip: `${formatFuel(each.fuel / ticksOf(profile))} fuel per tick, ${percent.toFixed(1)}%`,
      after:
        percent < 1
          ? undefined
          : {
              content: `  ${Math.round(percent)}%`,
              inlineClassName: "heat-share",
              cursorStops: monaco.editor.InjectedTextCursorStops.None,
            },
    };
    return { range: new monaco.Range(line, 1, line, Number.MAX_SAFE_INTEGER), options };
  });
}

/** `shownPath` reads the path of the editor's file from a signal. Returns the function that removes the decorations. */
export function decorate(
  editor: monaco.editor.IStandaloneCodeEditor,
  debugging: Debugging,
  shownPath: () => string | undefined,
): () => void {
  const decorations = editor.createDecorationsCollection();
  const changes = signal(0);
  const listeners = [editor.onDidChangeModel, editor.onDidChangeModelContent].map((on) => on(() => changes.value++));
  const stopEffect = effect(() => {
    void changes.value;
    const path = shownPath();
    const mapFrom = (text: string): LineMap => lineMap(text, editor.getValue());
    decorations.set(path === undefined ? [] : [currentLine, heatMap].flatMap((find) => find(debugging, path, mapFrom)));
  });
  return () => {
    stopEffect();
    for (const listener of listeners) listener.dispose();
    decorations.clear();
  };
}
