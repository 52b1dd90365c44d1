import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { API_HELP } from "../../runtime/languages/typescript/index";
import { isE2Name } from "../../runtime/text/index";
import { deviceSchemas } from "../build/schema";
import { Empty } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";

type Topic = [heading: string, declaration: string, help: string];

const API: Topic[] = JSON.parse(API_HELP);

const MAX_SHOWN = 80;

/** The receiver type in front of an E2 method's name. */
const RECEIVER = /^`\w+:(?=\w)/;

/** Renders the Markdown `code` and **bold** spans of a help text. */
const renderMarkdown = (text: string): (JSX.Element | string)[] =>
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

/** The topics that contain every word of the query. Topics that match by name come first. */
function search(topics: Topic[], query: string): Topic[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const inName = ([, declaration]: Topic): number => Number(has(declaration.replace(RECEIVER, "").split(/[(:<]/)[0]));
  return topics.filter((topic) => has(topic.join(" "))).sort((p, q) => inName(q) - inName(p));
}

/** E2's help topics while an E2 file is shown, and otherwise undefined. The list is empty until the worker answers. */
function useE2Topics(): Topic[] | undefined {
  const { documents, e2 } = useWorkbench();
  const isWanted = isE2Name(documents.shown.value?.path ?? "");
  const [topics, setTopics] = useState<Topic[]>([]);
  useEffect(() => {
    if (!isWanted || topics.length > 0) return;
    e2.call((service) => service.manual()).then((entries = []) =>
      setTopics(
        entries.map(({ family, signatures, help }) => [`E2: ${family}`, `\`${signatures.join("`\n`")}\``, help]),
      ),
    );
  }, [isWanted]);
  return isWanted ? topics : undefined;
}

export function HelpPanel(): JSX.Element {
  const schema = useWorkbench().sceneSchema.value ?? {};
  const [query, setQuery] = useState("");
  const devices = (["parts", "joints"] as const).flatMap((kind) =>
    Array.from(
      deviceSchemas(schema, kind),
      ([type, { description = "" }]): Topic => [`Scene: ${kind}`, `\`${type}\``, description],
    ),
  );
  const e2 = useE2Topics();
  const prompt = e2 ? "Search E2's functions" : "Search the API";
  const found = search([...(e2 ?? API), ...devices], query);
  return (
    <>
      <input
        class="fill"
        type="search"
        aria-label={prompt}
        placeholder={prompt}
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      {found.length === 0 && <Empty>Nothing in the API matches that.</Empty>}
      {found.slice(0, MAX_SHOWN).map(([heading, declaration, help]) => (
        <article key={heading + declaration}>
          <small>{heading}</small>
          <h3>{renderMarkdown(declaration)}</h3>
          <p>{renderMarkdown(help)}</p>
        </article>
      ))}
      {found.length > MAX_SHOWN && <Empty>Search to find the other {found.length - MAX_SHOWN} topics.</Empty>}
    </>
  );
}
