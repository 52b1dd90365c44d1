import type { JSX } from "preact";
import { KINDS } from "../../../runtime/scene/index";
import { useBuild } from "../context";

const MAX_LISTED = 300;

/** The scene's entities. Ctrl adds one to the selection or removes it, and Shift adds a range. */
export function Outline(): JSX.Element {
  const { selected, scene } = useBuild().builder;
  const entities = KINDS.flatMap((kind) => Object.keys(scene.value?.[kind] ?? {}).map((name) => [kind, name]));
  const names = selected.names.value;
  const select = (index: number, { ctrlKey, metaKey, shiftKey }: MouseEvent): void => {
    const all = entities.map(([, name]) => name);
    const anchor = all.indexOf(names.at(-1) as string);
    if (shiftKey && anchor >= 0) {
      const range = anchor < index ? all.slice(anchor, index + 1) : all.slice(index, anchor + 1).toReversed();
      selected.set([...names.filter((name) => !range.includes(name)), ...range]);
    } else if (ctrlKey || metaKey) selected.toggle(all[index]);
    else selected.set([all[index]]);
  };
  return (
    <nav
      id="outline"
      class="outline"
      aria-label="Entities in the scene"
      title="Ctrl+click selects several, and Shift+click a range"
    >
      <button type="button" aria-pressed={names.length === 0} onClick={() => selected.set([])}>
        world
      </button>
      {entities.slice(0, MAX_LISTED).map(([kind, name], i) => (
        <button
          type="button"
          key={name}
          class={kind}
          aria-pressed={names.includes(name)}
          onClick={(event) => select(i, event)}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}

/** The entities in an instance. Picking one shows its wires. */
export function InstanceContents({ instance }: { instance: string }): JSX.Element {
  const { selected, transactions } = useBuild().builder;
  const { layout, scripts = [] } = transactions.loaded ?? {};
  const kinds = new Map([
    ...Array.from(layout?.bodies.keys() ?? [], (name) => [name, "bodies"] as const),
    ...Array.from(layout?.devices ?? [], ([name, { kind }]) => [name, `${kind}s`] as const),
    ...scripts.map(({ chip }) => [chip, "chips"] as const),
  ]);
  const contents = [...kinds].filter(([name]) => name.startsWith(`${instance}/`));
  return (
    <nav class="outline" aria-label={`Entities in ${instance}`}>
      {contents.slice(0, MAX_LISTED).map(([name, kind]) => (
        <button
          type="button"
          key={name}
          class={kind}
          aria-pressed={selected.picked.value.includes(name)}
          onClick={() => selected.set([name])}
        >
          {name.slice(instance.length + 1)}
        </button>
      ))}
    </nav>
  );
}
