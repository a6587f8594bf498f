// The menu of examples. It lists only those for the explorer's mode: Safari shows a hidden option.

import { assign } from "../dom.js";

/** @typedef {{title: string, code: string, accepts: boolean}} Example */

/**
 * @param {HTMLElement} root
 * @param {Example[]} examples
 * @param {import("../explorer/explorer.js").Explorer | undefined} explorer
 * @param {(code: string) => void} onChoose
 * @returns {(code: string) => void} Tell it which code is on show, so that it can name it.
 */
export function mountMenu(root, examples, explorer, onChoose) {
  const menu = root.querySelector("select");
  if (!menu || !explorer) return () => {};
  const [heading] = menu.options;
  /** @type {Example[]} */
  let listed = [];
  let shown = "";

  /** @param {string} code */
  const name = (code) => {
    shown = code;
    assign(menu, { selectedIndex: 1 + listed.findIndex((example) => example.code === code) });
  };
  const list = () => {
    const accepts = Boolean(explorer.state.settings.accept_or_review);
    if (listed[0]?.accepts === accepts) return;
    listed = examples.filter((example) => example.accepts === accepts);
    menu.replaceChildren(heading, ...listed.map(({ title }) => new Option(title)));
    name(shown);
  };

  list();
  explorer.subscribe(list);
  menu.addEventListener("change", () => {
    const chosen = listed[menu.selectedIndex - 1];
    if (chosen) onChoose(chosen.code);
  });
  return name;
}
