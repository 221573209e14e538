export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** A new element. Its children are nodes or plain text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Gives each button, by id, its action. */
export function onClick(actions: Record<string, () => unknown>, signal?: AbortSignal): void {
  for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", () => action(), { signal });
}

/** If the element in focus can no longer hold it, the messages do, where no key can make a move. */
function keepFocus(focused: Element | null): void {
  if (focused?.closest("[hidden], :disabled")) byId("said").focus({ preventScroll: true });
}

export function enable(buttons: Record<string, boolean>): void {
  const focused = document.activeElement;
  for (const [id, is] of Object.entries(buttons)) byId<HTMLButtonElement>(id).disabled = !is;
  keepFocus(focused);
}

/** Shows or hides elements by id. */
export function reveal(elements: Record<string, boolean>): void {
  const focused = document.activeElement;
  for (const [id, is] of Object.entries(elements)) byId(id).hidden = !is;
  keepFocus(focused);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function messageOf(error: unknown): string {
  return capitalised(error instanceof Error ? error.message : String(error));
}

const DOUBLE_TAP = { ms: 400, pixels: 20 };

/** Drops the second half of a double tap, if the first has put another control under the finger. */
export function guardDoubleTaps(): void {
  let last: { event: MouseEvent; control: Element | null } | undefined;
  function check(event: MouseEvent): void {
    // Keys make clicks too.
    if (event.detail === 0) return;
    const target = (event.composedPath()[0] as Element).closest("label, button");
    const control = target instanceof HTMLLabelElement ? target.control : target;
    const isDouble =
      last &&
      event.timeStamp - last.event.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE_TAP.pixels;
    if (isDouble && last?.control && last.control !== control && !isPoint(last.control)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { event, control };
  }
  addEventListener("click", check, true);
}

/** The board's points never move, and two quick taps near their border mean both. */
function isPoint(control: Element): boolean {
  return control.hasAttribute("data-point");
}
