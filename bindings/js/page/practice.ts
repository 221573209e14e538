// The screen of a lesson or a puzzle, and the dialog that offers them.

import { course, Exercise, type ExerciseState, type Lesson, type PuzzleOptions } from "merels";
import { ask } from "./computer.js";
import { Dialog } from "./dialog.js";
import { byId, enable, make, onClick } from "./dom.js";
import { language, say, sentences } from "./language.js";
import type { Navigation } from "./navigation.js";
import { board, enter, notify, pause, whenAnswered, whileShown } from "./screen.js";
import { changeSettings, settings } from "./settings.js";
import type { Language } from "./words/en.js";

/** The lowest level of the computer that solves a puzzle of each kind. */
const DIFFICULTIES = { easy: 1, medium: 5, hard: 8 };
/** Short enough to leave room in a frame. */
const SLICE_MS = 8;

interface Task {
  title(): string;
  exercise: Exercise;
  describe(state: ExerciseState): string;
  onSolved?(): void;
  next(): void;
}

function practise(task: Task, go: Navigation): void {
  const { title, exercise, describe, onSolved, next } = task;
  const again = () => practise(task, go);
  const shown = enter({ name: "practice", source: exercise, listener: draw, again });
  let isReplying = false;

  async function reply(): Promise<void> {
    isReplying = true;
    await pause();
    while (!shown.aborted && !exercise.think(SLICE_MS))
      await new Promise((resume) => setTimeout(resume));
    isReplying = false;
    if (!shown.aborted && exercise.state().status === "waiting") exercise.reply();
    if (!shown.aborted) draw();
  }

  function draw(): void {
    const state = exercise.state();
    notify(describe(state));
    byId("task-steps").textContent = say("steps_done", { step: state.step, steps: state.steps });
    enable({ "task-hint": state.status === "playing" });
    byId("next").classList.toggle("primary", state.status === "solved");
    if (state.status === "solved") onSolved?.();
    if (state.status === "waiting" && !isReplying) void reply();
  }

  const actions = {
    "task-hint": () => Object.assign(board, { hint: exercise.hint() }),
    restart: () => exercise.restart(),
    next,
    "end-practice": go.play,
  };
  onClick(actions, shown);
  byId("task-title").textContent = title();
  scrollTo(0, 0);
  draw();
}

function textsOf({ title, conclusion, steps }: Language["lessons"][string]): unknown[] {
  return [title, conclusion, ...steps.flatMap((step) => [step.text, step.capture_text])];
}

/** A text at a time, so that a lesson can change its language on the way. */
function translate(lesson: Lesson, text: string): string {
  const words = language.lessons[lesson.id] ?? lesson;
  return `${textsOf(words)[textsOf(lesson).indexOf(text)] ?? text}`;
}

/** Starts the first of these lessons. Puzzles follow the last. */
function startLessons([lesson, ...rest]: Lesson[], go: Navigation): void {
  if (!lesson) {
    startPuzzle("easy", go);
    return;
  }
  const task: Task = {
    title: () => translate(lesson, lesson.title),
    exercise: Exercise.fromLesson(lesson),
    describe: ({ text }) => translate(lesson, text ?? ""),
    onSolved: () => changeSettings({ lessons: [...new Set([...settings().lessons, lesson.id])] }),
    next: () => startLessons(rest, go),
  };
  practise(task, go);
}

function puzzleOptions(kind: "daily" | keyof typeof DIFFICULTIES): PuzzleOptions {
  if (kind !== "daily") return { difficulty: DIFFICULTIES[kind] };
  const now = new Date();
  return { seed: now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate() };
}

function startPuzzle(kind: "daily" | keyof typeof DIFFICULTIES, go: Navigation): void {
  const signal = whileShown();
  notify(say("thinking"));
  whenAnswered(ask(["puzzle", puzzleOptions(kind)], signal), signal, (puzzle) => {
    if (!puzzle) return;
    const exercise = Exercise.fromPuzzle(puzzle);
    const solver = exercise.view().side_to_move;
    const [moves, { themes }] = [Math.ceil(puzzle.turns / 2), puzzle];
    function describe({ status, was_wrong, step }: ExerciseState): string {
      const goal = say("puzzle_goal", { side: language.board[solver], moves });
      if (status === "solved")
        return sentences(say("solved"), ...themes.map((it) => `${language.themes[it]}.`));
      if (status === "waiting") return goal;
      return sentences(was_wrong ? say("puzzle_wrong") : step > 0 && say("puzzle_right"), goal);
    }
    const next = () => startPuzzle(kind === "daily" ? "medium" : kind, go);
    practise({ title: () => say(`puzzle_${kind}`), exercise, describe, next }, go);
  });
}

/** Gives the function that opens it. */
export function learnDialog(go: Navigation): () => void {
  const dialog = new Dialog("learn");
  for (const kind of ["daily", "easy", "medium", "hard"] as const)
    onClick({ [`puzzle-${kind}`]: () => startPuzzle(kind, go) });
  return () => {
    const done = settings().lessons;
    const items = course().map((lesson, index, all) => {
      const [id, title] = [lesson.id, translate(lesson, lesson.title)];
      const tick = make(
        "span",
        { className: "muted" },
        done.includes(id) ? say("lesson_done") : "",
      );
      const button = make(
        "button",
        { type: "submit", onclick: () => startLessons(all.slice(index), go) },
        title,
        tick,
      );
      return make("li", {}, button);
    });
    byId("lessons").replaceChildren(...items);
    dialog.open();
  };
}
