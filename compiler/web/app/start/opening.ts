/** From files that someone has chosen to an event. The user confirms what each file is. */
import { unzipSync } from "fflate";

import type { Contents, Files } from "../../engine/types";
import { jsonOf, type Outline, Refusal } from "../event/answers";
import { type Desk, type List, LISTS, within } from "../event/desk";
import { aboutEvent, aboutRules, LOG, RESULTS, ruleFiles, RULES } from "../event/files";
import type { Link } from "../link/link";
import { type ChosenFile, LARGEST_FILE_MB } from "../parts/fields";

export const ROLES = {
  rules: "The rules",
  used: "Rules that those use",
  entrants: "The entrants",
  results: "The results",
  both: "The entrants and the results",
  adjustments: "Penalties and bonuses",
  log: "A live match",
  none: "Leave it out",
};
export type Role = keyof typeof ROLES;
export type CastFile = ChosenFile & { role: Role };

/** In the order in which each needs those before it. */
const DATA: List[] = ["entrants", "results", "adjustments"];

const GUESSES: [RegExp, Role][] = [
  [/(^|\/)rules\.score$/i, "rules"],
  [/\.score$/i, "used"],
  [/\.log$/i, "log"],
  [/\.(md|html?|pdf|png|jpe?g|scb)$/i, "none"],
  [/result|match|game|round/i, "results"],
  [/adjust|penalt|bonus/i, "adjustments"],
  [/entrant|player|team|roster|name/i, "entrants"],
];

