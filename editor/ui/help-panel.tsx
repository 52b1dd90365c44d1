import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { API_HELP } from "../../runtime/tooling";
import { typesOf } from "../build/schema";
import { useTools } from "./tools";
import { Empty } from "./widgets";

type Topic = [heading: string, declaration: string, help: string];

const API: Topic[] = JSON.parse(API_HELP);

const MAX_SHOWN = 80;

/** The help's `code` and **stress** as elements. */
const styled = (text: string): (JSX.Element | string)[] =>
  text
    .split(/(`[^`]+`|\*\*[^*]+\*\*)/)
    .map((part, i) =>
      i % 2 === 0 ? (
        part
      ) : part[0] === "`" ? (
        <code key={i}>{part.slice(1, -1)}</code>
      ) : (
        <b key={i}>{part.slice(2, -2)}</b>
      ),
    );

/** Those that have every word; first those that have them in their name. */
function search(topics: Topic[], query: string): Topic[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const inName = ([, declaration]: Topic): number => Number(has(declaration.split(/[(:<]/)[0]));
  return topics.filter((topic) => has(topic.join(" "))).sort((p, q) => inName(q) - inName(p));
}

export function HelpPanel(): JSX.Element {
  const schema = useTools().schema.value ?? {};
  const [query, setQuery] = useState("");
  const devices = (["parts", "joints"] as const).flatMap((kind) =>
    Array.from(
      typesOf(schema, kind),
      ([type, { description = "" }]): Topic => [`Scene: ${kind}`, `\`${type}\``, description],
    ),
  );
  const found = search([...API, ...devices], query);
  return (
    <>
      <input
        class="fill"
        type="search"
        aria-label="Search the API"
        placeholder="Search the API"
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      {found.length === 0 && <Empty>Nothing in the API matches that.</Empty>}
      {found.slice(0, MAX_SHOWN).map(([heading, declaration, help]) => (
        <article key={heading + declaration}>
          <small>{heading}</small>
          <h3>{styled(declaration)}</h3>
          <p>{styled(help)}</p>
        </article>
      ))}
      {found.length > MAX_SHOWN && <Empty>Search to find the other {found.length - MAX_SHOWN}.</Empty>}
    </>
  );
}
