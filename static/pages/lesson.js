// The script of a lesson, its worksheet and its key.
import { mountLesson } from "../lesson/lesson.js";
import { mountInTurns } from "../lesson/turns.js";
import { startPage } from "../main.js";

mountInTurns(startPage((explorers, cells) => mountLesson(document, explorers, cells)));
