/** Pairing each round, and the way to every match in it. */
import "./rounds.css";

import { useState } from "preact/hooks";

import type { Diagnostic } from "../../engine/types";
import type { Cells, Outline } from "../event/answers";
import { ENTRANTS } from "../event/files";
import { useRows } from "../event/rows";
import { hasSideRows } from "../event/sideRows";
import { useAction, useEvent, useTell } from "../hooks";
import { choicesOf, SelectField, TextField } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { matches } from "../parts/words";
import { addressOf } from "../route";
import { useCard } from "../scorecard/Scorecard";
import { Adjustments } from "./Adjustments";
import { pairNext } from "./changes";
import { GridRows } from "./GridRows";
import {
  absentFrom,
  currentOf,
  divisionOf,
  isFixture,
  isNextMeeting,
  isUnplayed,
  missingFrom,
  namesIn,
  progressOf,
  type Round,
  roundsOf,
  sidesOf,
  teamsOf,
} from "./matches";
import { MatchList } from "./MatchList";
import { MatchTile } from "./MatchTile";
import { AddMatchDialog, MoveDialog, SwapDialog, UnpairDialog } from "./PairingDialogs";
import { ResultDialog } from "./ResultDialog";
import { Resting, Handouts } from "./Handouts";

const FEWEST_TO_SEARCH = 8;

function RoundPicker({
  rounds,
  shown,
  onPick,
}: {
  rounds: Round[];
  shown: Round;
  onPick: (key: string) => void;
}) {
  const labelOf = ({ title, toPlay }: Round) =>
    toPlay ? `${title}: ${String(toPlay)} left` : title;
  return (
    <SelectField
      label="Round"
      choices={rounds.map((round) => [round.key, labelOf(round)])}
      value={shown.key}
      onChange={onPick}
    />
  );
}

/** Pairs the next matches, and keeps what the engine had to say of them. */
function usePairing(division: string | undefined, onPaired: () => void) {
  const { edit } = useEvent();
  const tell = useTell();
  const action = useAction();
  const [remarks, setRemarks] = useState<Diagnostic[]>([]);
  const pair = () =>
    action.run(() =>
      edit("the pairing", async (desk) => {
        setRemarks([]);
        const { changes, diagnostics } = await pairNext(desk, division);
        setRemarks(diagnostics.filter(({ line }) => line === 0)); // the rest show at their rows
        tell(changes.length > 0 ? "Paired." : "There is nothing more to pair. See the standings.");
      }).then(onPaired),
    );
  const clear = () => {
    action.clear();
    setRemarks([]);
  };
  return { pair, clear, isBusy: action.isBusy, problems: [...action.problems, ...remarks] };
}

