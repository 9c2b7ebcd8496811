import * as three from "three";
import type { Body, Island, World } from "underfoot";
import { discard, geometryOf, type Stage } from "./stage.js";

const COLOURS = [0x2ee6d6, 0xff8a3d, 0xc77dff, 0xff5c93, 0x5b9dff, 0xffe45c, 0xa6f04d].map((hex) =>
  new three.Color(hex).toArray(),
);

/** Where the body can stand, with a colour for each island. */
export class Walkable {
  readonly group = new three.Group();
  readonly #stage: Stage;
  readonly #pull = { value: 0 };
  readonly #fill = new three.MeshBasicMaterial({ opacity: 0.3 });
  readonly #border = new three.LineBasicMaterial({ opacity: 0.95 });

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.scene.add(this.group);
    for (const material of [this.#fill, this.#border]) {
      Object.assign(material, { vertexColors: true, transparent: true, depthWrite: false });
      material.clippingPlanes = [stage.cut];
      // Moved toward the eye, it stays in its place in the picture but clears the bumps under it.
      material.onBeforeCompile = (shader) => {
        shader.uniforms.pull = this.#pull;
        shader.vertexShader = `uniform float pull;\n${shader.vertexShader}`.replace(
          "#include <project_vertex>",
          `$&
          float nearer = max(0.5, 0.999 - pull / length(mvPosition.xyz));
          gl_Position = projectionMatrix * vec4(mvPosition.xyz * nearer, 1.0);`,
        );
      };
    }
  }

  show(world: World, body: Required<Body>): Island[] {
    [...this.group.children].forEach(discard);
    this.#stage.redraw();
    const tolerance = Math.max(body.height / 24, world.cell / 4);
    const survey = world.survey(body, tolerance);
    this.#pull.value = 5 * tolerance;
    const tinted = (positions: Float32Array, islands: Uint32Array): three.BufferGeometry => {
      const each = positions.length / islands.length;
      const colors = positions.map((_, at) => colourOf(islands[Math.floor(at / each)])[at % 3]);
      return geometryOf(positions, colors);
    };
    this.group.add(
      new three.Mesh(tinted(survey.positions, survey.triangleIslands), this.#fill),
      new three.LineSegments(tinted(survey.borders, survey.borderIslands), this.#border),
    );
    return survey.islands;
  }
}

/** The largest island has a colour to itself. */
function colourOf(island: number): number[] {
  return COLOURS[island && 1 + ((island - 1) % (COLOURS.length - 1))];
}
