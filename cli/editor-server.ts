import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import sirv from "sirv";
import { z } from "zod";
import { MAX_SCENE_BYTES } from "../runtime/tooling";
import { reasonFor } from "./exit";
import { Conflict, type ProjectFolder } from "./project-folder";

const saveRequest = z.strictObject({ path: z.string(), text: z.string(), base: z.string().nullable() });

/** A save holds the old text and the new, each escaped as JSON. */
const MAX_REQUEST_BYTES = 4 * MAX_SCENE_BYTES;

/**
 * Any page in the user's browser can send requests to this port. `Origin` gives another site away,
 * and `Host` gives away one whose own name has been made to resolve to this machine.
 */
function isFromEditor({ headers }: IncomingMessage): boolean {
  const { host = "", origin } = headers;
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`);
}

function reply(response: ServerResponse, status: number, body: object): void {
  response
    .writeHead(status, { "Content-Type": "application/json", "Cache-Control": "no-store" })
    .end(JSON.stringify(body));
}

async function serveApi(project: ProjectFolder, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const route = `${request.method} ${request.url}`;
  if (route === "GET /api/project") return reply(response, 200, project.read());
  if (route !== "PUT /api/file") return reply(response, 404, { error: "there is no such route" });
  if (!(Number(request.headers["content-length"]) <= MAX_REQUEST_BYTES))
    return reply(response, 413, { error: "it is too large" });
  project.save(saveRequest.parse(await json(request)));
  reply(response, 200, {});
}

/** Serves the built editor, and one folder's files to it alone. */
export function createEditorServer(project: ProjectFolder, editorFolder: string): Server {
  const serveEditor = sirv(editorFolder, { etag: true });
  return createServer((request, response) => {
    response.setHeader("X-Content-Type-Options", "nosniff").setHeader("X-Frame-Options", "DENY");
    if (!isFromEditor(request)) return reply(response, 403, { error: "only the editor's own page may ask" });
    if (!request.url?.startsWith("/api/")) return serveEditor(request, response);
    serveApi(project, request, response).catch((error) => {
      if (error instanceof Conflict) reply(response, 409, { error: error.message, current: error.current });
      else reply(response, 400, { error: reasonFor(error) });
    });
  });
}
