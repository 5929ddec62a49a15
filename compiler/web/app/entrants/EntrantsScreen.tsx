/** Who is taking part. */
import "./entrants.css";

import { useState } from "preact/hooks";

import type { Cells, Outline } from "../event/answers";
import { useRows } from "../event/rows";
import { useEvent } from "../hooks";
import { TextField } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { counted, labelOf, matches } from "../parts/words";
import { hasDropped, namesIn, progressOf } from "../rounds/matches";
import { addressOf } from "../route";
import { AddEntrants, wantedColumns } from "./AddEntrants";
import { EntrantDialog } from "./EntrantDialog";

const FEWEST_TO_SEARCH = 12;

const pinOf = (outline: Outline) => (outline.balances_tables ? ["table"] : []);

/** The columns that say something about an entrant, other than when they play. */
function detailsOf(outline: Outline, rows: Cells[]): string[] {
  const own = Object.keys(rows[0] ?? {}).filter(
    (column) => !/^(line|name|joined|dropped)$/.test(column) && rows.some((row) => row[column]),
  );
  const group = outline.stages[0]?.kind === "round_robin" ? ["group"] : [];
  return [...new Set([...wantedColumns(outline), ...group, ...pinOf(outline), ...own])];
}

function dropText({ dropped = "" }: Cells): string {
  return /^[1-9]\d*$/.test(dropped) ? `Dropped after round ${dropped}` : "Dropped";
}

function EntrantTile({
  row,
  details,
  onOpen,
}: {
  row: Cells;
  details: string[];
  onOpen: () => void;
}) {
  const said = details
    .filter((column) => row[column])
    .map((column) => `${labelOf(column)}: ${row[column] ?? ""}`);
  return (
    <button class="tile" onClick={onOpen}>
      <span class="row">
        <b class="grow">
          <bdi>{row.name}</bdi>
        </b>
        {row.joined && <span class="tag">From round {row.joined}</span>}
        {hasDropped(row) && <span class="tag">{dropText(row)}</span>}
      </span>
      {said.length > 0 && <span class="hint">{said.join(" · ")}</span>}
    </button>
  );
}

export function EntrantsScreen({ outline }: { outline: Outline }) {
  const { id } = useEvent();
  const { rows, problemsAt, otherProblems } = useRows("entrants");
  const { rows: results } = useRows("results");
  const [open, setOpen] = useState<Cells>();
  const [sought, setSought] = useState("");
  if (!rows || !results) return null;
  const details = detailsOf(outline, rows);
  const used = [...wantedColumns(outline), "team", "division", "group", ...pinOf(outline)];
  const unused = details.filter((column) => !used.includes(column));
  const progress = progressOf(results);
  const unlisted = rows.length === 0 ? namesIn(results) : [];
  return (
    <>
      <AddEntrants outline={outline} progress={progress} unlisted={unlisted} />
      <section class="stack">
        <div class="row">
          <h2 class="grow">{counted(rows.length, "entrant")}</h2>
          {rows.length > 1 && results.length === 0 && (
            <a class="button" href={addressOf(id, "rounds")}>
              Go on to the rounds
            </a>
          )}
        </div>
        {rows.length > 0 && (
          <p class="hint">Tap a name to change it, or to mark a drop or a late arrival.</p>
        )}
        {unused.length > 0 && (
          <p class="hint">
            Kept, but not used by these rules to pair or rank: {unused.join(", ")}.
          </p>
        )}
        {unlisted.length > 0 && (
          <p class="hint">
            The {counted(unlisted.length, "name")} in the results will join the list with the first
            that you add.
          </p>
        )}
        <Problems list={otherProblems} isPlaced />
        {(rows.length >= FEWEST_TO_SEARCH || sought) && (
          <TextField
            label="Find an entrant"
            inputMode="search"
            value={sought}
            onChange={setSought}
          />
        )}
        <ul class="tiles">
          {rows
            .filter((row) => matches(sought, row.name, ...details.map((column) => row[column])))
            .map((row) => (
              <li key={row.line}>
                <EntrantTile row={row} details={details} onOpen={() => setOpen(row)} />
                <Problems list={problemsAt(row)} isPlaced />
              </li>
            ))}
        </ul>
      </section>
      {open && (
        <EntrantDialog
          row={open}
          isPaired={namesIn(results).includes(open.name ?? "")}
          {...{ outline, details, progress }}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}
