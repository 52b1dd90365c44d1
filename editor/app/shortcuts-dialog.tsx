import type { JSX } from "preact";
import { SHORTCUTS } from "./shortcuts";

const KEY_SYMBOLS: Readonly<Record<string, string>> = { Comma: ",", Period: ".", Minus: "−", Equal: "=" };

export function ShortcutsDialog(): JSX.Element {
  const rows = [
    ...SHORTCUTS.map(({ keys, description }) => [
      keys.join(" or ").replace(/Comma|Period|Minus|Equal/, (word) => KEY_SYMBOLS[word]),
      description,
    ]),
    ["Drag, scroll, right-drag", "Orbit, zoom and pan the view"],
    ["W A S D, Space, Shift, C", "A player walks, jumps, sprints and ducks, facing the camera's direction"],
    ["E, F, G, R", "A player's Use, Attack, Attack2 and Reload"],
    ["Escape", "Stop driving. Until then, every other key goes to the seat's driver"],
  ];
  return (
    <table>
      <tbody>
        {rows.map(([keys, description]) => (
          <tr key={keys}>
            <td>
              <kbd>{keys}</kbd>
            </td>
            <td>{description}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
