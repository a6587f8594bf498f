// Which course this page belongs to. The builder writes it into every page.

import { one } from "../dom.js";

/**
 * @typedef {object} Course
 * @property {string[]} ids Work under any of these is this course's. New work goes under the first.
 * @property {string} title
 * @property {string[]} lessons
 */

/** @returns {Course} */
export const thisCourse = () => JSON.parse(one(document, "#cutline-course").textContent);
