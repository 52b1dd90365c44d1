import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import sirv from "sirv";
import { z } from "zod";
import { MAX_SCENE_BYTES } from "../../runtime/text/index";
import { describeSystemError } from "../terminal/exit";
import { DraftFolder, draftRecord, tabId } from "./draft-folder";
import { ConflictError, type ProjectFolder } from "./project-folder";

/** The id of the project that the page has open. A request without an id applies to whichever folder is served. */
const projectId = z.string().optional();
const saveRequest = z.strictObject({
  project: projectId,
  path: z.string(),
  text: z.string().nullable(),
  base: z.string().nullable(),
});
const moveRequest = z.strictObject({ project: projectId, from: z.string(), to: z.string() });

/** A save request contains both the old and the new text, each escaped as JSON. */
const MAX_REQUEST_BYTES = 4 * MAX_SCENE_BYTES;

/**
 * Any page in the user's browser can send requests to this port. The `Origin` check rejects cross-site requests, and
 * the `Host` check rejects DNS rebinding.
 */
function isFromEditor({ headers }: IncomingMessage): boolean {
  const { host = "", origin, "sec-fetch-site": site = "none", "sec-fetch-mode": mode } = headers;
  // Another site may navigate to the page, but may make no other request.
  if (!["none", "same-origin"].includes(site) && mode !== "navigate") return false;
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`);
}

function reply(response: ServerResponse, status: number, body: object): void {
  response
    .writeHead(status, { "Content-Type": "application/json", "Cache-Control": "no-store" })
    .end(JSON.stringify(body));
}

const POLL_MS = 100;

/** Sends an event once changed files have been stable for one poll, so that the page reads no half-written file. */
function streamChanges(project: ProjectFolder, response: ServerResponse): void {
  let latest = project.fingerprint();
  let lastSent = latest;
  let timer: NodeJS.Timeout;
  const poll = (): void => {
    const start = performance.now();
    const fingerprint = project.fingerprint();
    if (fingerprint === latest && fingerprint !== lastSent) {
      response.write("data: changed\n\n");
      lastSent = fingerprint;
    }
    latest = fingerprint;
    // A large folder is polled less often.
    timer = setTimeout(poll, Math.max(POLL_MS, 10 * (performance.now() - start)));
  };
  response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" }).write("data: open\n\n");
  response.on("close", () => clearTimeout(timer));
  poll();
}

/** The page belongs to a different folder, which an earlier server served at this address. */
class WrongProjectError extends Error {}

async function serveApi(
  project: ProjectFolder,
  drafts: DraftFolder,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { pathname, searchParams: query } = new URL(request.url ?? "", "http://localhost");
  const checkProject = (id: string | null | undefined): void => {
    if ((id ?? project.id) !== project.id) throw new WrongProjectError("this address now serves another folder");
  };
  if (request.method === "PUT" && !(Number(request.headers["content-length"]) <= MAX_REQUEST_BYTES))
    return reply(response, 413, { error: "the request is too large" });
  switch (`${request.method} ${pathname}`) {
    case "GET /api/project":
      return reply(response, 200, project.read());
    case "GET /api/changes":
      if (query.get("project") === project.id) response.on("close", drafts.markOpen(tabId.parse(query.get("tab"))));
      return streamChanges(project, response);
    case "GET /api/drafts":
      checkProject(query.get("project"));
      return reply(response, 200, drafts.list(project.id));
    case "PUT /api/draft":
      drafts.put(draftRecord.parse(await json(request)));
      return reply(response, 200, {});
    case "PUT /api/file": {
      const save = saveRequest.parse(await json(request));
      checkProject(save.project);
      project.save(save);
      return reply(response, 200, {});
    }
    case "PUT /api/move": {
      const move = moveRequest.parse(await json(request));
      checkProject(move.project);
      project.move(move);
      return reply(response, 200, {});
    }
    default:
      return reply(response, 404, { error: "there is no such route" });
  }
}

/**
 * Serves the built editor, and serves one folder's files to that editor only. Without a folder, the editor keeps its
 * files in the browser.
 */
export function createEditorServer(project: ProjectFolder | undefined, editorFolder: string): Server {
  const page = readFileSync(join(editorFolder, "index.html"), "utf8").replace('content="browser"', 'content="folder"');
  const serveEditor = sirv(editorFolder, { etag: true });
  const drafts = new DraftFolder();
  return createServer((request, response) => {
    response.setHeader("X-Content-Type-Options", "nosniff").setHeader("X-Frame-Options", "DENY");
    if (!isFromEditor(request)) return reply(response, 403, { error: "only the editor's own page may make requests" });
    const [path] = (request.url ?? "").split("?");
    if (project && ["/", "/index.html"].includes(path))
      return void response
        .writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" })
        .end(page);
    if (!project || !path.startsWith("/api/")) return serveEditor(request, response);
    serveApi(project, drafts, request, response).catch((error) => {
      if (error instanceof ConflictError) reply(response, 409, { error: error.message, current: error.current });
      else if (error instanceof WrongProjectError) reply(response, 412, { error: error.message, name: project.name });
      else reply(response, 400, { error: describeSystemError(error) });
    });
  });
}
