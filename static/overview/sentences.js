// What the overview says of a class and its files.

import { leftOver } from "./result.js";
import { sameName } from "./roster.js";
import { hardTasks } from "./tally.js";

/**
 * @typedef {import("./tally.js").Tally} Tally
 * @typedef {import("./roster.js").Learner} Learner
 */

const MOST_NAMED = 3;
const list = new Intl.ListFormat("en-GB");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Tally} tally */
export function finding(tally) {
  const { rows, columns, begun, finished } = tally;
  const everyone = counted(rows.length, "learner");
  if (!begun) return "No file has any work on this lesson.";
  if (!columns.length) return `${begun} of ${everyone} wrote notes.`;
  const tasks = columns.length === 1 ? "the task" : `all ${columns.length} tasks`;
  const who = finished ? `${finished} of ${everyone}` : "No learner has";
  return `${who} answered ${tasks}${hardest(tally)}.`;
}

/** @param {Tally} tally */
function hardest(tally) {
  const hard = hardTasks(tally).filter(({ task }) => !task.predict);
  if (!hard.length) return "";
  const { trouble, known } = hard[0];
  const numbers = hard.filter((each) => each.trouble === trouble).map(({ task }) => task.number);
  if (numbers.length === 1) {
    return `, and task ${numbers[0]} was the hardest: ${trouble} of ${known} had trouble`;
  }
  if (numbers.length > MOST_NAMED) return `, and no task stood out as the hardest`;
  const named = list.format(numbers.sort((a, b) => a - b).map(String));
  return `, and tasks ${named} were the hardest: ${trouble} had trouble with each`;
}

/** Where the numbers come from. @param {Learner[]} learners */
export function source(learners) {
  const older = learners.flatMap((learner) => learner.older).length;
  const whose = learners.length === 1 ? "1 learner’s file" : `${learners.length} learners’ files`;
  const replaced = older ? `, leaving out ${counted(older, "older file")}` : "";
  return `From ${whose}${replaced}. The results are self-reported: a learner can open any answer, or edit the file.`;
}

/**
 * What is in the files that were read, but not in the results.
 * @param {Learner[]} learners
 * @param {import("./result.js").Lesson[]} lessons
 */
export function cautions(learners, lessons) {
  const said = [];
  for (const learner of learners) {
    for (const file of learner.older) {
      if (!file.name.trim() || sameName(file, learner)) continue;
      said.push(
        `${file.fileName}, with the name “${file.name}”, was left out as an older file of ${learner.label}. If these are two people, they shared a browser or a file.`,
      );
    }
  }
  const holders = learners.filter((learner) => leftOver(learner, lessons).length).length;
  if (holders) {
    said.push(
      `${counted(holders, "learner")} worked on tasks or lessons that the course no longer has. That work is only in the CSV.`,
    );
  }
  return said;
}