function filesFor(list: List | "rules" | "log", files: CastFile[]): CastFile[] {
  const isShared = list === "entrants" || list === "results";
  return files.filter(({ role }) => role === list || (role === "both" && isShared));
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function filesIn({ name, bytes }: ChosenFile): ChosenFile[] {
  let room = LARGEST_FILE_MB * 1e6;
  let entries;
  try {
    entries = unzipSync(bytes, {
      filter: (entry) =>
        !/\/$|(^|\/)(\.|__MACOSX)/.test(entry.name) && (room -= entry.originalSize) > 0,
    });
  } catch {
    throw new Error(`\`${name}\` is damaged, and cannot be unpacked`);
  }
  if (room <= 0) throw new Error(`\`${name}\` holds more than ${String(LARGEST_FILE_MB)} MB`);
  const paths = Object.keys(entries);
  const folder = /^[^/]*\//.exec(paths[0] ?? "")?.[0] ?? "";
  const start = paths.every((path) => path.startsWith(folder)) ? folder.length : 0;
  return Object.entries(entries).map(([path, bytes]) => ({ name: path.slice(start), bytes }));
}

/** With each zip file's contents in its place. */
export function unpacked(files: ChosenFile[]): ChosenFile[] {
  return files.flatMap((file) => (/\.zip$/i.test(file.name) ? filesIn(file) : file));
}

/** Whether it is New Recruit's JSON with a scoring system. Any other JSON is a list of rows. */
export function holdsScoring({ name, bytes }: ChosenFile): boolean {
  const members = /"(scoring|functions)"\s*:\s*[[{]|"points"\s*:\s*\[\s*\{/;
  return /\.json$/i.test(name) && members.test(new TextDecoder().decode(bytes));
}

/** The file as text if it is UTF-8, with every byte kept. */
function contentsOf({ bytes }: ChosenFile): Contents {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes("\0") ? bytes : text;
  } catch {
    return bytes;
  }
}

function byName(files: CastFile[]): Files {
  return Object.fromEntries(
    files.map((file) => [file.role === "rules" ? RULES : file.name, file.bytes]),
  );
}

async function describe(link: Link, files: CastFile[]): Promise<Outline | undefined> {
  const request = aboutRules(byName(files), "describe", { format: "json" });
  return jsonOf(await link.ask(request)) as Outline | undefined;
}

/** Whether the rules find results in a file that they name for the entrants. */
async function holdsResults(link: Link, file: CastFile, files: CastFile[]): Promise<boolean> {
  const request = { job: "run", operands: [RULES, file.name], files: byName(files) };
  return (await link.ask(request)).status === "done";
}

/** Guesses by the files' names, and by those that the rules give. */
export async function cast(link: Link, files: ChosenFile[]): Promise<CastFile[]> {
  const guess = (name: string) => GUESSES.find(([pattern]) => pattern.test(name))?.[1] ?? "results";
  const guessed = files.map((file): CastFile => ({ ...file, role: guess(file.name) }));
  const [only, another] = guessed.filter(({ role }) => role === "rules" || role === "used");
  if (only && !another) only.role = "rules";
  const outline = await describe(link, guessed);
  for (const file of guessed)
    for (const role of ["entrants", "adjustments"] as const)
      if (baseName(outline?.[role] ?? "") === baseName(file.name)) file.role = role;
  const [list] = filesFor("entrants", guessed);
  const isOnlyData = filesFor("results", guessed).length === 0;
  if (list && outline?.entrants && isOnlyData && (await holdsResults(link, list, guessed)))
    list.role = "both";
  return guessed;
}

function checkRoles(files: CastFile[]): void {
  for (const role of ["rules", "log", "entrants", "adjustments"] as const) {
    const [first, second] = filesFor(role, files);
    if (first && second)
      throw new Error(
        `\`${first.name}\` and \`${second.name}\` are both marked “${ROLES[role]}”; change one`,
      );
  }
}

/** The editor takes UTF-8, which the engine makes of any encoding when it shows a template. */
async function rulesText(desk: Desk, file: ChosenFile): Promise<Contents> {
  const files = { "opened.score": file.bytes };
  const request = {
    job: "template",
    operands: ["show", "opened"],
    files,
    templates: Object.keys(files),
  };
  return (await desk.do(request)).text;
}

/** Gives the rules' own title, if they have one. */
export async function placeRules(desk: Desk, files: CastFile[]): Promise<string | undefined> {
  for (const file of files.filter(({ role }) => role === "rules" || role === "used"))
    desk.write(file.role === "rules" ? RULES : file.name, await rulesText(desk, file));
  const outline = await describe(desk.link, files);
  for (const list of ["entrants", "adjustments"] as const)
    if (outline?.[list] && filesFor(list, files).length === 0)
      throw new Error(
        `the rules take their ${list} from \`${outline[list]}\`, so add that file too`,
      );
  if (outline) await desk.configure({ entrants: "", adjust: "" });
  return outline?.title ?? undefined;
}

/** Whether a file is text in an encoding that it does not name. */
export function needsEncoding(file: CastFile): boolean {
  const isData = DATA.some((list) => filesFor(list, [file]).length > 0);
  return isData && typeof contentsOf(file) !== "string" && !file.bytes.includes(0);
}

/** For each list, or for all, the values of the options with which the user has said how to read it. */
export type Readings = Partial<Record<List | "all", Record<string, string[]>>>;

/** Whether the engine can edit the file as it is, and lists its rows as they are meant. */
async function isPlain(desk: Desk, list: List, file: CastFile): Promise<boolean> {
  const contents = contentsOf(file);
  if (typeof contents !== "string" || /\.json$/i.test(file.name)) return false;
  const options = { ...within(list), scored: list === "results" };
  const request = aboutEvent({ ...desk.files, [LISTS[list]]: contents }, "rows", options);
  const { diagnostics } = await desk.link.ask(request);
  return !diagnostics.some(
    ({ code, file: at }) => at === LISTS[list] && ["layout", "edit"].includes(code),
  );
}

/** For each other list, the first file of results that also holds it, as the engine's hints show. */
async function holdersAmong(desk: Desk, results: CastFile[]): Promise<Map<List, CastFile[]>> {
  const holders = new Map<List, CastFile[]>();
  for (const file of results.filter(({ name }) => /\.(xlsx|json)$/i.test(name))) {
    const files = { ...ruleFiles(desk.files), [RESULTS]: file.bytes };
    const { diagnostics } = await desk.link.ask(aboutEvent(files, "run"));
    for (const { option, value } of diagnostics.flatMap(({ hints }) => hints)) {
      const list = DATA.find((each) => option && option in within(each));
      if (list && value === RESULTS && !holders.has(list)) holders.set(list, [file]);
    }
  }
  return holders;
}

/**
 * A plain file is kept as it is, so that its mistakes can be mended in the app. Any other is copied
 * by the engine into one that it can edit. So are several, and one that has had to be explained.
 */
export async function placeData(
  desk: Desk,
  files: CastFile[],
  readings: Readings,
  onList: (list: List) => void,
): Promise<void> {
  checkRoles(files);
  const [log] = filesFor("log", files);
  if (log) desk.write(LOG, contentsOf(log));
  const holders = await holdersAmong(desk, filesFor("results", files));
  for (const list of DATA) {
    const own = filesFor(list, files);
    const sources = own.length > 0 ? own : (holders.get(list) ?? []);
    const [first, second] = sources;
    if (!first) continue;
    onList(list);
    const isKept = !second && !readings[list] && (await isPlain(desk, list, first));
    desk.write(LISTS[list], isKept ? contentsOf(first) : null);
    const named = sources.map((file) => [file.name, contentsOf(file)] as const);
    if (!isKept) await desk.enterFromAll(list, named, { ...readings.all, ...readings[list] });
  }
}

/** No screen can change a header, so it is best settled now. The rules may be what is wrong. */
export async function checkHeaders(desk: Desk): Promise<void> {
  const { diagnostics } = await desk.link.ask(aboutEvent(desk.files, "run"));
  const ofHeaders = diagnostics.filter(
    ({ code, severity }) => code === "column" && severity === "error",
  );
  const anyway = { job: null, option: "force", value: null, purpose: "to open it anyway" };
  ofHeaders.at(-1)?.hints.push(anyway);
  if (ofHeaders.length > 0) throw new Refusal(ofHeaders);
}

/** The list that a diagnostic is about: the one that it names, or else the last to be placed. */
export function listAt(path: string | null | undefined, last?: List): List | undefined {
  return DATA.find((list) => path === LISTS[list]) ?? last;
}
