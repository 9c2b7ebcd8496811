import type { Body } from "underfoot";
import { element, Slider } from "./page.js";

const MEASURES = ["radius", "height", "step", "slope", "drop", "jump"] as const;

/** The sliders for the body. */
export class BodyPanel {
  readonly #sliders: Record<(typeof MEASURES)[number], Slider>;
  #others = { climb: false, flags: 0 };

  constructor(changed: () => void) {
    const sliders = MEASURES.map(
      (it) => [it, new Slider(it[0].toUpperCase() + it.slice(1), changed)] as const,
    );
    this.#sliders = Object.fromEntries(sliders) as Record<(typeof MEASURES)[number], Slider>;
    element("body").append(...sliders.map(([, slider]) => slider.row));
  }

  get body(): Required<Body> {
    const measures = MEASURES.map((it) => [it, this.#sliders[it].value]);
    return { ...this.#others, ...Object.fromEntries(measures) };
  }

  /** Sets the sliders, with ranges that suit the body and the bake's cell. */
  reset(body: Required<Body>, cell: number): void {
    const { radius, height, step, slope, drop, jump } = this.#sliders;
    const unit = Math.max(body.height / 1.8, 2 * cell);
    const fine = 10 ** Math.round(Math.log10(unit)) / 20;
    radius.span(0, 2 * unit, fine, body.radius);
    height.span(fine, 6 * unit, fine, body.height);
    step.span(0, 2 * unit, fine, body.step);
    slope.span(0, 90, 1, body.slope);
    drop.span(0, 8 * unit, fine, body.drop);
    jump.span(0, 6 * unit, fine, body.jump);
    this.#others = { climb: body.climb, flags: body.flags };
  }
}
