// The script of a lesson, its worksheet and its key.
import { mountLesson } from "../lesson/lesson.js";
import { startPage } from "../main.js";

startPage((explorers, cells) => mountLesson(document, explorers, cells));
