import { keyName } from "../worker/key-name";

/** Reports the keys that are down while `target` has the focus. Losing the focus releases them all. */
export function watchKeys(target: HTMLElement, onChange: (down: string[]) => void): void {
  const down = new Set<string>();
  target.onkeydown = ({ key, repeat, ctrlKey, metaKey, altKey }) => {
    if (!repeat && !ctrlKey && !metaKey && !altKey) onChange([...down.add(keyName(key))]);
  };
  target.onkeyup = ({ key }) => down.delete(keyName(key)) && onChange([...down]);
  target.onblur = () => {
    down.clear();
    onChange([]);
  };
  target.onpointerdown = () => target.focus();
}
