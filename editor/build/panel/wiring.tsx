import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import type { WireTarget } from "../../../runtime/inspect/index";
import { useBuild } from "../context";
import { Menu, type Option } from "./controls";

/** `written` is the wire in the scene's own text. A wire in effect that is not written there comes from a prefab. */
function optionsFor({ sources, likelyCount, source }: WireTarget, written: string | undefined): Option[] {
  const none = source && !written ? `(${source})` : "(no wire)";
  const unlisted = written && !sources.includes(written) ? [written] : [];
  return [
    ["", none],
    ...unlisted.map((each): Option => [each, each]),
    ...sources.map((each, i): Option => [each, each, i < likelyCount ? "Likely sources" : "Other signals"]),
  ];
}

export function Wiring(): JSX.Element | null {
  const { workbench, builder } = useBuild();
  const targets = useSignal<WireTarget[]>([]);
  useSignalEffect(() => {
    void workbench.revision.value;
    const owner = workbench.playback.selected.value ?? "";
    workbench.worker
      .call((service) => service.wireTargets(owner))
      .then((found = []) => {
        targets.value = found;
      });
  });
  const wires = builder.scene.value?.wires ?? {};
  return targets.value.length === 0 || !builder.selection ? null : (
    <section class="card">
      <h3>Wires</h3>
      {targets.value.map((target) => (
        <div class="field" key={target.input} title={`A ${target.type}`}>
          <span>{target.input.split(".")[1]}</span>
          <Menu
            label={`Wire to ${target.input}`}
            value={wires[target.input] ?? ""}
            options={optionsFor(target, wires[target.input])}
            commit={(source) => builder.set(["wires", target.input], source || undefined)}
          />
        </div>
      ))}
    </section>
  );
}
