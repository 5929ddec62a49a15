/**
 * Reading the rows of the results. Each has its cells as typed and, unless the event has an error,
 * what the engine made of it in the `scored.` cells. These prefer the second, and fall to the first.
 */
import type { Cells } from "../event/answers";
import { hasSideRows, numbersIn } from "../event/sideRows";
import { listed, ordinal } from "../parts/words";

/** "a" or "b" or, where each side has a row, its number. */
export type Side = string;

export function seatsOf(match: Cells): Side[] {
  return hasSideRows(match) ? numbersIn(match) : ["a", "b"];
}

export function nameColumn(side: Side): string {
  return Number(side) ? `${side}.name` : side;
}

/** What the engine made of one side, such as its `points`. */
export function scoredOf(match: Cells, side: Side, part: string): string {
  return match[Number(side) ? `${side}.scored.${part}` : `scored.${side}.${part}`] ?? "";
}

function either(match: Cells, column: string): string {
  return (match["scored.state"] ? match[`scored.${column}`] : match[column]) ?? "";
}

/** Null for a bye's missing side. */
export function sideOf(match: Cells, side: Side): string | null {
  if (Number(side))
    return (match["scored.state"] ? scoredOf(match, side, "name") : match[nameColumn(side)]) ?? "";
  const name = either(match, side);
  return /^(|-|bye|\(bye\))$/i.test(name) ? null : name;
}

export function sidesOf(match: Cells): (string | null)[] {
  return seatsOf(match).map((side) => sideOf(match, side));
}

export function teamsOf(match: Cells): string[] {
  return seatsOf(match)
    .map((side) => scoredOf(match, side, "team"))
    .filter(Boolean);
}

/** Of the team match that a game is part of: `match`, `a`, `b`, `score`, `winner` or `figures`. */
export function teamMatchOf(game: Cells, part: string): string {
  return game[`scored.teams.${part}`] ?? game[`1.scored.teams.${part}`] ?? "";
}

export const isBye = (match: Cells) => sidesOf(match).filter(Boolean).length < 2;

export const roundOf = (match: Cells) => either(match, "round");
export const divisionOf = (match: Cells) => either(match, "division");
export const groupOf = (match: Cells) => either(match, "group");

/** The columns that say where a match is, and not how it went. */
const PLACING =
  /^(\d+\.)?(line|round|label|table|match|division|stage|group|name|team|[ab](\.team)?|scored\..*)$/;

function typedResult(match: Cells): [string, string | undefined][] {
  return Object.entries(match).filter(([column, cell]) => cell && !PLACING.test(column));
}

function stateOf(match: Cells): string {
  if (match["scored.state"]) return match["scored.state"];
  if (typedResult(match).length > 0) return "played";
  return isBye(match) ? "bye" : "fixture";
}

export const isFixture = (match: Cells) => stateOf(match) === "fixture";
/** Nothing has been entered for it, though it may score, as a bye or a drop's forfeit does. */
export const isUnplayed = (match: Cells) => isFixture(match) || typedResult(match).length === 0;

/** The label of a match or a bye that was added by hand, which unpairing leaves alone. */
export const ARRANGED = "Arranged";

/** Between two sides it is their score, and among more their place. */
export function scoreOf(match: Cells, side: Side): string | undefined {
  if (Number(side)) {
    const place = Number(scoredOf(match, side, "place"));
    if (scoredOf(match, side, "state") === "forfeit") return "Forfeit";
    return place && !isBye(match) ? ordinal(place) : match[`${side}.place`];
  }
  if (match["scored.state"]) return match[`scored.${side}.score`];
  const first = typedResult(match).find(([column]) => /^[ab]\./.test(column));
  return first && match[side + first[0].slice(1)];
}

export function titleOf(match: Cells): string {
  const names = sidesOf(match).filter((name) => name !== null);
  if (names.length < 2) return `${names[0] ?? ""}'s bye`;
  return names.length === 2 ? names.join(" v ") : listed(names);
}

