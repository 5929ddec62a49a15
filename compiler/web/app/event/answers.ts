/** Reading the engine's answers. */
import type { Answer, Diagnostic } from "../../engine/types";
import { textOf } from "./files";

/** A table's row, by its columns' names. An empty cell is "". */
export type Cells = Readonly<Partial<Record<string, string>>>;

/** What `describe` says of the rules. */
export interface Outline {
  title: string | null;
  entrants: string | null;
  adjustments: string | null;
  seed: string | null;
  start: string | null;
  uses: string[];
  templates: string[];
  scheduled: boolean;
  params: { name: string; value: string; kind: string; about: string | null }[];
  traits: { name: string; kind: string }[];
  divisions: string[];
  stages: { name: string; kind: string }[];
  balances_tables: boolean;
  /** Some stage has `until`, `spare` or `lineup`. */
  rests_some: boolean;
  teams: boolean;
  pairs_teams: boolean;
  sides: { text: string; least: number; most: number } | null;
  format: { unit: string; tiers: string[] } | null;
  primary: string | null;
  gap: string | null;
  adjustable: { name: string; label: string | null }[];
  team_adjustable: Outline["adjustable"];
}

export function rowsOf(answer: Answer | undefined): Cells[] {
  const { columns = [], rows = [] } = answer?.tables[0] ?? {};
  return rows.map((row) => Object.fromEntries(columns.map(({ name }, i) => [name, row[i] ?? ""])));
}

/** The text of an answer that was asked for as JSON, or undefined unless the job is done. */
export function jsonOf(answer: Answer | undefined): unknown {
  return answer?.status === "done" ? JSON.parse(textOf(answer.text)) : undefined;
}

/** A job that failed, thrown so that the change of which it was a part is given up. */
export class Refusal extends Error {
  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics[0]?.message);
  }
}

/** Anything that was thrown, in the form in which the engine tells of trouble. */
export function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof Refusal) return error.diagnostics;
  const message = error instanceof Error ? error.message : String(error);
  const place = { file: null, line: 0, column: 0, option: null, field: null };
  return [{ severity: "error", code: "app", message, help: null, hints: [], ...place }];
}

export function failure(error: unknown): Answer {
  const nothing = { text: "", tables: [], changes: [], summary: null, follow_up: null };
  return { status: "failed", diagnostics: diagnosticsOf(error), ...nothing };
}
