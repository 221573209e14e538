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

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/** A dialog with one form. */
export class Dialog {
  readonly form: HTMLFormElement;
  readonly #element: HTMLDialogElement;

  /** The dialog stays open if `submit` throws, and shows why. */
  constructor(id: string, submit: () => void = () => {}) {
    this.#element = byId(id);
    this.form = this.#element.querySelector("form") as HTMLFormElement;
    this.form.querySelector("[data-close]")?.addEventListener("click", () => this.#element.close());
    this.form.addEventListener("submit", (event) => {
      try {
        submit();
      } catch (error) {
        event.preventDefault();
        this.complain(messageOf(error));
      }
    });
  }

  field<Control = HTMLInputElement>(name: string): Control {
    return this.form.elements.namedItem(name) as Control;
  }

  complain(message: string): void {
    this.form.querySelector(".error")?.replaceChildren(message);
  }

  open(): void {
    this.complain("");
    this.#element.showModal();
  }
}
