// Put the live lesson in the place of the still handout. Where that fails, the handout stays.

import { readAddress } from "./address.js";
import { Lesson } from "./lesson.js";
import { simulate } from "./simulate.js";

async function begin() {
  const lesson = new Lesson();
  const followAddress = () => {
    const { number, settings } = readAddress();
    return lesson.open(number, settings);
  };
  await followAddress();
  document.body.prepend(lesson.root);
  document.documentElement.classList.add("live");
  addEventListener("hashchange", followAddress);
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
