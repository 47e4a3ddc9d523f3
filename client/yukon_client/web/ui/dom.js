// Builds elements. A string is always a text node, so users' text stays text.

/**
 * @typedef {Node | string | number | null | undefined | false} Leaf
 * @typedef {Leaf | Leaf[]} Child
 *
 * @typedef {Record<string, string | number | boolean | null | undefined | ((e: any) => unknown)>}
 *   Attributes `onclick` adds a listener, `--name` sets a CSS variable, and false or null leaves
 *   an attribute out.
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Gives an element these children. Those that look as they did are kept, listeners and all, so
 * that redrawing spoils no click. Focus returns to the control with the same `id`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  const old = [...parent.childNodes];
  const nodes = nodesOf(children);
  const wanted = nodes.map((node, i) =>
    !node.parentNode && old[i]?.isEqualNode(node) ? old[i] : node,
  );
  for (const node of old) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Names the browser's tab. @param {string} [title] */
export function setTitle(title) {
  document.title = title ? `${title} · Yukon Race` : "Yukon Race";
}

/**
 * Calls `action` now and then every so often, until the signal.
 * @type {(ms: number, action: () => void, signal: AbortSignal) => void}
 */
export function every(ms, action, signal) {
  if (signal.aborted) return;
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  action();
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes | null | undefined} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children
    .flat()
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}
