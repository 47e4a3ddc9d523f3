// The file that carries a record, and the player's key, to another browser.

import { identity, isKey } from "./identity.js";
import { RECORD_VERSION, faultyField, readRecord } from "./record.js";

/**
 * @typedef {object} RecordFile
 * @property {string} server The address that it was exported from.
 * @property {string} key
 * @property {string} player
 * @property {string} name
 * @property {import("./record.js").Entry[]} games
 */

const FORMAT = "yukon-race-record";
const LARGEST_MB = 20;

/** @param {string} server */
export function writeRecordFile(server) {
  const { key, player, name } = identity;
  const games = readRecord().entries;
  const file = { format: FORMAT, version: RECORD_VERSION, server, key, player, name, games };
  return JSON.stringify(file, null, 1);
}

/**
 * Throws an error that says what is wrong with the file.
 * @param {Blob} blob
 * @returns {Promise<RecordFile>}
 */
export async function readRecordFile(blob) {
  if (blob.size > LARGEST_MB * 2 ** 20) throw new Error(`It is larger than ${LARGEST_MB} MB.`);
  const file = parse(decode(new Uint8Array(await blob.arrayBuffer())));
  if (file?.format !== FORMAT) throw new Error("It is not a record exported from Yukon Race.");
  if (file.version > RECORD_VERSION) throw new Error("It comes from a newer Yukon Race.");
  if (file.version !== RECORD_VERSION) throw new Error("Its version is missing or damaged.");
  if (!isKey(file.key)) throw new Error("Its key is missing or damaged.");
  if (!Array.isArray(file.games)) throw new Error("Its list of games is missing.");
  for (const [index, game] of file.games.entries()) {
    const field = faultyField(game);
    if (field) throw new Error(`The "${field}" of game ${index + 1} is missing or damaged.`);
  }
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : "");
  const { server, key, player, name, games } = file;
  return { server: text(server), key, player: text(player), name: text(name), games };
}

/** Editors on Windows may save a file again as UTF-16. @param {Uint8Array} bytes */
function decode(bytes) {
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not text in UTF-8 or UTF-16.");
  }
}

/** @param {string} text */
function parse(text) {
  if (!text.trim()) throw new Error("It is empty.");
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("It is not JSON, or it is cut short.");
  }
}
