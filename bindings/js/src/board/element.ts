// <merels-board>. It knows no rule: it draws a view, and reports taps and drags.

import { refuse, text } from "../arguments.js";
// Not on demand: a bundler's lazy chunk would wait for a page that is awaiting `ready`.
import { init } from "../core.js";
import { givenFields } from "../data.js";
import { Session } from "../session.js";
import type { Touchable } from "../touchable.js";
import type { Move, Outcome, Point, SessionEvent, Side, View } from "../types.js";
import { compare } from "./change.js";
import { make } from "./dom.js";
import { Field } from "./field.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { type Item, keepsNews, newsOf, tell } from "./news.js";
import { describeChange, describeTurn } from "./speech.js";
import { STYLES } from "./styles.js";
import { Tray } from "./tray.js";
import { ENGLISH, say, type Words } from "./words.js";

export { ENGLISH, type Words };

/** How long the reason for an ignored touch stays, in milliseconds. */
const REFUSAL_MS = 2500;
const SIDES: Side[] = ["white", "black"];
const PROPERTIES = [
  "rules",
  "locked",
  "words",
  "session",
  "source",
  "view",
  "hint",
  "threats",
] as const;

export interface BoardEvents {
  /** A point was tapped. Cancel it, and the session does not get it. */
  "merels-tap": CustomEvent<{ point: Point }>;
  /** A piece was dragged, `from` null for the hand. It can be cancelled too. */
  "merels-drag": CustomEvent<{ from: Point | null; to: Point }>;
  /** The session has a new move, which is `local` if it was made on this board. */
  "merels-move": CustomEvent<{ side: Side; move: Move; number: number; local: boolean }>;
  "merels-end": CustomEvent<Outcome>;
  /** The session's events, after each of its actions. */
  "merels-change": CustomEvent<SessionEvent[]>;
}

declare global {
  interface HTMLElementTagNameMap {
    "merels-board": MerelsBoard;
  }
  interface HTMLElementEventMap extends BoardEvents {}
}

function namedSides(list: string): string[] {
  const names = list.toLowerCase().match(/[^\s,]+/g) ?? [];
  const unknown = names.find((name) => !SIDES.includes(name as Side));
  if (unknown) throw new TypeError(`locked takes white and black, not "${unknown}"`);
  return names;
}

// A server that renders pages imports this too.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

export class MerelsBoard extends Base {
  static readonly observedAttributes = ["rules", "locked"];

