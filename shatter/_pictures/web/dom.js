// Users' text reaches the page only as textContent, value or an attribute, and never as markup.

/** @type {(root: Element, name: string) => HTMLElement} */
export const part = (root, name) => /** @type {HTMLElement} */ (root.querySelector(`.${name}`));

/** @type {(root: Element, name: string) => HTMLInputElement} */
export const field = (root, name) => /** @type {HTMLInputElement} */ (part(root, name));

/** @type {(root: Element, name: string) => HTMLElement} */
export function copyOf(root, name) {
  const template = /** @type {HTMLTemplateElement} */ (part(root, name));
  return /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
}

/**
 * Give the list so many children, and keep those that it has, so that none loses the focus.
 * @type {(list: Element, size: number, make: (i: number) => Element) => HTMLElement[]}
 */
export function resized(list, size, make) {
  while (list.children.length > size) list.lastElementChild?.remove();
  while (list.children.length < size) list.append(make(list.children.length));
  return /** @type {HTMLElement[]} */ ([...list.children]);
}

/** @type {(element: Element, text?: string) => void} */
export function write(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(form: Element, act: () => void) => void} */
export function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/** @type {(name: string, content: string | Blob) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(labels: string) => string} */
export const signs = (labels) => labels.replaceAll("-", "\u2212");

/** With minus signs in its labelings, at which no line breaks. @type {(text?: string) => string} */
export const unbroken = (text = "") => text.replace(/[-+]{2,}/g, signs);

/** @type {(labels: string) => string} */
export const spoken = (labels) => [...labels].map((y) => y === "+" ? "plus" : "minus").join(" ");

/** @type {(point: Point) => string} */
export const pointText = (point) => point.length > 1 ? `(${point.join(", ")})` : point[0];

/** @type {(points: Point[]) => string} */
export function pointsText(points) {
  const texts = points.map(pointText);
  return points[0]?.length === 1 ? `{${texts.join(", ")}}` : texts.join(" ");
}
