import { effect, signal } from "@preact/signals";
import { parse } from "jsonc-parser";
import { Builder } from "../../editor/build/builder";
import { layouts, trialLoad } from "../../editor/worker/trial-load";
import { annotatedSceneJsonSchema } from "../../runtime/scene/index";

export const SCENE = "a.scene.json";

/** A builder over files in memory. `scene` is an object or a text. `answer` is the user's reply to every question. */
export function build(scene, scripts = {}, answer = false) {
  const text = typeof scene === "string" ? scene : JSON.stringify({ version: 1, ...scene }, null, 1);
  const files = signal({ [SCENE]: text, ...scripts });
  const type = (path, text) => {
    files.value = Object.fromEntries(Object.entries({ ...files.value, [path]: text }).filter(([, each]) => each));
  };
  const [reports, warnings] = [[], []];
  const workbench = {
    entry: signal(SCENE),
    folder: "",
    get source() {
      return { entry: SCENE, files: files.value };
    },
    workspace: {
      paths: signal(Object.keys(files.value)),
      text: (path) => files.value[path],
      filesIn: () => files.value,
      isTaken: (path) => path in files.value,
      edit: type,
      remove: async (path) => type(path),
    },
    documents: { tabs: signal(Object.keys(scripts)), show() {}, close() {} },
    playback: { selected: signal() },
    worker: { call: (request) => request({ trialLoad, layouts, sceneSchema: annotatedSceneJsonSchema }) },
    sceneSchema: signal(),
    report: (text) => reports.push(text),
    rebuild: async (text) => reports.push(text),
  };
  const builder = new Builder(workbench);
  effect(() => {
    const question = builder.transactions.question.value;
    if (!question) return;
    warnings.push(...question.warnings);
    question.answer(answer);
  });
  return {
    ...{ builder, files, type, reports, warnings },
    scene: () => parse(files.value[SCENE]),
    undoOrRedo: (direction) => builder.transactions.undoOrRedo(direction),
    select(...names) {
      builder.selected.set(names);
      return builder;
    },
  };
}
