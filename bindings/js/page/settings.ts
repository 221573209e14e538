// What a person has chosen or done, apart from games.

import * as store from "./store.js";

const KEY = "merels.settings";
const VERSION = 1;

interface Settings {
  /** Without one, the browser's is taken. */
  language?: string;
  showsThreats: boolean;
  /** The ids of the lessons that are done. */
  lessons: string[];
}

/** They are read each time, since another tab may have changed them. */
export function settings(): Settings {
  try {
    const { language, showsThreats, lessons } = JSON.parse(store.read(KEY) ?? "");
    return { language, showsThreats: showsThreats === true, lessons: [...lessons] };
  } catch {
    return { showsThreats: false, lessons: [] };
  }
}

export function changeSettings(changes: Partial<Settings>): void {
  store.write(KEY, JSON.stringify({ version: VERSION, ...settings(), ...changes }));
}
