import { useSignalEffect } from "@preact/signals";
import { Cpu, Magnet, Move, Rotate3d, Waypoints } from "lucide-preact";
import type { JSX } from "preact";
import { type JsonObject, type JsonSchema, type Kind, schemaAt } from "../../../runtime/scene/index";
import { isSceneName } from "../../../runtime/text/index";
import { Button, Empty } from "../../widgets/widgets";
import { useBuild } from "../context";
import { deviceSchemas } from "../schema";
import { BODY_TEMPLATES } from "../templates";
import { Menu, TextBox } from "./controls";
import { Form } from "./form";
import { BuildNotice, BuildQuestion } from "./messages";
import { InstanceContents, Outline } from "./outline";
import { SelectionActions } from "./selection-actions";
import { UndoButtons } from "./undo-buttons";
import { Wiring } from "./wiring";
import "./build.css";

interface AddMenuProps {
  readonly noun: string;
  readonly types: string[];
  readonly add: (type: string) => Promise<unknown>;
}

const AddMenu = ({ noun, types, add }: AddMenuProps): JSX.Element => (
  <Menu
    label={`Add ${noun === "Instance" ? "an" : "a"} ${noun.toLowerCase()}`}
    prompt={`+ ${noun}`}
    value=""
    options={types.map((type) => [type, type])}
    commit={add}
  />
);

function Toolbox({ schema }: { schema: JsonSchema }): JSX.Element {
  const { workbench, builder } = useBuild();
  const { gizmoMode, snapping, withChildren } = builder;
  const { workspace, folder, entry } = workbench;
  const declared = builder.scene.value?.prefabs ?? {};
  const sceneFiles = workspace.paths.value
    .filter((path) => path.startsWith(folder) && path !== entry.value && isSceneName(path))
    .map((path) => path.slice(folder.length));
  const prefabs = [...Object.keys(declared), ...sceneFiles.filter((path) => !Object.values(declared).includes(path))];
  const setGizmoMode = (wanted: typeof gizmoMode.value) => (): void => {
    gizmoMode.value = wanted;
  };
  const toggleProps = (state: typeof snapping): { pressed: boolean; onClick: () => void } => ({
    pressed: state.value,
    onClick: () => {
      state.value = !state.value;
    },
  });
  return (
    <>
      <div class="buttons adders">
        <AddMenu
          noun="Body"
          types={Object.keys(BODY_TEMPLATES)}
          add={(shape) => builder.addBody(shape as keyof typeof BODY_TEMPLATES)}
        />
        <AddMenu noun="Part" types={[...deviceSchemas(schema, "parts").keys()]} add={(type) => builder.addPart(type)} />
        <AddMenu
          noun="Joint"
          types={[...deviceSchemas(schema, "joints").keys()]}
          add={(type) => builder.addJoint(type)}
        />
        <Button icon={Cpu} label="Add a chip" text onClick={() => builder.addChip()} />
        {prefabs.length > 0 && (
          <AddMenu noun="Instance" types={prefabs} add={(prefab) => builder.addInstance(prefab)} />
        )}
      </div>
      <div class="buttons">
        <Button
          icon={Move}
          label="Move"
          pressed={gizmoMode.value === "translate"}
          onClick={setGizmoMode("translate")}
        />
        <Button
          icon={Rotate3d}
          label="Rotate"
          pressed={gizmoMode.value === "rotate"}
          onClick={setGizmoMode("rotate")}
        />
        <Button icon={Magnet} label="Snap" hint="to 4 units and 15°" {...toggleProps(snapping)} />
        <Button
          icon={Waypoints}
          label="Include attached bodies"
          hint="moving or copying a body takes along the bodies that hang on it"
          {...toggleProps(withChildren)}
        />
        <span class="grow" />
        <UndoButtons />
      </div>
    </>
  );
}