export function namesIn(matches: Cells[]): string[] {
  return [...new Set(matches.flatMap(sidesOf))].filter((name) => name !== null);
}

function haveSameSides(one: Cells, other: Cells): boolean {
  const [ours, theirs] = [one, other].map((match) => JSON.stringify(sidesOf(match).sort()));
  return ours === theirs;
}

/** A live match between its sides would be entered as this one, and not as an earlier fixture. */
export function isNextMeeting(match: Cells, all: Cells[]): boolean {
  const meetings = all.filter((other) => isFixture(other) && haveSameSides(match, other));
  return roundsOf(meetings)[0]?.matches[0]?.line === match.line;
}

/** Under `sides all`, those of its table who have no row in it. */
export function absentFrom(match: Cells, all: Cells[], entrants: Cells[]): string[] {
  const sectionOf = (each: Cells) =>
    [divisionOf(each), either(each, "stage"), groupOf(each)].join("\n");
  const own = all.filter((other) => sectionOf(other) === sectionOf(match));
  const division = all.filter((other) => divisionOf(other) === divisionOf(match));
  const listedHere = entrants
    .filter(
      (entrant) =>
        own.length === division.length && [divisionOf(match), ""].includes(entrant.division ?? ""),
    )
    .map(({ name = "" }) => name);
  const present = new Set(sidesOf(match));
  return [...new Set([...namesIn(own), ...listedHere])].filter((name) => !present.has(name));
}

export interface Progress {
  /** The latest round with a row, or 0. */
  last: number;
  /** The first round that a new arrival could still play in. */
  next: number;
}

export function progressOf(matches: Cells[]): Progress {
  const latest = (some: Cells[]) =>
    some.reduce((most, match) => Math.max(most, Number(roundOf(match)) || 0), 0);
  const begun = latest(matches.filter((match) => !isUnplayed(match)));
  const isUnderWay = matches.some((match) => isFixture(match) && Number(roundOf(match)) === begun);
  return { last: latest(matches), next: isUnderWay ? begun : begun + 1 };
}

/** A list that was kept by hand may say `no` for the others. */
export function hasDropped({ dropped = "" }: Cells): boolean {
  return !/^(|-|no?|f|false)$/i.test(dropped);
}

/** Those who are taking part in a numbered round, but have no row in it. */
export function missingFrom({ key, matches }: Round, entrants: Cells[]): string[] {
  const present = new Set(namesIn(matches));
  const isDue = (entrant: Cells) =>
    Number(entrant.joined ?? 0) <= Number(key) &&
    (!hasDropped(entrant) || Number(entrant.dropped) >= Number(key));
  const names = entrants.filter(isDue).map(({ name = "" }) => name);
  return key ? names.filter((name) => !present.has(name)) : [];
}

export interface Round {
  /** Its number, or whatever was typed for it. */
  key: string;
  title: string;
  matches: Cells[];
  toPlay: number;
}

export function roundsOf(matches: Cells[]): Round[] {
  const keys = [...new Set(matches.map(roundOf))].sort((a, b) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  return keys.map((key) => {
    const own = matches.filter((match) => roundOf(match) === key);
    const title = /^\d+$/.test(key) ? `Round ${key}` : key || "Matches";
    return { key, title, matches: own, toPlay: own.filter(isFixture).length };
  });
}

/** As on the results page, a postponed match does not hold up a later round that has begun. */
export function currentOf(rounds: Round[]): Round | undefined {
  const results = rounds.map(({ matches }) => matches.filter((match) => !isUnplayed(match)).length);
  const after = (i: number) => results.slice(i + 1).reduce((sum, count) => sum + count, 0);
  return (
    rounds.find(({ toPlay }, i) => toPlay > 0 && !results[i + 1] && toPlay >= after(i)) ??
    rounds.findLast(({ toPlay }) => toPlay > 0)
  );
}
