// A tick against nearby-js: every object moves, and then every object asks who is near it and
// reads each answer. It fails if an answer differs. OBJECTS in the environment sets their number.

import assert from "node:assert/strict";
import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { Nearby } from "underfoot";
import {
  byObject,
  type Contender,
  COUNT,
  inBulk,
  Original,
  type Scene,
  scene,
} from "./contenders.js";

const side = (density: number, axes: number): number => (COUNT / density) ** (1 / axes);
const EXTENTS = {
  "3D": Array<number>(3).fill(side(0.02, 3)),
  "2D": [side(0.1, 2), side(0.1, 2), 0],
};

const CONTENDERS = {
  theirs: (boxes: Scene): Contender => byObject(Original, boxes, false),
  theirsFiltered: (boxes: Scene): Contender => byObject(Original, boxes, true),
  dropIn: (boxes: Scene): Contender => byObject(Nearby, boxes, false),
  bulk: inBulk,
};

interface Job {
  contender: keyof typeof CONTENDERS;
  extent: number[];
}

/** The tick of median length, and the answers of all. */
interface Outcome {
  move: number;
  ask: number;
  answers: Float64Array[];
}

/** The processor time of some work in milliseconds, that of the garbage collector's threads too. */
function timed(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function run(job: Job): Outcome {
  const boxes = scene(job.extent);
  const contender = CONTENDERS[job.contender](boxes);
  const answers = boxes.centres.slice(1).map(() => new Float64Array(2 * COUNT));
  const ticks = answers.map((into, tick) => ({
    move: timed(() => contender.move(boxes.centres[tick + 1])),
    ask: timed(() => contender.ask(boxes.centres[tick + 1], into)),
  }));
  const sorted = ticks.slice(1).sort((a, b) => a.move + a.ask - (b.move + b.ask));
  return { ...sorted[sorted.length >> 1], answers };
}

/** Each has a worker to itself, so that none inherits another's heap or compiled code. */
async function runApart(job: Job): Promise<Outcome> {
  const worker = new Worker(new URL(import.meta.url), { workerData: job });
  const [[outcome]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
  return outcome;
}

async function race(): Promise<void> {
  console.log(`${COUNT} objects, node ${process.version}; milliseconds to move + to query\n`);
  console.log("| Scene | Our calls | Found a query | `nearby-js` | Underfoot | Times faster |");
  console.log("|---|---|---|---|---|---|");
  const pairs = [
    ["`update`, `query`", "theirs", "dropIn"],
    ["`updateAll`, `withinAll`", "theirsFiltered", "bulk"],
  ] as const;
  for (const [name, extent] of Object.entries(EXTENTS)) {
    for (const [calls, peer, own] of pairs) {
      const theirs = await runApart({ contender: peer, extent });
      const ours = await runApart({ contender: own, extent });
      assert.deepEqual(ours.answers, theirs.answers);
      const found = ours.answers[0].reduce((sum, count, at) => (at % 2 ? sum : sum + count), 0);
      const times = [theirs, ours].map(({ move, ask }) => `${move.toFixed(0)} + ${ask.toFixed(0)}`);
      const ratio = (theirs.move + theirs.ask) / (ours.move + ours.ask);
      const row = [name, calls, (found / COUNT).toFixed(0), ...times, ratio.toFixed(1)];
      console.log(`| ${row.join(" | ")} |`);
    }
  }
}

if (parentPort) parentPort.postMessage(run(workerData));
else await race();
