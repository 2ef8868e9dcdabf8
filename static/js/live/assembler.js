/** Rebuilds whole frames for one socket: joins `part`s, and merges `changes` into the lesson. */

/** @import { Changes, Frame, Lesson, Part } from "./types.js" */

export class Assembler {
  /** @type {Lesson | null} */
  #lesson = null;
  #text = "";

  /**
   * @param {Frame | Changes | Part} frame
   * @returns {Frame | null} Null until the last part has come.
   */
  take(frame) {
    if (frame.type === "part") {
      const text = this.#text + frame.text;
      this.#text = frame.last ? "" : text;
      return frame.last ? this.take(JSON.parse(text)) : null;
    }
    if (frame.type === "changes") {
      if (!this.#lesson) throw new Error("Changes came before the lesson");
      const lesson = { ...this.#lesson, ...frame.set };
      lesson.pupils = withRows(lesson.pupils, frame.rows.pupils);
      lesson.matches = withRows(lesson.matches, frame.rows.matches);
      return this.take(lesson);
    }
    if (frame.type === "lesson") this.#lesson = frame;
    return frame;
  }
}

/**
 * @template {{id: number}} Row
 * @param {Row[]} list
 * @param {Row[]} rows Each replaces the entry of `list` with the same id.
 */
function withRows(list, rows = []) {
  const changed = new Map(rows.map((row) => [row.id, row]));
  return list.map((row) => changed.get(row.id) ?? row);
}