  readonly #field = new Field();
  readonly #trays = [new Tray("black"), new Tray("white")] as const;
  readonly #surface = make(
    "div",
    { class: "surface", part: "board", role: "group", "aria-describedby": "keys" },
    this.#field.element,
  );
  readonly #status = make("p", { class: "status", part: "status" });
  readonly #bulletin = make("p", { class: "news", part: "news" });
  readonly #keys = make("p", { id: "keys", hidden: "" });
  readonly #voice = make("div", { class: "unseen", role: "status" });
  readonly #frame = make("div", { class: "frame", part: "frame", hidden: "" });
  readonly #failure = make("p", { part: "failure", role: "alert", hidden: "" });
  #source: Touchable | null = null;
  #view: View | null = null;
  #hint: Move | null = null;
  #threats: readonly Point[] = [];
  #news: Item[] = [];
  #words = ENGLISH;
  /** Whether its session, if any, is one that it made from its `rules`. */
  #isOnItsOwn = true;
  /** The `rules` of the last game that it started. */
  #ownRules: string | undefined;
  #ready = Promise.resolve();
  #unsubscribe: (() => void) | undefined;
  #refusalTimer: ReturnType<typeof setTimeout> | undefined;
  /** The number of the move that a touch on this board last added to. */
  #touchedMove = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    this.adoptedCallback();
    const [black, white] = this.#trays;
    this.#frame.append(
      black.element,
      this.#surface,
      white.element,
      make("div", { class: "messages", part: "messages" }, this.#bulletin, this.#status),
      this.#keys,
      this.#voice,
    );
    root.append(this.#frame, this.#failure);
    const touchable = {
      view: () => this.#view,
      tap: (point: Point) => this.#touch("merels-tap", { point }, (session) => session.tap(point)),
      drag: (from: Point | null, to: Point) =>
        this.#touch("merels-drag", { from, to }, (session) => session.drag(from, to)),
    };
    listenToPointers(this.#frame, this.#field, touchable);
    listenToKeys(this.#field, touchable);
  }

  connectedCallback(): void {
    // Properties that were set before the element was defined would hide its own.
    for (const name of PROPERTIES) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#source) this.#follow(this.#source);
    if (!this.#source || this.#ownRules !== this.rules) this.#ready = this.#startOwnGame();
  }

  /** A style sheet belongs to one document, and is dropped on the way to another. */
  adoptedCallback(): void {
    const Sheet = this.ownerDocument.defaultView?.CSSStyleSheet;
    if (!Sheet || !this.shadowRoot) return;
    const sheet = new Sheet();
    sheet.replaceSync(STYLES);
    this.shadowRoot.adoptedStyleSheets = [sheet];
  }

  disconnectedCallback(): void {
    this.#unsubscribe?.();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (name === "locked") this.#lock();
    else if (this.isConnected) this.#ready = this.#startOwnGame();
  }

  /** The rules of the game that it starts if it is given neither a session nor a view. */
  get rules(): string {
    return this.getAttribute("rules") ?? "standard";
  }

  set rules(rules: string) {
    this.setAttribute("rules", rules);
  }

  /** The sides that it locks in its session: "white", "black", "white black" or "". */
  get locked(): string {
    return this.getAttribute("locked") ?? "";
  }

  set locked(sides: string | null) {
    this.setAttribute("locked", namedSides(text(sides ?? "", "locked")).join(" "));
  }

  /** Resolves once the game that it starts by itself is there. */
  get ready(): Promise<void> {
    return this.#ready;
  }

  /** Its source, if that is a session. */
  get session(): Session | null {
    return this.#source && "setLocked" in this.#source ? (this.#source as Session) : null;
  }

  set session(session: Session | null | undefined) {
    if (session && !session.subscribe) refuse("session", "a Session", session);
    this.source = session;
  }

  /** What it draws, and sends its touches to: a session, a client, a cursor or an exercise. */
  get source(): Touchable | null {
    return this.#source;
  }

  set source(source: Touchable | null | undefined) {
    if (source && !source.subscribe) refuse("source", "a Session or the like", source);
    this.#isOnItsOwn = false;
    if (source) this.#follow(source);
    else this.view = null;
  }

  /** What it draws. Set this instead of a session, and answer its taps and drags yourself. */
  get view(): View | null {
    return this.#view;
  }

  set view(view: View | null | undefined) {
    this.#unsubscribe?.();
    [this.#isOnItsOwn, this.#source] = [false, null];
    this.#show(view ?? null);
  }

  /** A move to point out. It goes when the turn changes, or another move is begun. */
  get hint(): Move | null {
    return this.#hint;
  }

  set hint(move: Move | null | undefined) {
    this.#hint = move ? text(move, "hint").toLowerCase() : null;
    if (this.#hint) this.#voice.textContent = say(this.#words.said_hint, { move: this.#hint });
    this.#draw();
  }

  /** Points to warn of, such as the `threats` of a side's patterns. They stay until you set others. */
  get threats(): readonly Point[] {
    return this.#threats;
  }

  set threats(points: readonly Point[] | null | undefined) {
    if (points && !Array.isArray(points)) refuse("threats", "an array of points", points);
    this.#threats = [...(points ?? [])];
    this.#draw();
  }

  /** Its words. Those that you leave out are English. */
  get words(): Words {
    return this.#words;
  }

  set words(words: Partial<Words> | null | undefined) {
    this.#words = { ...ENGLISH, ...Object.fromEntries(givenFields(words ?? {}, "words")) };
    this.#draw();
  }

  /** Plays a move from outside, even for a locked side. */
  play(move: Move): SessionEvent[] {
    if (!this.#source) throw new Error("the board has no session: set one, or await board.ready");
    return this.#source.play(move);
  }

  /**
   * Says why a touch was ignored, given the event's code, and its message for a code that the board
   * has no words for. With a session, it does so itself.
   */
  explain(code: string, message?: string): void {
    const reason = this.#words[`why_${code}` as keyof Words] ?? message;
    if (!reason || this.#view?.outcome) return;
    this.#draw();
    this.#status.textContent = this.#voice.textContent = reason;
    this.#status.classList.add("refusal");
    this.#refusalTimer = setTimeout(() => this.#draw(), REFUSAL_MS);
  }

  override focus(options?: FocusOptions): void {
    [...this.#field.buttons.values()].find((button) => button.tabIndex === 0)?.focus(options);
  }

  async #startOwnGame(): Promise<void> {
    // The caller may be about to give it a view, and then nothing need be loaded.
    await Promise.resolve();
    if (!this.#isOnItsOwn) return;
    try {
      await init();
      if (!this.#isOnItsOwn) return;
      this.#follow(new Session(this.rules));
      this.#ownRules = this.rules;
    } catch (error) {
      if (!this.#isOnItsOwn) return;
      const reason = error instanceof Error ? error.message : String(error);
      this.#failure.textContent = say(this.#words.failed, { reason });
      this.#failure.hidden = false;
      throw error;
    }
  }

  #follow(session: Touchable): void {
    const [view, isNew] = [session.view(), session !== this.#source];
    this.#unsubscribe?.();
    // A hint that came before any game is meant for the first.
    if (isNew && this.#view) [this.#hint, this.#view, this.#touchedMove] = [null, null, 0];
    this.#source = session;
    this.#unsubscribe = session.subscribe((events) => this.#hear(session, events));
    this.#show(view);
    if (isNew && this.hasAttribute("locked")) this.#lock();
  }

  #lock(): void {
    const locked = namedSides(this.locked);
    for (const side of SIDES) this.session?.setLocked(side, locked.includes(side));
  }

  #touch<Name extends "merels-tap" | "merels-drag">(
    name: Name,
    detail: BoardEvents[Name]["detail"],
    act: (session: Touchable) => void,
  ): void {
    if (!this.#emit(name, detail, true) || !this.#source) return;
    this.#touchedMove = this.#source.view().move_number;
    try {
      act(this.#source);
    } finally {
      this.#touchedMove = 0;
    }
  }

  #hear(session: Touchable, events: SessionEvent[]): void {
    this.#show(session.view(), events);
    for (const event of events) {
      if (event.kind === "ignored") this.explain(event.code, event.message);
      if (event.kind === "game_over") this.#emit("merels-end", event.outcome);
      if (event.kind !== "turn_ended") continue;
      const { side, move, number } = event;
      this.#emit("merels-move", { side, move, number, local: number === this.#touchedMove });
    }
    this.#emit("merels-change", events);
  }

  #emit<Name extends keyof BoardEvents>(
    name: Name,
    detail: BoardEvents[Name]["detail"],
    cancelable = false,
  ): boolean {
    return this.dispatchEvent(
      new CustomEvent(name, { detail, cancelable, bubbles: true, composed: true }),
    );
  }

  #show(view: View | null, events: SessionEvent[] = []): void {
    const before = this.#view;
    this.#failure.hidden = true;
    if (view && JSON.stringify(view) === JSON.stringify(before)) return;
    this.#view = view;
    if (before && (view?.move_number !== before.move_number || view.outcome)) this.#hint = null;
    // Two captures may be written in either order.
    const [begun, hinted] = [view?.partial_move?.split("x"), this.#hint?.split("x")];
    if (begun?.some((part) => !hinted?.includes(part))) this.#hint = null;
    const change = view && compare(before, view, events);
    if (change) {
      this.#news = [...(before && keepsNews(change) ? this.#news : []), ...newsOf(change)];
      this.#voice.textContent = describeChange(change, this.#words);
    }
    this.#draw(!before || !change?.isOneMove);
  }

  #draw(isJump = false): void {
    const [view, words] = [this.#view, this.#words];
    this.#frame.hidden = !view;
    if (!view) return;
    clearTimeout(this.#refusalTimer);
    this.#surface.setAttribute(
      "aria-label",
      say(words.board, { name: words[`name_${view.board}`] }),
    );
    this.#keys.textContent = words.keys;
    this.#status.textContent = describeTurn(view, words);
    this.#status.classList.remove("refusal");
    const offer: Item[] = view.draw_offer ? [{ key: "said_offer", side: view.draw_offer }] : [];
    this.#bulletin.textContent = tell([...this.#news, ...offer], words).join(" ");
    for (const tray of this.#trays) tray.draw(view, words, isJump);
    this.#field.draw(view, { hint: this.#hint, threats: this.#threats }, words);
  }
}

if (globalThis.customElements && !customElements.get("merels-board")) {
  customElements.define("merels-board", MerelsBoard);
}
