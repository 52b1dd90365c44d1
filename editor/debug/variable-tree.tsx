import { ChevronDown, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { VariableNode } from "../worker/debug-messages";

interface NodeProps {
  readonly node: VariableNode;
  /** Changes at each stop. A value that differs from its value at the previous stop is highlighted. */
  readonly stopCount: number | undefined;
  onToggle(node: VariableNode): void;
  /** Controls at the end of the node's own row. */
  readonly children?: ComponentChildren;
}

export function VariableItem({ node, stopCount, onToggle, children }: NodeProps): JSX.Element {
  const { name, value, type, hasMembers, members, isError } = node;
  const seen = useRef({ stopCount, value, hasChanged: false });
  if (seen.current.stopCount !== stopCount || seen.current.value !== value)
    seen.current = { stopCount, value, hasChanged: seen.current.value !== value };
  const Chevron = members ? ChevronDown : ChevronRight;
  return (
    <li>
      <div class="variable">
        {hasMembers ? (
          <button type="button" class="link" aria-expanded={members !== undefined} onClick={() => onToggle(node)}>
            <Chevron size={12} />
            {name}
          </button>
        ) : (
          <span>{name}</span>
        )}
        <code class={isError ? "error" : seen.current.hasChanged ? "changed" : ""} title={type}>
          {value}
        </code>
        {children}
      </div>
      {members && (
        <ul>
          {members.length === 0 && <li class="variable none">none</li>}
          {members.map((member) => (
            <VariableItem key={member.key} node={member} {...{ stopCount, onToggle }} />
          ))}
        </ul>
      )}
    </li>
  );
}
