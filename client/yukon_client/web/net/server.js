// What the server says of itself.

import { api } from "./http.js";

/** @import { ServerInfo } from "../protocol.js" */

/** Where this page came from, ending in a slash. */
export const ADDRESS = new URL(".", location.href).href;

/** @type {string | undefined} */
let loadedBuild;

/** @returns {Promise<ServerInfo>} */
export async function serverInfo() {
  const server = await api("api/server");
  loadedBuild ??= server.build;
  return server;
}

/** Reloads a page that is older than the server's files. */
export async function reloadIfStale() {
  const server = await serverInfo().catch(() => null);
  if (server && server.build !== loadedBuild) location.reload();
}

/**
 * A link that works for other people too, such as `shareLink(server, "#/room/KQ4HX7")`.
 * @type {(server: ServerInfo, hash: string) => string}
 */
export const shareLink = (server, hash) => (server.invite_url ?? ADDRESS) + hash;

/** The address of a picture of this text's QR code. @param {string} text */
export const qrSource = (text) => `api/qr?${new URLSearchParams({ text })}`;
