import { byId, messageOf } from "./dom.js";

/** A dialog with one form. */
export class Dialog {
  readonly form: HTMLFormElement;
  readonly #element: HTMLDialogElement;

  /** The dialog stays open if `submit` throws, and shows why. */
  constructor(id: string, submit: () => void = () => {}) {
    this.#element = byId(id);
    this.form = this.#element.querySelector("form") as HTMLFormElement;
    this.form.addEventListener(
      "click",
      ({ target }) => {
        if ((target as Element).closest("[data-close]")) this.close();
      },
      true,
    );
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

  close(): void {
    this.#element.close();
  }
}

let confirmed = () => {};
const confirmation = new Dialog("confirmation", () => confirmed());

/** Asks before `action`. The question lapses if `signal` is aborted. */
export function confirm(
  texts: { question: string; yes: string; no: string },
  action: () => void,
  signal?: AbortSignal,
): void {
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  confirmed = action;
  signal?.addEventListener("abort", () => confirmed === action && confirmation.close());
  confirmation.open();
}
