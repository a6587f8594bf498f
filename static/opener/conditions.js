// The dialog's "Only rows where": a column and a value for each condition, and room for one more.
import { element } from "../dom.js";

/** @typedef {[column: string, value: string | null]} Condition Python fills in a null value. */

/**
 * @param {HTMLElement} holder
 * @param {{where: Condition[], names: string[], values: Record<string, string[]>}} shown
 * @param {(where: Condition[]) => void} onChange
 */
export function showConditions(holder, { where, names, values }, onChange) {
  /** @type {(place: number, ...put: Condition[]) => void} */
  const replace = (place, ...put) =>
    onChange([...where.slice(0, place), ...put, ...where.slice(place + 1)]);

  /** @type {(condition: Condition, place: number) => HTMLElement} */
  const row = ([column, value], place) => {
    const isRepeat = where.slice(0, place).some(([other]) => other === column);
    const words = place ? `${isRepeat ? "Or" : "And"} where` : "Only rows where";
    const columns = menu(
      `open-where-${place}`,
      ["", ...names],
      column,
      place ? "None" : "All rows",
    );
    columns.onchange = () =>
      columns.value ? replace(place, [columns.value, null]) : replace(place);
    const controls = element("div", { className: "opener-condition" }, columns);
    if (column) {
      const held = menu(`open-where-${place}-value`, values[column], value ?? "", "(empty)");
      held.ariaLabel = `Value of ${column}`;
      held.onchange = () => replace(place, [column, held.value]);
      controls.append("is", held);
    }
    const label = element("label", { htmlFor: columns.id }, words);
    return element("div", { className: "opener-choice" }, label, controls);
  };
  holder.replaceChildren(...where.map(row), row(["", null], where.length));
}

/** @type {(id: string, values: string[], chosen: string, blank: string) => HTMLSelectElement} */
function menu(id, values, chosen, blank) {
  const options = values.map((value) => element("option", { value }, value || blank));
  const select = document.createElement("select");
  select.append(...options);
  select.id = id;
  select.value = chosen;
  return select;
}
