/** A working copy of an event's files, on which jobs are done one after another. */
import type { Answer, Change, Contents, Files, Options, Request } from "../../engine/types";
import type { Link } from "../link/link";
import { Refusal } from "./answers";
import { aboutEvent, aboutRules, ADJUSTMENTS, bytesOf, ENTRANTS, RESULTS, textOf } from "./files";

export const LISTS = { results: RESULTS, entrants: ENTRANTS, adjustments: ADJUSTMENTS };
export type List = keyof typeof LISTS;

/** The options that make `rows` and `enter` be about a list, which need not exist yet. */
export function within(list: List): Options {
  return {
    in: list,
    ...(list === "entrants" && { entrants: ENTRANTS }),
    ...(list === "adjustments" && { adjust: ADJUSTMENTS }),
  };
}

export class Desk {
  constructor(
    readonly link: Link,
    public files: Files = {},
  ) {}

  /** With null, removes the file. */
  write(name: string, contents: Contents | null): void {
    const others = Object.entries(this.files).filter(([other]) => other !== name);
    this.files = Object.fromEntries(contents === null ? others : [...others, [name, contents]]);
  }

  /** Does a job and makes its changes, or throws a Refusal. */
  async do(request: Request): Promise<Answer> {
    const answer = await this.link.ask(request);
    if (answer.status !== "done") throw new Refusal(answer.diagnostics);
    for (const change of answer.changes) this.#make(change);
    return answer;
  }

  configure(options: Options): Promise<Answer> {
    return this.do(aboutRules(this.files, "configure", options));
  }

  /** Adds a row or, given its line, changes or removes one. */
  enter(list: List, options: Options, ...line: string[]): Promise<Answer> {
    return this.do(aboutEvent(this.files, "enter", { ...within(list), ...options }, ...line));
  }

  /** Adds all the rows of another file, which does not become one of the event's. */
  enterFrom(list: List, name: string, contents: Contents, options: Options = {}): Promise<Answer> {
    return this.enterFromAll(list, [[name, contents]], options);
  }

  /** The same for several files of results, such as one for each round. */
  enterFromAll(
    list: List,
    sources: (readonly [string, Contents])[],
    options: Options,
  ): Promise<Answer> {
    const added = sources.map(([name, contents]) => [`from/${name}`, contents] as const);
    const files = { ...this.files, ...Object.fromEntries(added) };
    const from = added.map(([name]) => name);
    return this.do(aboutEvent(files, "enter", { ...within(list), ...options, from }));
  }

  #make({ kind, name, contents, offset }: Change): void {
    const kept = () => textOf(bytesOf(this.files[name] ?? "").subarray(0, offset));
    this.write(name, kind === "append" ? kept() + textOf(contents) : contents);
  }
}
