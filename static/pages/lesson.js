// The script of a lesson, its worksheet and its key.
import { mountLesson } from "../lesson/lesson.js";
import { keepPlace } from "../lesson/place.js";
import { mountInTurns } from "../lesson/turns.js";
import { startPage } from "../main.js";

const parts = startPage((explorers, cells) => mountLesson(document, explorers, cells));
keepPlace(mountInTurns(parts));
