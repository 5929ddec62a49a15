/** One entrant's name and traits, and when they join or drop. */
import type { Options } from "../../engine/types";
import type { Cells, Outline } from "../event/answers";
import type { Desk } from "../event/desk";
import { changeRows, removeRow, type RowChange, rowsIn } from "../event/rows";
import { Dialog } from "../parts/Dialog";
import { ChoiceField, type Choices, choicesOf, SelectField, TextField } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { useRowForm } from "../parts/rowForm";
import { labelOf } from "../parts/words";
import { nameColumn, type Progress, seatsOf, sideOf } from "../rounds/matches";
import { flagOf, YES_OR_NO } from "../scorecard/Entry";

/** An empty choice, then the rounds from `first` to a little beyond the latest. */
export function roundChoices(
  { last }: Progress,
  none: string,
  first: number,
  words: string,
): Choices {
  const rounds = Array.from({ length: last + 3 - first }, (_, i) => String(first + i));
  return [["", none], ...rounds.map((round) => [round, `${words} ${round}`] as const)];
}

/** What a new name changes in the other lists. */
async function renaming(desk: Desk, old: string, name: string): Promise<RowChange[]> {
  const changes: RowChange[] = [];
  for (const match of await rowsIn(desk, "results")) {
    const side = seatsOf(match).find((each) => sideOf(match, each) === old);
    if (side) changes.push(["results", match, { [nameColumn(side)]: name }]);
  }
  for (const adjustment of await rowsIn(desk, "adjustments"))
    if (adjustment.name === old) changes.push(["adjustments", adjustment, { name }]);
  return changes;
}

async function changeEntrant(desk: Desk, row: Cells, typed: Cells, options: Options) {
  const { name: old = "" } = row;
  const { name = old } = typed;
  if (sideOf({ a: name }, "a") === null)
    throw new Error(`\`${name}\` would stand for a bye, so it cannot be a name`);
  const elsewhere = name === old ? [] : await renaming(desk, old, name);
  await changeRows(desk, [["entrants", row, typed], ...elsewhere], options);
}

interface Props {
  row: Cells;
  /** Whether any match has them. */
  isPaired: boolean;
  outline: Outline;
  details: string[];
  progress: Progress;
  onClose: () => void;
}

export function EntrantDialog({ row, isPaired, outline, details, progress, onClose }: Props) {
  const form = useRowForm("entrant", row, onClose);
  const name = row.name ?? "";
  const save = () =>
    form.submit(`a change to ${name}`, (desk, options) =>
      changeEntrant(desk, row, form.typed, options),
    );
  const remove = () =>
    form.submit(`removing ${name}`, (desk, options) => removeRow(desk, "entrants", row, options));
  const hints: Partial<Record<string, string | false>> = {
    group: "Leave it empty to have the groups drawn.",
    table: outline.balances_tables && "They always play at this table. Leave it empty for any.",
  };
  const fieldFor = (column: string) => {
    const field = { ...form.field(column), label: labelOf(column) };
    const kind = outline.traits.find((trait) => trait.name === column)?.kind;
    if (column === "division" && outline.divisions.length > 0)
      return <SelectField key={column} {...field} choices={choicesOf(outline.divisions)} />;
    if (kind === "flag")
      return (
        <ChoiceField key={column} {...field} value={flagOf(field.value)} choices={YES_OR_NO} />
      );
    return <TextField key={column} {...field} hint={hints[column]} />;
  };
  const [stays, ...drops] = roundChoices(progress, "No", 1, "After round");
  const buttons = (
    <>
      <button class="primary">Save</button>
      {!isPaired && (
        <button type="button" class="danger" onClick={remove}>
          Remove
        </button>
      )}
    </>
  );
  return (
    <Dialog title={<bdi>{name}</bdi>} onClose={form.cancel} onSubmit={save} buttons={buttons}>
      <TextField {...form.field("name")} label="Name" required />
      {details.map(fieldFor)}
      <SelectField
        {...form.field("joined")}
        label="First plays in"
        choices={roundChoices(progress, "Round 1", 2, "Round")}
      />
      <SelectField
        {...form.field("dropped")}
        label="Drops out"
        hint="They are not paired again, and forfeit any later match that is already drawn."
        choices={[...(stays ? [stays] : []), ["yes", "Before the start"], ...drops]}
      />
      <Problems
        list={form.problemsBeyond(["name", "joined", "dropped", ...details])}
        remedy={form.remedy}
        isFresh
      />
    </Dialog>
  );
}
