// The link format: `#v=2&scenario=findings&threshold=0.4&band=0.1:0.5&open=groups`.
// It holds only the settings that differ from the scenario's own, and never any data.
import { ordered } from "../charts/axes.js";

/**
 * @typedef {import("../explorer/types.js").Source} Source
 *
 * @typedef {object} Link
 * @property {Source} source
 * @property {import("../explorer/types.js").Settings} settings
 * @property {string[]} [open] Folded panels to open.
 * @property {string[]} [panels] The only panels to show, in an embed.
 * @property {string | null} [code] Shown in the cell, and never run unasked.
 */

const VERSION = "2";
const MODE = "accept_or_review"; // The one setting that is no number. It is written as 1 or 0.
const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** @param {Link} link */
export function writeLink({ source, settings, open = [], panels, code }) {
  const query = new URLSearchParams({ v: VERSION, scenario: source.scenario ?? "" });
  for (const [name, value] of Object.entries(settings)) {
    const usual = source.settings[name] ?? null;
    if (name === MODE) {
      if (Boolean(value) !== Boolean(usual)) query.set(name, value ? "1" : "0");
      continue;
    }
    if (name === "band" ? (value || null) === usual : (value ?? null) === usual) continue;
    query.set(name, [value ?? "none"].flat().join(":"));
  }
  if (open.length) query.set("open", open.join());
  if (panels) query.set("panels", panels.join());
  if (code) query.set("code", code);
  return `#${query}`.replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/**
 * Throws an Error that says what is wrong, if the link is damaged.
 * @param {string} hash
 * @param {Source[]} sources
 * @param {string[]} names The settings that there are.
 * @returns {Link}
 */
export function readLink(hash, sources, names) {
  const { v, scenario, open, panels, code, ...given } = Object.fromEntries(
    new URLSearchParams(hash.slice(1)),
  );
  if (v !== VERSION && v !== "1") {
    throw new Error(
      Number(v) > Number(VERSION) ? "It comes from a newer Cutline." : "It has no version.",
    );
  }
  const source = scenario ? sources.find((each) => each.scenario === scenario) : sources[0];
  if (!source) throw new Error(`This site has no scenario called “${scenario}”.`);
  /** @type {Link["settings"]} */
  const changes = {};
  for (const [name, text] of Object.entries(given)) {
    if (!names.includes(name)) throw new Error(`There is no setting called “${name}”.`);
    const parts = text.split(":");
    const numbers = parts.every((part) => NUMBER.test(part) && Number.isFinite(Number(part)));
    if (text !== "none" && !(numbers && parts.length <= (name === "band" ? 2 : 1))) {
      throw new Error(`“${text}” is not a value for ${name}.`);
    }
    changes[name] = text === "none" ? null : parts.length > 1 ? parts.map(Number) : Number(text);
    if (name === MODE) changes[name] = Boolean(changes[name]);
  }
  const settings = { ...source.settings, ...(v === "1" ? fromVersion1(source, changes) : changes) };
  return { source, settings, open: open?.split(","), panels: panels?.split(","), code };
}

/**
 * Where low scores are flagged, version 1 held the threshold and a band's edges negated.
 * @param {Source} source
 * @param {Link["settings"]} old
 */
function fromVersion1({ axis, version_1_threshold }, old) {
  /** @param {number} score */
  const turned = (score) => axis.sign * score + 0;
  /** @type {Link["settings"]} */
  const changes = { threshold: version_1_threshold, ...old };
  if (typeof old.threshold === "number") changes.threshold = turned(old.threshold);
  if (Array.isArray(old.band)) changes.band = ordered(axis, old.band.map(turned));
  return changes;
}
