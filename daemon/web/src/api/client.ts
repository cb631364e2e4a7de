import type { Job, SavedView } from "./schemas";

export interface List<Item> {
  items: Item[];
  next: string | null;
}

export class Problem extends Error {
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail.charAt(0).toUpperCase() + detail.slice(1));
    this.status = status;
  }
}

export const apiRoot = "/api/v1";

let csrfToken = "";

export function setCsrfToken(token: string): void {
  csrfToken = token;
}

/** A whole number that a double cannot hold keeps its digits, as text. */
function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  return Number.isInteger(value) && !Number.isSafeInteger(value)
    ? (context?.source ?? value)
    : value;
}

/** A proxy in front of the daemon may answer with anything. */
async function problemIn(response: Response): Promise<Problem> {
  const { status } = response;
  const detail: unknown = (await response.json().catch(() => null))?.detail;
  return new Problem(
    status,
    typeof detail === "string" ? detail : `the request failed with status ${status}`,
  );
}

export async function request(
  method: string,
  path: string,
  body?: unknown,
  headers: Record<string, string> = {},
): Promise<Response> {
  const response = await fetch(apiRoot + path, {
    method,
    headers: { "X-CSRF-Token": csrfToken, ...headers },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch(() => {
    throw new Problem(0, "Dovetail does not answer. Is it still running?");
  });
  if (!response.ok) throw await problemIn(response);
  return response;
}

export async function send<Answer>(...call: Parameters<typeof request>): Promise<Answer> {
  const response = await request(...call);
  const text = await response.text();
  const isJson = text !== "" && response.headers.get("Content-Type")?.includes("json");
  return isJson ? JSON.parse(text, keepDigits) : (text as Answer);
}

export function withQuery(
  path: string,
  query: Record<string, string | number | null | undefined>,
): string {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${path}${path.includes("?") ? "&" : "?"}${text}` : path;
}

export async function getAll<Item>(path: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: List<Item> = await send("GET", withQuery(path, { limit: 1000, cursor }));
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

export function isUnfinished(job: Job): boolean {
  return job.finished_at === null;
}

/** Throws unless the job succeeds. */
export async function finished(job: Job): Promise<Job> {
  for (let pause = 50; isUnfinished(job); pause = Math.min(2 * pause, 1000)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    job = await send<Job>("GET", `/jobs/${job.id}`);
  }
  if (job.status !== "success") throw new Problem(409, job.error ?? "the job was cancelled");
  return job;
}

export async function runJob(task: Record<string, unknown>): Promise<Job> {
  return finished(await send<Job>("POST", "/jobs", task));
}

/** Makes a view, or changes the one with this id, and waits for its job. Returns its page's path. */
export async function saveView(view: object, id?: string): Promise<string> {
  const saved = await send<SavedView>(id ? "PATCH" : "POST", id ? `/views/${id}` : "/views", view);
  // A failure shows on that page.
  await finished(saved.job).catch(() => {});
  return `/resources/${saved.id}`;
}
