// The browser's storage, which may be full or forbidden.

/** What it has refused, which then lasts as long as the tab. */
const refused = new Map<string, string>();

function attempt<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch {
    return null;
  }
}

export function read(key: string): string | null {
  return refused.get(key) ?? attempt(() => localStorage.getItem(key));
}

/** Says whether it will outlast the tab. */
export function write(key: string, text: string): boolean {
  const isStored = attempt(() => localStorage.setItem(key, text)) !== null;
  if (isStored) refused.delete(key);
  else refused.set(key, text);
  return isStored;
}

export function remove(key: string): void {
  refused.delete(key);
  attempt(() => localStorage.removeItem(key));
  // There may be room now.
  for (const [waiting, text] of [...refused]) write(waiting, text);
}

export function keys(): string[] {
  return [...new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...refused.keys()])];
}

/** A value that is this tab's own, and survives its reload. */
export const ofThisTab = {
  get: (key: string) => attempt(() => sessionStorage.getItem(key)),
  set: (key: string, text: string) => attempt(() => sessionStorage.setItem(key, text)),
};
