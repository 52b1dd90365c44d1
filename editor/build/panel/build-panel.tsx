import { useSignal, useSignalEffect } from "@preact/signals";
import { Copy, Cpu, Magnet, Move, Redo2, Rotate3d, Trash2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import type { WireTarget } from "../../../runtime/inspect/index";
import { isSceneName } from "../../../runtime/text/index";
import { useTools } from "../../app/tools";
import { Button, Empty } from "../../widgets/widgets";
import { KINDS } from "../refactor/scene-references";
import { deviceSchemas, type JsonSchema, schemaFor } from "../schema";
import { SHAPES } from "../templates";
import type { Direction } from "../undo";
import { Menu, TextBox } from "./controls";
import { Form } from "./form";
import { BuildNotice, BuildQuestion } from "./messages";
import "./build.css";

interface AdderProps {
  readonly what: string;
  readonly types: string[];
  readonly add: (type: string) => Promise<unknown>;
}

const Adder = ({ what, types, add }: AdderProps): JSX.Element => (
  <Menu
    label={`Add a ${what.toLowerCase()}`}
    prompt={`+ ${what}`}
    value=""
    options={types.map((type) => [type, type])}
    commit={add}
  />
);

function Toolbox({ schema }: { schema: JsonSchema }): JSX.Element {
  const { builder } = useTools();
  const { gizmoMode: tool, snapping, transactions } = builder;
  const replays = (direction: Direction): { disabled: boolean; onClick: () => void } => ({
    disabled: !transactions.history.next(direction),
    onClick: () => transactions.undoOrRedo(direction),
  });
  const uses = (wanted: typeof tool.value) => (): void => {
    tool.value = wanted;
  };
  const snap = (): void => {
    snapping.value = !snapping.value;
  };
  return (
    <>
      <div class="buttons adders">
        <Adder what="Body" types={Object.keys(SHAPES)} add={(shape) => builder.addBody(shape as keyof typeof SHAPES)} />
        <Adder what="Part" types={[...deviceSchemas(schema, "parts").keys()]} add={(type) => builder.addPart(type)} />
        <Adder
          what="Joint"
          types={[...deviceSchemas(schema, "joints").keys()]}
          add={(type) => builder.addJoint(type)}
        />
        <Button icon={Cpu} label="Add a chip" text onClick={() => builder.addChip()} />
      </div>
      <div class="buttons">
        <Button icon={Move} label="Move" pressed={tool.value === "translate"} onClick={uses("translate")} />
        <Button icon={Rotate3d} label="Rotate" pressed={tool.value === "rotate"} onClick={uses("rotate")} />
        <Button icon={Magnet} label="Snap" hint="to 4 units and 15°" pressed={snapping.value} onClick={snap} />
        <span class="grow" />
        <Button icon={Undo2} label="Undo" hint="Ctrl+Z" {...replays("undo")} />
        <Button icon={Redo2} label="Redo" hint="Ctrl+Y" {...replays("redo")} />
      </div>
    </>
  );
}

const MAX_LISTED = 300;

function Outline(): JSX.Element {
  const { bench, builder } = useTools();
  const { selected } = bench.playback;
  const things = KINDS.flatMap((kind) => Object.keys(builder.scene.value?.[kind] ?? {}).map((name) => [kind, name]));
  const picks = (name: string | undefined) => (): void => {
    selected.value = name;
  };
  return (
    <nav id="outline" aria-label="Things in the scene">
      <button type="button" aria-pressed={!builder.selection} onClick={picks(undefined)}>
        world
      </button>
      {things.slice(0, MAX_LISTED).map(([kind, name]) => (
        <button type="button" key={name} class={kind} aria-pressed={name === selected.value} onClick={picks(name)}>
          {name}
        </button>
      ))}
    </nav>
  );
}

function Wiring(): JSX.Element | null {
  const { bench, builder } = useTools();
  const sockets = useSignal<WireTarget[]>([]);
  useSignalEffect(() => {
    const [owner] = [bench.playback.selected.value ?? "", bench.revision.value];
    bench.worker
      .call((service) => service.wireTargets(owner))
      .then((found = []) => {
        sockets.value = found;
      });
  });
  const wires = builder.scene.value?.wires ?? {};
  return sockets.value.length === 0 ? null : (
    <section class="card">
      <h3>Wires</h3>
      {sockets.value.map(({ input, type, sources }) => (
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
  const { bench, builder } = useTools();
  const settings = builder.transactions.loaded?.settings;
  if (!builder.selection) {
    return (
      <section class="card" key={bench.entry.value}>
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
  const own = schemaFor(schema, kind, entry) ?? {};
  return (
    <section class="card" key={[bench.entry.value, kind, name, entry.type].join("/")}>
      <div class="buttons">
        <TextBox label="Name" value={name} commit={(to) => builder.rename(to)} />
        <Button icon={Copy} label="Duplicate" hint="Ctrl+D" onClick={() => builder.duplicate()} />
        <Button icon={Trash2} label="Remove" hint="with all that is on it" onClick={() => builder.remove()} />
      </div>
      {"type" in entry && <p>{own.description?.replaceAll("`", "")}</p>}
      <Form
        schema={own}
        entry={entry}
        brief={kind !== "joints" && kind !== "parts"}
        path={[kind, name]}
        inEffect={settings?.[name]}
      />
    </section>
  );
}

function Contents(): JSX.Element {
  const { bench, builder, schema } = useTools();
  if (!isSceneName(bench.entry.value))
    return <Empty>Build works on a scene. Choose one at the top, or make one with New.</Empty>;
  if (!builder.scene.value) return <Empty>The scene's text has a mistake. Mend it, and the forms come back.</Empty>;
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
  const { bench, builder } = useTools();
  useSignalEffect(() => {
    void [bench.revision.value, bench.entry.value];
    builder.transactions.refresh();
  });
  // Keys that are meant for the run must not land in a field.
  useSignalEffect(() => {
    if (!bench.playback.paused.value && document.activeElement?.closest("#side [role=tabpanel]"))
      document.getElementById("view")?.focus();
  });
  useSignalEffect(() => {
    void bench.entry.value;
    return () => {
      builder.transactions.notice.value = undefined;
    };
  });
  // A refusal is about a field of the thing that was selected.
  useSignalEffect(() => {
    const [{ notice }] = [builder.transactions, bench.playback.selected.value];
    if (notice.peek()?.ok === false) notice.value = undefined;
  });
  return (
    <>
      <Contents />
      <BuildQuestion />
    </>
  );
}
