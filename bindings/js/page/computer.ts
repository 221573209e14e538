// The page's end of the worker.

import { say } from "./language.js";
import type { Answer, Jobs, Question } from "./worker.js";

const waiting = new Map<number, (answer: Answer) => void>();
let worker: Worker | undefined;
let nextId = 0;

function start(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onmessage = ({ data }: MessageEvent<Answer>) => waiting.get(data.id)?.(data);
  started.onerror = () => {
    worker = undefined;
    for (const [id, hear] of waiting) hear({ id, error: "it could not be loaded" });
  };
  return started;
}

/** Has the worker do a job. If `signal` is aborted, that stops, and the promise is rejected. */
export function ask<Name extends keyof Jobs>(
  job: [Name, ...Parameters<Jobs[Name]>],
  signal: AbortSignal,
  onProgress?: (done: number) => void,
): Promise<ReturnType<ReturnType<Jobs[Name]>["found"]>> {
  const id = nextId++;
  worker ??= start();
  worker.postMessage({ id, job } satisfies Question);
  return new Promise((resolve, reject) => {
    waiting.set(id, (answer) => {
      if ("progress" in answer) return onProgress?.(answer.progress);
      waiting.delete(id);
      if ("error" in answer) reject(new Error(say("computer_failed", { cause: answer.error })));
      else resolve(answer.found as never);
    });
    signal.addEventListener("abort", () => {
      if (waiting.delete(id)) worker?.postMessage({ id } satisfies Question);
      reject(signal.reason);
    });
  });
}
