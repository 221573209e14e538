// The page's end of the worker.

import type { Action, Hint, Session, Side } from "merels";
import type { Answer, Question } from "./worker.js";

const waiting = new Map<number, (answer: Answer) => void>();
let worker: Worker | undefined;
let nextId = 0;

function start(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onmessage = ({ data }: MessageEvent<Answer>) => waiting.get(data.id)?.(data);
  started.onerror = () => {
    worker = undefined;
    for (const [id, settle] of waiting) settle({ id, error: "it could not be loaded" });
  };
  return started;
}

async function ask(session: Session, computer?: Question["computer"]): Promise<Answer> {
  const question: Question = { id: nextId++, session: session.toJSON(), computer };
  worker ??= start();
  worker.postMessage(question);
  const answer = await new Promise<Answer>((settle) => waiting.set(question.id, settle));
  waiting.delete(question.id);
  if (answer.error) throw new Error(`The computer has failed (${answer.error}). Reload to go on.`);
  return answer;
}

export async function decide(session: Session, side: Side, level: number): Promise<Action | null> {
  return (await ask(session, { side, level })).action ?? null;
}

export async function findHint(session: Session): Promise<Hint | undefined> {
  return (await ask(session)).hint;
}
