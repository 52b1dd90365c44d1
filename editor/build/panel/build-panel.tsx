import { useSignal, useSignalEffect } from "@preact/signals";
import { Copy, Cpu, Magnet, Move, Redo2, Rotate3d, Trash2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import type { WireTarget } from "../../../runtime/inspect/index";
import { type JsonSchema, KINDS, schemaAt } from "../../../runtime/scene/index";
import { isSceneName } from "../../../runtime/text/index";
import { Button, Empty } from "../../widgets/widgets";
import { useBuild } from "../context";
import { deviceSchemas } from "../schema";
import { BODY_TEMPLATES } from "../templates";
import type { Direction } from "../undo";
import { Menu, TextBox } from "./controls";
import { Form } from "./form";
import { BuildNotice, BuildQuestion } from "./messages";
import "./build.css";

interface AddMenuProps {
  readonly noun: string;
  readonly types: string[];
  readonly add: (type: string) => Promise<unknown>;
}

const AddMenu = ({ noun, types, add }: AddMenuProps): JSX.Element => (
  <Menu
    label={`Add a ${noun.toLowerCase()}`}
    prompt={`+ ${noun}`}
    value=""
    options={types.map((type) => [type, type])}
    commit={add}
  />
);

function Toolbox({ schema }: { schema: JsonSchema }): JSX.Element {
  const { builder } = useBuild();
  const { gizmoMode, snapping, transactions } = builder;
  const undoButtonProps = (direction: Direction): { disabled: boolean; onClick: () => void } => ({
    disabled: !transactions.undoStack.next(direction),
    onClick: () => transactions.undoOrRedo(direction),
  });
  const setGizmoMode = (wanted: typeof gizmoMode.value) => (): void => {
    gizmoMode.value = wanted;
  };
  const toggleSnapping = (): void => {
    snapping.value = !snapping.value;
  };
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
        <Button
          icon={Magnet}
          label="Snap"
          hint="to 4 units and 15°"
          pressed={snapping.value}
          onClick={toggleSnapping}
        />
        <span class="grow" />
        <Button icon={Undo2} label="Undo" hint="Ctrl+Z" {...undoButtonProps("undo")} />
        <Button icon={Redo2} label="Redo" hint="Ctrl+Y" {...undoButtonProps("redo")} />
      </div>
    </>
  );
}

const MAX_LISTED = 300;

function Outline(): JSX.Element {
  const { workbench, builder } = useBuild();
  const { selected } = workbench.playback;
  const entities = KINDS.flatMap((kind) => Object.keys(builder.scene.value?.[kind] ?? {}).map((name) => [kind, name]));
  const select = (name: string | undefined) => (): void => {
    selected.value = name;
  };
  return (
    <nav id="outline" aria-label="Entities in the scene">
      <button type="button" aria-pressed={!builder.selection} onClick={select(undefined)}>
        world
      </button>
      {entities.slice(0, MAX_LISTED).map(([kind, name]) => (
        <button type="button" key={name} class={kind} aria-pressed={name === selected.value} onClick={select(name)}>
          {name}
        </button>
      ))}
    </nav>
  );
}

function Wiring(): JSX.Element | null {
  const { workbench, builder } = useBuild();
  const targets = useSignal<WireTarget[]>([]);
  useSignalEffect(() => {
    const [owner] = [workbench.playback.selected.value ?? "", workbench.revision.value];
    workbench.worker
      .call((service) => service.wireTargets(owner))
      .then((found = []) => {
        targets.value = found;
      });
  });
  const wires = builder.scene.value?.wires ?? {};
  return targets.value.length === 0 ? null : (
    <section class="card">
      <h3>Wires</h3>
      {targets.value.map(({ input, type, sources }) => (
        <div class="field" key={input} title={`A ${type}`}>
          <span>{input.split(".")[1]}</span>
          <Menu
            label={`Wire to ${input}`}
            value={wires[input] ?? ""}
            options={[...new Set(["", ...sources, wires[input] ?? ""])].map((source) => [
              source,
              source || "(no wire)",
            ])}
            commit={(source) => builder.set(["wires", input], source || undefined)}
          />
        </div>
      ))}
    </section>
  );
}

function Settings({ schema }: { schema: JsonSchema }): JSX.Element {
  const { workbench, builder } = useBuild();
  const settings = builder.transactions.loaded?.settings;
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
      <div class="buttons">
        <TextBox label="Name" value={name} commit={(to) => builder.rename(to)} />
        <Button icon={Copy} label="Duplicate" hint="Ctrl+D" onClick={() => builder.duplicate()} />
        <Button icon={Trash2} label="Remove" hint="with everything attached to it" onClick={() => builder.remove()} />
      </div>
      {"type" in entry && <p>{entitySchema.description?.replaceAll("`", "")}</p>}
      <Form
        schema={entitySchema}
        entry={entry}
        brief={!("type" in entry)}
        path={[kind, name]}
        inEffect={settings?.[name]}
      />
    </section>
  );
}

function Contents(): JSX.Element {
  const { workbench, builder, schema } = useBuild();
  if (!isSceneName(workbench.entry.value))
    return <Empty>Build works on a scene. Choose one at the top, or make one with New.</Empty>;
  if (!builder.scene.value) return <Empty>The scene's text has an error. Fix it to bring the forms back.</Empty>;
  if (!schema.value) return <Empty>Loading…</Empty>;
  return (
    <>
      <Toolbox schema={schema.value} />
      <Outline />
      <Settings schema={schema.value} />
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
    const [{ notice }] = [builder.transactions, workbench.playback.selected.value];
    if (notice.peek()?.ok === false) notice.value = undefined;
  });
  return (
    <>
      <Contents />
      <BuildQuestion />
    </>
  );
}