/** A joint's form omits the anchors that its frames replace, and the frames' angles if the joint ignores them. */
function formSchemaOf(kind: Kind, schema: JsonSchema, entry: JsonObject): JsonSchema {
  const { at, to, axis, frameA, frameB } = schema.properties ?? {};
  if (kind !== "joints" || !frameA) return schema;
  const withoutAngles = (frame: JsonSchema): JsonSchema => ({
    ...frame,
    properties: { at: frame.properties?.at ?? {} },
  });
  const hasFrame = "frameA" in entry || (!to && "frameB" in entry);
  const changed = {
    ...(to && { frameA: withoutAngles(frameA), frameB: withoutAngles(frameB), to: !("frameB" in entry) && to }),
    at: !hasFrame && at,
    axis: !hasFrame && axis,
  };
  const shown = Object.entries({ ...schema.properties, ...changed }).filter(([, each]) => each);
  return { ...schema, properties: Object.fromEntries(shown) as JsonSchema["properties"] };
}

function Settings({ schema }: { schema: JsonSchema }): JSX.Element {
  const { workbench, builder } = useBuild();
  const settings = builder.transactions.loaded?.settings;
  const names = builder.selected.names.value;
  if (names.length > 1) {
    return (
      <section class="card">
        <SelectionActions>
          <h3 class="grow">{names.length} selected</h3>
        </SelectionActions>
        <p>A new joint joins the first two bodies that you selected, and a new gear the first two joints.</p>
      </section>
    );
  }
  if (!builder.selection) {
    return (
      <section class="card" key={workbench.entry.value}>
        <h3>World</h3>
        <Form
          schema={schema.properties?.world ?? {}}
          entry={builder.scene.value?.world ?? {}}
          path={["world"]}
          inEffect={settings?.world}
          brief
        />
      </section>
    );
  }
  const { kind, name, entry } = builder.selection;
  const entitySchema = schemaAt(schema, builder.scene.value, [kind, name]) ?? {};
  return (
    <section class="card" key={[workbench.entry.value, kind, name, entry.type].join("/")}>
      <SelectionActions>
        <TextBox label="Name" value={name} commit={(to) => builder.rename(to)} />
      </SelectionActions>
      {"type" in entry && <p>{entitySchema.description?.replaceAll("`", "")}</p>}
      <Form
        schema={formSchemaOf(kind, entitySchema, entry)}
        entry={entry}
        brief={!("type" in entry)}
        path={[kind, name]}
        inEffect={settings?.[name]}
      />
      {kind === "instances" && <InstanceContents instance={name} />}
    </section>
  );
}

function Contents(): JSX.Element {
  const { workbench, builder } = useBuild();
  const schema = workbench.sceneSchema.value;
  if (!isSceneName(workbench.entry.value))
    return <Empty>Build works on a scene. Choose one at the top, or make one with New.</Empty>;
  if (!builder.scene.value) return <Empty>The scene's text has an error. Fix it to bring the forms back.</Empty>;
  if (!schema) return <Empty>Loading…</Empty>;
  return (
    <>
      <Toolbox schema={schema} />
      <Outline />
      <Settings schema={schema} />
      <Wiring />
      <BuildNotice />
    </>
  );
}

export function BuildPanel(): JSX.Element {
  const { workbench, builder } = useBuild();
  useSignalEffect(() => {
    void [workbench.revision.value, workbench.entry.value];
    builder.transactions.refresh();
  });
  // While the simulation plays, key presses go to the view and not to a field.
  useSignalEffect(() => {
    if (!workbench.playback.paused.value && document.activeElement?.closest("#side [role=tabpanel]"))
      document.getElementById("view")?.focus();
  });
  useSignalEffect(() => {
    void workbench.entry.value;
    return () => {
      builder.transactions.notice.value = undefined;
    };
  });
  // A rejection concerns a field of the selected entity, so a new selection clears it.
  useSignalEffect(() => {
    void workbench.playback.selected.value;
    const { notice } = builder.transactions;
    if (notice.peek()?.ok === false) notice.value = undefined;
  });
  return (
    <>
      <Contents />
      <BuildQuestion />
    </>
  );
}
