// "Copy link" and "Embed".
import { all, element, one, setText } from "../dom.js";
import { writeLink } from "./link.js";

/**
 * @param {HTMLElement} root
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("./address.js").Address} address
 */
export function mountShare(root, explorer, address) {
  /** @type {<T extends HTMLElement>(name: string) => T} */
  const part = (name) => one(root, `[data-share="${name}"]`);
  const scenario = /** @type {HTMLSelectElement} */ (part("scenario"));
  const snippet = /** @type {HTMLTextAreaElement} */ (part("snippet"));
  const choices = /** @type {HTMLInputElement[]} */ (all(root, '[data-share="panel"]'));
  /** @type {string | null} The link that the note beside the button is about. */
  let copied = null;

  function writeSnippet() {
    const source = explorer.sources.find((each) => each.scenario === scenario.value);
    if (!source || part("embedding").hidden) return;
    const isOnShow = source === explorer.source;
    const settings = isOnShow ? explorer.state.settings : source.settings;
    const code = isOnShow ? address.code : null;
    const panels = choices.filter((choice) => choice.checked).map((choice) => choice.value);
    const link = writeLink({ source, settings, panels, code });
    part("has-code").hidden = !code;
    const frame = element("iframe", {
      title: `Threshold explorer: ${source.title}`,
      width: "100%",
      height: "680",
    });
    const attributes = {
      class: "cutline",
      loading: "lazy",
      allow: "fullscreen",
      style: "border:0",
    };
    for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
    frame.setAttribute("src", new URL(`embed.html${link}`, location.href).href);
    snippet.value = frame.outerHTML;
  }

  part("copy").addEventListener("click", async () => {
    const { link } = address;
    copied = link;
    const said = part("said");
    if (!link) return setText(said, "Your own file has no link. Share a decision record instead.");
    try {
      await navigator.clipboard.writeText(location.href.split("#")[0] + link);
      setText(said, "Copied.");
    } catch {
      setText(said, "Copy it from the address bar. This browser keeps the clipboard closed here.");
    }
  });
  part("embed").hidden = location.protocol === "file:"; // Other pages cannot reach a disk.
  part("embed").addEventListener("click", () => {
    part("embedding").hidden = !part("embedding").hidden;
    part("embed").ariaExpanded = String(!part("embedding").hidden);
    scenario.value = explorer.source.scenario ?? scenario.value;
    writeSnippet();
  });
  part("embedding").addEventListener("change", writeSnippet);
  snippet.addEventListener("focus", () => snippet.select());
  address.subscribe(() => {
    if (copied !== null && address.link !== copied) {
      copied = null;
      setText(part("said"), "");
    }
    writeSnippet();
  });
}
