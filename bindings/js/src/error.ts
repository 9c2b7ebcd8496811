/**
 * What sort of thing went wrong. After any but `internal`, which is a fault of ours, nothing has
 * changed and every object still works.
 */
export type ErrorKind =
  | "invalid_input"
  | "not_found"
  | "too_large"
  | "corrupt"
  | "unsupported"
  | "not_loaded"
  | "not_started"
  | "internal";

/** A refused call. Its message names the argument or the file, and the cause. */
export class UnderfootError extends Error {
  override readonly name = "UnderfootError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}
