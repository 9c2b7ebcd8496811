// The page's controls and messages. Text goes in only as text, since names come from users' files.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

export function say(id: string, text: string, tone: "good" | "bad" | "" = ""): void {
  Object.assign(element(id), { textContent: text, className: tone });
}

/** A measure, to as many digits as a person wants to read. */
export function rough(value: number): string {
  const size = Math.abs(value);
  return value.toLocaleString("en", { maximumFractionDigits: size < 10 ? 2 : size < 1000 ? 1 : 0 });
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Does something, and shows its error if it fails. */
export function attempt(work: () => void): void {
  try {
    work();
  } catch (error) {
    complain(error);
  }
}

function complain(error: unknown): void {
  say("error", error instanceof Error ? error.message : String(error));
}

let jobs = 0;

/** Does slow work once the page has had the time to say so. */
export async function busy(message: string, work: () => void | Promise<void>): Promise<void> {
  jobs++;
  document.body.ariaBusy = "true";
  say("busy", message);
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  try {
    await work();
  } catch (error) {
    complain(error);
  }
  if (--jobs === 0) {
    document.body.ariaBusy = "false";
    say("busy", "");
  }
}

/** A range to drag, beside a box that also takes numbers beyond it. */
export class Slider {
  readonly row = make("div", { className: "slider" });
  readonly #range = make("input", { type: "range" });
  readonly #box = make("input", { type: "number", step: "any" });
  #value = 0;

  constructor(label: string, changed?: () => void) {
    this.#range.ariaLabel = this.#box.ariaLabel = label;
    this.row.append(make("span", { textContent: label }), this.#range, this.#box);
    const take = (input: HTMLInputElement): void => {
      const value = input.valueAsNumber;
      this.value = Number.isFinite(value) ? Math.max(value, Number(this.#range.min)) : this.#value;
      changed?.();
    };
    this.#range.addEventListener("input", () => take(this.#range));
    this.#box.addEventListener("change", () => take(this.#box));
  }

  get value(): number {
    return this.#value;
  }

  set value(value: number) {
    this.#value = value;
    this.#range.value = this.#box.value = String(Number(value.toPrecision(5)));
  }

  span(min: number, max: number, step: number, value: number): this {
    Object.assign(this.#range, { min, max, step });
    this.value = value;
    return this;
  }
}
