/** A new element. Its children are nodes or plain text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function makeSvg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Removes an element once it has played the animation of its class "leaving". */
export function dismiss(element: HTMLElement): void {
  element.classList.add("leaving");
  Promise.allSettled(element.getAnimations().map((it) => it.finished)).then(() => element.remove());
}

function fill<Made extends Element>(
  element: Made,
  attributes: Record<string, string | number>,
  children: (Node | string)[],
): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
