// The menu's switch for threats, and its choice of language.

import { Dialog } from "./dialog.js";
import { messageOf } from "./dom.js";
import { LANGUAGES, speak } from "./language.js";
import { redraw, showThreats } from "./screen.js";
import { changeSettings, settings } from "./settings.js";

/** Gives the function that opens it. */
export function menuDialog(): () => void {
  const dialog = new Dialog("menu");
  const [threats, languages] = [
    dialog.field("threats"),
    dialog.field<HTMLSelectElement>("language"),
  ];
  for (const code of LANGUAGES) {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
    languages.add(Object.assign(new Option(name, code), { lang: code }));
  }
  threats.addEventListener("change", () => {
    changeSettings({ showsThreats: threats.checked });
    showThreats();
  });
  languages.addEventListener("change", () => {
    changeSettings({ language: languages.value });
    speak([languages.value]).then(redraw, (error) => dialog.complain(messageOf(error)));
  });
  return () => {
    threats.checked = settings().showsThreats;
    languages.value = document.documentElement.lang;
    dialog.open();
  };
}
