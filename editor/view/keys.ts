import { keyName } from "../worker/key-name";

/** Reports the keys that are down while `target` has the focus. Losing the focus releases them all. */
export function watchKeys(target: HTMLElement, onChange: (down: string[]) => void): void {
  /** The name of each key that is down, by its code. With Shift, a key may go up as another character. */
  const down = new Map<string, string>();
  const report = (): void => onChange([...new Set(down.values())]);
  target.onkeydown = ({ code, key, repeat, ctrlKey, metaKey, altKey }) => {
    if (repeat || ctrlKey || metaKey || altKey) return;
    down.set(code, keyName(key));
    report();
  };
  target.onkeyup = ({ code }) => {
    if (down.delete(code)) report();
  };
  target.onblur = () => {
    down.clear();
    report();
  };
  target.onpointerdown = () => target.focus();
}
