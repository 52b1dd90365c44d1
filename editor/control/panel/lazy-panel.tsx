import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Empty } from "../../widgets/widgets";

const loaded = signal<{ readonly Panel?: () => JSX.Element; readonly failed?: boolean }>({});

/** Downloads the Control panel's code when the panel is first opened. */
export function LazyControlPanel(): JSX.Element {
  useEffect(() => {
    import("./control-panel").then(
      ({ ControlPanel }) => {
        loaded.value = { Panel: ControlPanel };
      },
      () => {
        loaded.value = { failed: true };
      },
    );
  }, []);
  const { Panel, failed } = loaded.value;
  if (Panel) return <Panel />;
  return (
    <Empty>{failed ? "This panel could not be loaded. Check the server, and reload the page." : "Loading…"}</Empty>
  );
}