export function RoundsScreen({ outline }: { outline: Outline }) {
  const { id } = useEvent();
  const card = useCard();
  const listing = useRows("results");
  const { rows, problemsAt, otherProblems } = listing;
  const { rows: entrants } = useRows("entrants");
  const [chosenDivision, setDivision] = useState("");
  const [chosenRound, setRound] = useState<string>();
  const [sought, setSought] = useState("");
  const [typedAhead, setTypedAhead] = useState("");
  const [open, setOpen] = useState<Cells | "add" | "swap" | "move" | "unpair">();

  const divisions = [...new Set(rows?.map(divisionOf))].filter(Boolean);
  const division =
    divisions.length > 1 && divisions.includes(chosenDivision) ? chosenDivision : undefined;
  const pairing = usePairing(division, () => setRound(undefined));
  if (!rows || !entrants) return null;

  const rounds = roundsOf(rows.filter((match) => !division || divisionOf(match) === division));
  const hasError = (match: Cells) => problemsAt(match).some(({ severity }) => severity === "error");
  const current = currentOf(rounds);
  const round =
    rounds.find(({ key }) => key === chosenRound) ??
    rounds.find(({ matches }) => matches.some(hasError)) ??
    current ??
    rounds.at(-1);
  const own = round?.matches ?? [];
  const found = own.filter(
    (match) =>
      match.table === sought.trim() || matches(sought, ...sidesOf(match), ...teamsOf(match)),
  );
  const names = entrants.length > 0 ? entrants.map(({ name = "" }) => name) : namesIn(rows);
  const elsewhere = rows.filter((match) => !own.includes(match) && hasError(match));
  const problems = pairing.problems.length > 0 ? pairing.problems : otherProblems;
  const isWaiting = rounds.some(({ toPlay }) => toPlay > 0);
  const pairsAll =
    outline.stages.every(({ kind }) => kind === "swiss") &&
    !outline.pairs_teams &&
    !outline.rests_some;
  const due = entrants.filter((entrant) => !division || entrant.division === division);
  const missing = round && pairsAll && round === rounds.at(-1) ? missingFrom(round, due) : [];
  const isOpen = round && (round.toPlay > 0 || missing.length > 0 || !Number(round.key));
  const roundToAddTo = isOpen ? round.key : String(progressOf(rows).next);
  const show = (what: typeof open) => {
    setRound(round?.key); // it stays in view once its last result is in
    pairing.clear();
    setOpen(what);
  };
  const close = () => setOpen(undefined);
  const tileFor = (match: Cells) => (
    <li key={match.line}>
      <MatchTile
        match={match}
        showsDivision={divisions.length > 1 && !division}
        onOpen={() => show(match)}
      />
      <Problems list={problemsAt(match)} isPlaced />
    </li>
  );
  const following = (match: Cells) => {
    const others = found.filter((other) => isFixture(other) && other.line !== match.line);
    return others.find(({ line }) => Number(line) > Number(match.line)) ?? others[0];
  };

  if (listing.isGrid)
    return (
      <>
        <GridRows {...listing} />
        <Adjustments outline={outline} names={names} results={rows} />
      </>
    );
  if (names.length < 2 && rows.length === 0 && otherProblems.length === 0)
    return (
      <div class="empty">
        <h2>Who is playing?</h2>
        <p>Add at least two entrants, then come back to pair round 1.</p>
        <a class="button primary" href={addressOf(id, "entrants")}>
          Add entrants
        </a>
      </div>
    );
  return (
    <>
      <div class="row round-controls">
        {divisions.length > 1 && (
          <SelectField
            label="Division"
            choices={[["", "All"], ...choicesOf(divisions)]}
            value={division ?? ""}
            onChange={setDivision}
          />
        )}
        {round && <RoundPicker rounds={rounds} shown={round} onPick={setRound} />}
        {(own.length >= FEWEST_TO_SEARCH || sought) && (
          <TextField label="Name or table" inputMode="search" value={sought} onChange={setSought} />
        )}
        <button
          class={isWaiting ? "" : "primary"}
          aria-busy={pairing.isBusy}
          onClick={pairing.pair}
        >
          {!round ? "Pair round 1" : missing.length > 1 ? "Pair the rest" : "Pair the next round"}
        </button>
      </div>
      <Problems list={problems} isPlaced={problems.every(({ file }) => file !== ENTRANTS)} />
      {elsewhere.length > 0 && (
        <section class="stack">
          <h2 class="major">To mend in other rounds</h2>
          <ul class="tiles matches">{elsewhere.map(tileFor)}</ul>
        </section>
      )}
      <section class="stack">
        <h2 class="major">{round?.title ?? "No matches yet"}</h2>
        {current && round === current && <Handouts division={division} />}
        {round && (
          <p class="hint">
            {found.length > 0
              ? "Tap a match to enter or correct its result."
              : "Nothing in this round matches."}
          </p>
        )}
        <MatchList matches={found} tileFor={tileFor} />
        {current && round === current && !pairsAll && <Resting division={division} />}
        {missing.length > 0 && (
          <p role="status">
            <b>With no match in this round:</b> {missing.join(", ")}. Add a match or a bye, pair the
            rest, or mark them as late or dropped under Entrants.
          </p>
        )}
        <div class="row">
          <button onClick={() => show("add")}>Add a match or bye</button>
          {own.some(isFixture) && <button onClick={() => show("swap")}>Swap two players</button>}
          {outline.sides && round && <button onClick={() => show("move")}>Move a player</button>}
          {own.some(isFixture) && <button onClick={() => show("unpair")}>Unpair</button>}
        </div>
      </section>
      <Adjustments outline={outline} names={names} results={rows} />
      {open === "add" && (
        <AddMatchDialog
          names={names}
          results={rows}
          round={roundToAddTo}
          most={outline.sides?.most ?? (rows.some(hasSideRows) ? 2 : undefined)}
          onClose={close}
        />
      )}
      {open === "swap" && <SwapDialog matches={own.filter(isUnplayed)} onClose={close} />}
      {open === "move" && <MoveDialog matches={own} names={names} onClose={close} />}
      {open === "unpair" && <UnpairDialog matches={own} onClose={close} />}
      {typeof open === "object" && (
        <ResultDialog
          key={open.line}
          match={open}
          card={card}
          names={names}
          absent={outline.sides?.text === "all" ? absentFrom(open, rows, entrants) : []}
          canBeLive={outline.format !== null && isNextMeeting(open, rows)}
          next={isFixture(open) ? following(open) : undefined}
          typedAhead={typedAhead}
          onOpen={(match, typed = "") => {
            setOpen(match);
            setTypedAhead(match ? typed : "");
          }}
        />
      )}
    </>
  );
}
