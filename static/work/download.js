// "Download my work".

import { download } from "../download.js";
import { writeWork } from "./file.js";
import { NAME } from "./items.js";
import { course, work } from "./work.js";

export function downloadWork() {
  work.refresh();
  if (!work.learner) work.set(NAME, { text: "" }); // Even an empty file has a learner's id.
  const words = `${course.title} work ${work.text(NAME) || work.learner?.slice(0, 6)}`;
  const name = words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  download(
    `${name.join("-").slice(0, 80)}.json`,
    writeWork(course, work.items),
    "application/json",
  );
}
