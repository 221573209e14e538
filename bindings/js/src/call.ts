// Making the calls of merels-api, with the types that its schema gives them.

import type { Calls } from "./calls.js";
import { core } from "./core.js";
import type { RawGame, RawObject } from "./generated/merels.js";

interface Callable {
  call(request: string): string;
  call_with?(request: string, game: RawGame): string;
}

/** @internal */
export type Request<Kind extends keyof Calls> = Calls[Kind]["request"];

/** @internal */
export type Reply<
  Kind extends keyof Calls,
  Made extends Request<Kind>,
> = Calls[Kind]["replies"][Made["kind"] & keyof Calls[Kind]["replies"]];

/** The call of one kind of object. A request's game is lent, and need not be written out. @internal */
export function caller<Kind extends keyof Calls>() {
  return <Made extends Request<Kind>>(
    raw: Callable,
    request: Made,
    game?: RawGame,
  ): Reply<Kind, Made> => {
    const json = JSON.stringify(request);
    return JSON.parse(game && raw.call_with ? raw.call_with(json, game) : raw.call(json));
  };
}

/** @internal */
export function open(request: Request<"New">, game?: RawGame): RawObject {
  const [json, { RawObject }] = [JSON.stringify(request), core()];
  return game ? RawObject.open_with(json, game) : RawObject.open(json);
}

const callLibrary = caller<"Library">();
let rawLibrary: RawObject | undefined;

/** Makes a call that needs no object. @internal */
export function library<Made extends Request<"Library">>(
  request: Made,
  game?: RawGame,
): Reply<"Library", Made> {
  rawLibrary ??= open({ kind: "library" });
  return callLibrary(rawLibrary, request, game);
}
