import { duration } from "./arguments.js";
import { library, type Request } from "./call.js";
import { json } from "./data.js";
import { Replayed } from "./replayed.js";
import { Touchable, type TouchRequest } from "./touchable.js";
import type {
  ExerciseState,
  Lesson,
  LessonInput,
  Move,
  PuzzleInput,
  SessionEvent,
} from "./types.js";

/** About what one takes in the module, most of which is a puzzle's proof. */
const BYTES = 100_000;

/** The lessons that teach the standard game, in order. */
export function course(): Lesson[] {
  return library({ kind: "course" });
}

/** A lesson or a puzzle in play. After each move it waits until you ask for its `reply`. */
export class Exercise extends Touchable {
  readonly #object: Replayed<"Exercise">;

  private constructor(opening: object) {
    super();
    this.#object = new Replayed(opening as Request<"New">, BYTES);
    Object.freeze(this);
  }

  /** The start of a lesson, which may be given as its JSON. */
  static fromLesson(lesson: LessonInput | string): Exercise {
    return new Exercise({ kind: "lesson_exercise", lesson: json(lesson, "lesson") });
  }

  /** The start of a puzzle, which may be given as its JSON. */
  static fromPuzzle(puzzle: PuzzleInput | string): Exercise {
    return new Exercise({ kind: "puzzle_exercise", puzzle: json(puzzle, "puzzle") });
  }

  /** @internal */
  protected call(request: TouchRequest): unknown {
    return this.#object.call(request);
  }

  /** How it stands, with a lesson's words. */
  state(): ExerciseState {
    return this.#object.call({ kind: "state" });
  }

  /** Thinks about its reply for about this many milliseconds, and says whether that is ready. */
  think(ms: number): boolean {
    return this.#object.raw.think(duration(ms));
  }

  /** Answers the learner's move, or takes back one that no longer wins a puzzle in time. */
  reply(): SessionEvent[] {
    return this.report(this.#object.call({ kind: "reply" }));
  }

  /** A move that is right, if the learner is to move. */
  hint(): Move | null {
    return this.#object.call({ kind: "hint" });
  }

  restart(): SessionEvent[] {
    return this.report(this.#object.call({ kind: "restart" }));
  }
}
