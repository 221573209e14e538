// All thinking happens here, so that the page never stalls.

import {
  type Action,
  Analyst,
  type Hint,
  init,
  Opponent,
  type SavedSession,
  Session,
  type Side,
} from "merels";

export interface Question {
  id: number;
  session: SavedSession;
  /** With a computer, its action is wanted. Without, a hint is. */
  computer?: { level: number; side: Side };
}

export interface Answer {
  id: number;
  action?: Action | null;
  hint?: Hint;
  error?: string;
}

async function answer({ id, session: saved, computer }: Question): Promise<Answer> {
  await init();
  const session = Session.fromJSON(saved);
  if (!computer) return { id, hint: new Analyst("search:ms=500").analyse(session).hints[0] };
  return { id, action: new Opponent(`level:${computer.level}`, computer.side).decide(session) };
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  answer(data).then(
    (found) => postMessage(found),
    (error) => postMessage({ id: data.id, error: String(error) }),
  );
});
