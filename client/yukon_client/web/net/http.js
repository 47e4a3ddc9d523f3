// Requests to the server's HTTP API. Paths are relative, so the server may live under a sub-path.

const PATIENCE_MS = 30_000;
const BUSY_PAUSES_MS = [1500, 3000, 5000, 8000];

/** A refusal from the server, or `offline`. The message can be shown to a player. */
class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} path Such as `api/deals/1`.
 * @param {{ method?: string, body?: object, key?: string }} [options] With a body it is a POST.
 * @returns {Promise<any>} The answer's JSON, or null where it has none.
 */
export async function api(path, { body, key, method = body ? "POST" : "GET" } = {}) {
  const response = await fetch(path, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(key && { Authorization: `Bearer ${key}` }),
    },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  if (response?.status === 204) return null;
  // A proxy whose server is down answers too, but not in JSON.
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (answer?.message) throw new ApiError(answer.code, answer.message);
  throw new ApiError("offline", "The server cannot be reached. Check your connection.");
}

/**
 * Asks the solver, whose queue is short. After each "busy" it waits longer, and then gives up.
 * @param {string} path
 * @param {{ body?: object, signal?: AbortSignal }} [options] After the signal it asks no more.
 */
export async function askSolver(path, { body, signal } = {}) {
  for (const pause of BUSY_PAUSES_MS) {
    try {
      return await api(path, { body });
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "busy")) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
    signal?.throwIfAborted();
  }
  return api(path, { body });
}

/**
 * A template tag that keeps each value to one part of a path: path`api/deals/${typed}`.
 * @type {(parts: TemplateStringsArray, ...values: string[]) => string}
 */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));
