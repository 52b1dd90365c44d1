import type { JSX } from "preact";
import { SHORTCUTS } from "./shortcuts";

const SIGNS: Readonly<Record<string, string>> = { Comma: ",", Period: ".", Minus: "−", Equal: "=" };

export function Keys(): JSX.Element {
  const rows = [
    ...SHORTCUTS.map(({ keys, does }) => [
      keys.join(" or ").replace(/Comma|Period|Minus|Equal/, (word) => SIGNS[word]),
      does,
    ]),
    ["Drag, scroll, right-drag", "Orbit, zoom and pan the view"],
    ["W A S D, Space, Shift, C", "A player walks, jumps, runs and ducks, facing as the camera does"],
    ["E, F, G, R", "A player's Use, Attack, Attack2 and Reload"],
  ];
  return (
    <table>
      <tbody>
        {rows.map(([keys, does]) => (
          <tr key={keys}>
            <td>
              <kbd>{keys}</kbd>
            </td>
            <td>{does}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
