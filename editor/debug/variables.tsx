import { signal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import type { VariableNode, VariablesQuery, VariableTrees } from "../worker/debug-messages";
import { AddBox } from "./add-box";
import { VariableItem } from "./variable-tree";

/** Kept while another panel is open. */
const expanded = signal<VariablesQuery["expanded"]>({});

function onToggle({ key, members }: VariableNode): void {
  expanded.value = { ...expanded.value, [key]: !members };
}

/** The selected frame's scopes, and the watches. */
export function Variables(): JSX.Element {
  const { debugging, playback, worker, revision } = useWorkbench();
  const trees = useSignal<(VariableTrees & { stopCount?: number }) | undefined>(undefined);
  const pausedAt = useComputed(() =>
    playback.paused.value && debugging.state.value?.isSearching === false ? playback.clock.value.tick : undefined,
  );
  useSignalEffect(() => {
    const query = { frame: debugging.frameIndex.value, watches: debugging.list("watches"), expanded: expanded.value };
    void revision.value;
    const stop = debugging.stop.value;
    if (pausedAt.value === undefined) return;
    let isStale = false;
    worker
      .call((service) => service.variables(query))
      .then((answer) => {
        if (!isStale) trees.value = answer && { ...answer, stopCount: stop?.count };
      });
    return () => {
      isStale = true;
    };
  });
  const { scopes = [], watches: values = [], stopCount } = trees.value ?? {};
  const watches = debugging.list("watches");
  // The last values stay in place while the simulation runs, so that the panel does not jump between two stops.
  const outdated = pausedAt.value === undefined ? "outdated" : "";
  return (
    <>
      <section class="card" aria-label="Watches">
        <h3>Watches</h3>
        <ul class={outdated}>
          {watches.map((name) => {
            const node = values.find((each) => each.name === name) ?? {
              key: name,
              name,
              value: "",
              type: "",
              hasMembers: false,
            };
            const remove = (): void =>
              debugging.setList(
                "watches",
                watches.filter((each) => each !== name),
              );
            return (
              <VariableItem key={name} {...{ node, stopCount, onToggle }}>
                <Button icon={X} label={`Stop watching ${name}`} onClick={remove} />
              </VariableItem>
            );
          })}
        </ul>
        <AddBox
          label="Add a watch"
          placeholder="An expression or a signal"
          onAdd={(text) => debugging.setList("watches", [...watches, text])}
        />
      </section>
      {scopes.length > 0 && (
        <section class="card" aria-label="Variables">
          <ul class={`scopes ${outdated}`}>
            {scopes.map((node) => (
              <VariableItem key={node.key} {...{ node, stopCount, onToggle }} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
