// Requests to the server that the page came from.

/** @import { Listening } from "../model/types.js" */

const TOKEN_KEY = "outflank.token";

export class Refusal extends Error {
  /** @param {{code: string, message: string}} error The code "gone" means no answer at all. */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

const serverIsGone = () => new Refusal({ code: "gone", message: "Outflank does not answer." });

/** @type {string | undefined} */
let token;

/**
 * @param {string | undefined} refused
 * @returns Whether there is now another to try.
 */
function askForToken(refused) {
  token ??= sessionStorage.getItem(TOKEN_KEY) ?? undefined;
  if (token === refused && token !== "") {
    token =
      prompt("This server needs its token:")
        ?.replace(/[^ -~]/g, "")
        .trim() ?? "";
    if (token) {
      sessionStorage.setItem(TOKEN_KEY, token);
    }
  }
  return Boolean(token);
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {string} accept
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function post(path, body, accept, signal) {
  const sent = token;
  const headers = {
    "Content-Type": "application/json",
    Accept: accept,
    ...(sent && { Authorization: `Bearer ${sent}` }),
  };
  const response = await fetch(path, { method: "POST", body, headers, signal }).catch(() => {
    throw signal?.aborted ? signal.reason : serverIsGone();
  });
  if (response.status === 401 && askForToken(sent)) {
    return post(path, body, accept, signal);
  }
  if (!response.ok) {
    // A proxy answers in its own words for a server that has gone.
    const reply = await response.json().catch(() => ({}));
    throw reply.error ? new Refusal(reply.error) : serverIsGone();
  }
  return response;
}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<any>}
 */
async function* eventsOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (reader) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) {
      return;
    }
    const lines = (unread + value).split("\n");
    unread = lines.pop() ?? "";
    yield* lines.flatMap((line) => (line.startsWith("data:") ? [JSON.parse(line.slice(5))] : []));
  }
}

/**
 * Sends one request, and gives its final reply.
 * @param {string} path
 * @param {BodyInit} body
 * @param {Listening<any>} listening
 * @returns {Promise<any>}
 */
export async function ask(path, body, { onProgress, signal }) {
  for await (const reply of eventsOf(await post(path, body, "text/event-stream", signal))) {
    signal?.throwIfAborted();
    if (reply.error) {
      throw new Refusal(reply.error);
    }
    if (reply.final !== false) {
      return reply;
    }
    onProgress?.(reply);
  }
  throw signal?.aborted ? signal.reason : serverIsGone();
}
