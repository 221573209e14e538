/** Bad input. The call that threw it has changed nothing. */
export class MerelsError extends Error {
  override readonly name = "MerelsError";
  /** The stable name of the cause, such as "occupied". It is the same in every language. */
  readonly code: string;
  /** For a record, the line of the text. */
  readonly line: number | undefined;

  constructor(message: string, code: string, line?: number) {
    super(message);
    this.code = code;
    this.line = line;
  }
}
