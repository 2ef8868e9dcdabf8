/**
 * A small virtual DOM: describe a screen with `h`, and `render` makes the page match. Elements are
 * reused by tag and `key`, so focus, animations and taps survive a redraw. Text only ever becomes
 * text nodes: a name cannot become markup.
 *
 * @typedef {{tag: string, props: Record<string, any>, children: (Shape | string)[]}} Shape
 * @typedef {Shape | string | number | false | null | undefined} One
 * @typedef {One | One[]} Child
 */

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();

/**
 * @param {string} tag
 * @param {Record<string, any>} props Attributes, and: `key`, `on…` handlers, `vars` for CSS
 *   variables, and `data` for a custom element, which then draws its own children.
 * @param {Child[]} children
 * @returns {Shape}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: flatten(children) };
}

/** @param {Child[]} children */
function flatten(children) {
  return children.flat().flatMap((child) => {
    if (child === false || child === null || child === undefined || child === "") return [];
    return [typeof child === "number" ? String(child) : child];
  });
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const spare = Array.from(parent.childNodes);
  const nodes = flatten(children).map((child) => {
    const place = spare.findIndex((node) => fits(node, child));
    const [kept] = place < 0 ? [] : spare.splice(place, 1);
    if (typeof child !== "string") {
      return update(kept instanceof HTMLElement ? kept : document.createElement(child.tag), child);
    }
    if (kept && kept.nodeValue !== child) kept.nodeValue = child;
    return kept ?? document.createTextNode(child);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    const present = parent.childNodes[place] ?? null;
    if (present === node) return;
    if (node.parentNode === parent && node.contains(document.activeElement)) {
      // Moving an element takes its focus away, so those in front of it are moved behind it.
      const siblings = Array.from(parent.childNodes);
      node.after(...siblings.slice(place, siblings.indexOf(node)));
    } else {
      parent.insertBefore(node, present);
    }
  });
}

/**
 * @param {Node} node
 * @param {Shape | string} child
 */
function fits(node, child) {
  if (typeof child === "string") return node.nodeType === Node.TEXT_NODE;
  const was = drawn.get(node);
  return was?.tag === child.tag && was.props.key === child.props.key;
}

/**
 * @param {HTMLElement} element
 * @param {Shape} shape
 */
function update(element, shape) {
  const before = drawn.get(element)?.props ?? {};
  drawn.set(element, shape);
  for (const name of Object.keys({ ...before, ...shape.props })) {
    const value = shape.props[name];
    if (name === "key" || value === before[name]) continue;
    if (name === "data" || name.startsWith("on")) {
      Reflect.set(element, name, value ?? null);
    } else if (name === "vars") {
      for (const variable of Object.keys({ ...before.vars, ...value })) {
        // Setting "" removes it.
        element.style.setProperty(`--${variable}`, String(value?.[variable] ?? ""));
      }
    } else if (
      value === undefined ||
      value === null ||
      (value === false && !name.startsWith("aria-"))
    ) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  if (!("data" in shape.props)) render(element, ...shape.children);
  return element;
}

/** @param {(string | false | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
