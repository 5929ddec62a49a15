/** The npm package's API, for Node and browsers. docs/installing.md describes it. */
import { Engine } from "./engine";
import { compilePayload, startZ3, takePayload } from "./payload";
import type { Answer, Request } from "./types";
import type { Z3 } from "./z3";

export type * from "./types";

let engineModule: Promise<WebAssembly.Module> | undefined;
let z3Module: Promise<WebAssembly.Module> | undefined;

/** The script runs only once, so what it gives is kept. A failure to fetch it is not. */
async function loadEngine(): Promise<WebAssembly.Module> {
  await import("payload:engine");
  return (engineModule ??= compilePayload(takePayload(ENGINE_PAYLOAD)));
}

async function loadZ3(): Promise<WebAssembly.Module> {
  await import("payload:z3");
  return (z3Module ??= compilePayload(takePayload(Z3_PAYLOAD)));
}

export interface Scorec {
  /**
   * Does a job, in this thread. Mistakes in the request, the rules or the data come as the answer's
   * diagnostics: it rejects only if there is no memory, or the WebAssembly cannot be loaded.
   */
  ask(request: Request): Promise<Answer>;
}

export interface Settings {
  /** With `false`, Z3 is never loaded, and whatever needs a proof is reported as unproved. */
  proofs?: boolean;
}

/** Nothing is loaded until it is needed: the engine by the first request, Z3 by the first proof. */
export function createScorec({ proofs = true }: Settings = {}): Scorec {
  let engine: Engine | undefined;
  let z3: Z3 | undefined;
  let timesWanted = 0;
  const prover = () => (timesWanted++, z3);

  async function answer(request: Request): Promise<Answer> {
    engine ??= await Engine.start(await loadEngine(), prover);
    const before = timesWanted;
    const first = engine.answer(request);
    if (z3 || !proofs || timesWanted === before) return first;
    // A job changes nothing outside its answer, so it can simply be done again.
    z3 = await startZ3(await loadZ3());
    return engine.answer(request);
  }

  let last: Promise<unknown> = Promise.resolve();
  return {
    ask(request) {
      const answered = last.then(() => answer(request));
      last = answered.catch(() => (engine = z3 = undefined));
      return answered;
    },
  };
}
