import { keyName } from "../worker/key-name";

/** Tells which keys are down while `target` has the focus. Losing the focus lets go of them all. */
export function watchKeys(target: HTMLElement, tell: (down: string[]) => void): void {
  const down = new Set<string>();
  target.onkeydown = ({ key, repeat, ctrlKey, metaKey, altKey }) => {
    if (!repeat && !ctrlKey && !metaKey && !altKey) tell([...down.add(keyName(key))]);
  };
  target.onkeyup = ({ key }) => down.delete(keyName(key)) && tell([...down]);
  target.onblur = () => {
    down.clear();
    tell([]);
  };
  target.onpointerdown = () => target.focus();
}
