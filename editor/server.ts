import type { Project, SaveRequest, SaveResult } from "./project";

export async function fetchProject(): Promise<Project> {
  const response = await fetch("api/project");
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

export async function saveFile(request: SaveRequest): Promise<SaveResult> {
  try {
    const response = await fetch("api/file", { method: "PUT", body: JSON.stringify(request) });
    const { error, current } = await response.json();
    if (response.ok) return { status: "saved" };
    return response.status === 409 ? { status: "conflict", current } : { status: "failed", reason: error };
  } catch {
    return { status: "failed", reason: "tickchip edit is no longer running" };
  }
}
