/** Links that carry a day or a position to another device, in the part after the `#`. */

import { keepInAddress } from "./address.js";
import { byId, fill, input, onClick, part, svgElement, toast } from "./dom.js";
import { LatestRequest, post } from "./server.js";
import { _, settings } from "./settings.js";
import { VERSION } from "./store.js";

const PARAMETER = "abrir";
const requests = new LatestRequest(part("share-code"), () => "share");

/**
 * Write JSON in base64url, which a chat app does not cut short.
 * @param {unknown} value
 */
function encoded(value) {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function decoded(text) {
  try {
    const characters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(characters, (character) => character.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

/** @param {{ modules: string }[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap(({ modules }, y) =>
    [...modules].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  const path = svgElement("path", { d: squares.join("") });
  return svgElement("svg", { viewBox, role: "img", "aria-label": _("QR code of the link") }, path);
}

/**
 * @param {string} screen
 * @param {unknown} content
 */
export function showLink(screen, content) {
  const fragment = `${screen}?${PARAMETER}=${encoded({ version: VERSION, content })}`;
  input("share-link").value = `${settings.sharedAddress ?? `${location.origin}/`}#${fragment}`;
  fill(part("share-status"));
  fill(part("share-code"));
  if (settings.sharedAddress) {
    requests.ask(
      (signal) => post("qr", { fragment }, signal),
      (answer) => fill(part("share-code"), answer && qrCode(answer.rows)),
    );
  }
  byId("share", HTMLDialogElement).showModal();
}

/**
 * If the address brings something, keep it beside what the store has, and open it.
 * @template Content
 * @param {URLSearchParams} parameters
 * @param {import("./store.js").Store<Content>} store
 */
export function followLink(parameters, store) {
  const text = parameters.get(PARAMETER);
  if (text === null) return;
  keepInAddress({});
  const brought = decoded(text);
  if (store.canOpen(brought)) {
    store.open(store.add(brought.content));
    toast(_("Opened from the link. What you had is still saved."));
  } else {
    toast(_("The link is cut short, or is from a later version. Ask for it again."));
  }
}

onClick("share-copy", () => {
  input("share-link").select();
  // navigator.clipboard needs HTTPS, which a home network lacks.
  const isCopied = document.execCommand("copy");
  fill(part("share-status"), isCopied ? _("Copied.") : _("Copy the link, which is selected."));
});
