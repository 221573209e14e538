import { open, type Reply, type Request } from "./call.js";
import type { RawObject } from "./generated/merels.js";
import { replayedSlot, type Slot } from "./slot.js";

/** An object that has no saved form, so it keeps the requests that changed it. @internal */
export class Replayed<Kind extends "Cursor" | "Exercise"> {
  readonly #actions: string[] = [];
  readonly #slot: Slot<RawObject>;

  /** `bytes` is about what it takes in the module. */
  constructor(opening: Request<"New">, bytes: number) {
    this.#slot = replayedSlot(() => {
      const raw = open(opening);
      for (const action of this.#actions) raw.call(action);
      return raw;
    }, bytes);
  }

  get raw(): RawObject {
    return this.#slot.raw;
  }

  call<Made extends Request<Kind>>(request: Made): Reply<Kind, Made> {
    const json = JSON.stringify(request);
    const reply = JSON.parse(this.raw.call(json));
    // Only an action gives a list, which is its events.
    if (Array.isArray(reply)) this.#actions.push(json);
    return reply;
  }
}
