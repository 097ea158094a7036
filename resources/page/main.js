// Put the live lesson in the place of the still handout. Where that fails, the handout stays.

import { simulate } from "./case.js";
import { Lesson } from "./lesson.js";

async function begin() {
  const lesson = new Lesson();
  await lesson.follow();
  document.body.prepend(lesson.root);
  document.documentElement.classList.add("live");
  addEventListener("hashchange", () => lesson.follow());
  addEventListener("keydown", (event) => {
    const turns = /** @type {Record<string, HTMLElement>} */ ({ PageUp: lesson.back, PageDown: lesson.forward });
    const pressed = event.key === " " ? lesson.player.play : turns[event.key];
    if (!pressed || event.target !== document.body) return;
    event.preventDefault();
    pressed.click();
  });
  return lesson;
}

window.odegui = { simulate, lesson: begin() };
