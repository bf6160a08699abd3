// Requests to the server. The reply to a request that a newer one has replaced is dropped.

const MOST_BYTES = 1_000_000;
const words = JSON.parse(document.body.dataset.words);
const newest = {};

export function forget(...jobs) {
  for (const job of jobs) newest[job] = null;
}

// Gives the reply's fields, `{error, field}`, `{blob, name}` for a file, or null if outdated.
export async function ask(job, fields, query = {}) {
  const ticket = (newest[job] = Symbol());
  const body = fields instanceof Blob ? fields : new Blob([JSON.stringify(fields)], { type: "application/json" });
  if (body.size > MOST_BYTES) return { error: words.too_large, field: "text" };
  const search = new URLSearchParams({ lang: document.documentElement.lang, ...query });
  let reply;
  try {
    const response = await fetch(`api/${job}?${search}`, { method: "POST", body });
    const name = response.headers.get("Content-Disposition")?.match(/"(.*)"/)[1];
    reply = name ? { blob: await response.blob(), name } : await response.json();
  } catch {
    reply = { error: words.offline, field: "text" };
  }
  return newest[job] === ticket ? reply : null;
}
