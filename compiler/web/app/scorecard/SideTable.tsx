/** The entries of a match under a `sides` line: a row for each side, which ends with its score. */
import { Fragment } from "preact";

import type { Diagnostic } from "../../engine/types";
import type { Cells } from "../event/answers";
import { SelectField } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { ordinal } from "../parts/words";
import { columnsOf, controlFor, type EntryProps, flagOf, labelFor, nameOf } from "./Entry";
import type { Story } from "./Story";

/** The card with a column for each side, as in `1.place 2.place`, wherever sides have their own. */
export function cardFor(card: Cells[], count: number): Cells[] {
  const spread = ({ columns = "" }: Cells) =>
    Array.from({ length: count }, (_, i) => `${i + 1}.${columns}`).join(" ");
  return card.map((field) => (isOfSides(field) ? { ...field, columns: spread(field) } : field));
}

export function isOfSides({ role }: Cells): boolean {
  return role !== "fact" && role !== "match";
}

/** Who holds a point that only one side can. */
export function HolderList({ field, sides, cells, onChange, problems }: EntryProps) {
  const columns = columnsOf(field);
  const none = field.role === "computed" ? "No override" : "Nobody";
  const others = field.role === "computed" || field.default === "0" ? "" : "0";
  return (
    <SelectField
      label={labelFor(field)}
      problems={problems}
      choices={[["", none], ...columns.map((column, i) => [column, sides[i] ?? ""] as const)]}
      value={columns.find((column) => flagOf(cells[column]) === "1") ?? ""}
      onChange={(holder) => {
        const cellOf = (column: string) => (column === holder ? "1" : others);
        onChange(Object.fromEntries(columns.map((column) => [column, cellOf(column)])));
      }}
    />
  );
}

function isShort({ kind, min = "", max = "" }: Cells): boolean {
  return kind === "place" || (min !== "" && max !== "" && Math.max(min.length, max.length) < 4);
}

function SideEntry(props: EntryProps & { side: number }) {
  const { field, sides, side, cells, onChange, problems } = props;
  const column = columnsOf(field)[side] ?? "";
  const label = `${sides[side] ?? ""}: ${labelFor(field)}`;
  const isInvalid = problems.some((each) => each.field === column && each.severity === "error");
  const Control = controlFor(field);
  if (["number", "place", "choice"].includes(field.kind ?? ""))
    return <Control {...props} {...{ column, label, isInvalid }} problems={[]} isNarrow />;
  const [yes, no] = field.kind === "forfeit" ? ["yes", ""] : ["1", "0"];
  return (
    <label class="tick">
      <input
        type="checkbox"
        aria-label={label}
        checked={flagOf([cells[column], field.default].find(Boolean)) === "1"}
        onChange={({ currentTarget }) => onChange({ [column]: currentTarget.checked ? yes : no })}
      />
    </label>
  );
}

/** Quick ways to fill in the places: a tap on each name in turn, and then one for all the rest. */
function placingOf(fields: Cells[], { cells, onChange }: Pick<Props, "cells" | "onChange">) {
  const columns = fields.filter(({ kind }) => kind === "place").flatMap(columnsOf);
  const places = columns.map((column) => parseInt(cells[column] ?? "")).filter(Boolean);
  const next = Math.max(places.length, ...places) + 1;
  const rest = columns.filter((column) => !cells[column]);
  const giveRest = (place: string) =>
    onChange(Object.fromEntries(rest.map((column) => [column, place])));
  const tap = (side: number) => {
    const column = columns[side] ?? "";
    onChange({ [column]: cells[column] ? "" : String(next) });
  };
  const buttons = rest.length > 0 && places.length > 0 && (
    <div class="row">
      <button type="button" onClick={() => giveRest(String(next))}>
        The rest are {ordinal(next)}
      </button>
      <button type="button" onClick={() => giveRest("-")}>
        The rest have no place
      </button>
    </div>
  );
  return columns.length > 0 ? { tap, buttons } : undefined;
}

export interface Scores {
  story: Story | undefined;
  primary: Cells | undefined;
}

interface Props extends Omit<EntryProps, "field"> {
  /** Rows of `cardFor`. */
  fields: Cells[];
  /** With this, each row ends with what the rules make of it so far. */
  scores?: Scores;
  /** Whether the problems answer a button. */
  isFresh: boolean;
}

export function SideTable({ fields, scores, isFresh, ...props }: Props) {
  const { sides, problems } = props;
  const placing = placingOf(fields, props);
  const isAt = (side: number, { field }: Diagnostic) => field?.startsWith(`${side + 1}.`);
  const scoreOf = (side: number) => {
    const place = scores?.story?.sides?.[side]?.place;
    return (
      <td class="worked-out">
        {!placing && place && <small>{ordinal(place)} </small>}
        <b>{scores?.story?.score[scores.primary?.name ?? ""]?.[side]}</b>
      </td>
    );
  };
  const rowFor = (name: string | null, side: number) => (
    <Fragment key={side}>
      <tr>
        <th scope="row">
          {placing ? (
            <button type="button" tabIndex={-1} onClick={() => placing.tap(side)}>
              <bdi>{name}</bdi>
            </button>
          ) : (
            <bdi>{name}</bdi>
          )}
        </th>
        {fields.map((field) => (
          <td key={field.name} class={isShort(field) ? "short" : ""}>
            <SideEntry {...props} {...{ field, side }} />
          </td>
        ))}
        {scores && scoreOf(side)}
      </tr>
      {problems.some((problem) => isAt(side, problem)) && (
        <tr>
          <td colSpan={fields.length + 2}>
            <Problems
              list={problems.filter((each) => isAt(side, each))}
              isAtField
              isFresh={isFresh}
            />
          </td>
        </tr>
      )}
    </Fragment>
  );
  return (
    <div class="side-table scrolls">
      {placing && <p class="hint">Tap the names in the order they finished, or type the places.</p>}
      <table>
        <thead>
          <tr>
            <th scope="col">Side</th>
            {fields.map((field) => (
              <th key={field.name} scope="col">
                {labelFor(field)}
              </th>
            ))}
            {scores && <th scope="col">{scores.primary ? nameOf(scores.primary) : "Place"}</th>}
          </tr>
        </thead>
        <tbody>{sides.map(rowFor)}</tbody>
      </table>
      {placing?.buttons}
    </div>
  );
}
