/** A match in a round: its table, its sides and, once it is played, their scores. */
import { Fragment } from "preact";

import type { Cells } from "../event/answers";
import { hasSideRows } from "../event/sideRows";
import {
  divisionOf,
  groupOf,
  isBye,
  isFixture,
  scoredOf,
  scoreOf,
  seatsOf,
  type Side,
  sideOf,
  teamMatchOf,
} from "./matches";

/** Those with a place come first, in its order. */
function inOrder(match: Cells): Side[] {
  const placeOf = (side: Side) => Number(scoredOf(match, side, "place")) || Number.MAX_VALUE;
  return seatsOf(match).sort((a, b) => placeOf(a) - placeOf(b));
}

function SideLine({ match, side }: { match: Cells; side: Side }) {
  const name = sideOf(match, side);
  const [points, team, outcome] = ["points", "team", "outcome"].map((part) =>
    scoredOf(match, side, part),
  );
  const hasWon = (match["scored.winner"] === side || outcome === "win") && !isBye(match);
  const isSame =
    !hasSideRows(match) &&
    ["a", "b"].every((each) => scoredOf(match, each, "score") === scoredOf(match, each, "points"));
  if (name === null)
    return <span class="side hint">{teamMatchOf(match, "b") ? "Empty board" : "Bye"}</span>;
  return (
    <span class={hasWon ? "side won" : "side"}>
      <span class="grow">
        <bdi>{name}</bdi>{" "}
        {team && (
          <small>
            <bdi>{team}</bdi>
          </small>
        )}
        {hasWon && <span class="unseen"> (won)</span>}
      </span>
      <span class="score">{scoreOf(match, side)}</span>
      {points && !isSame && (
        <span class="points">
          {points}
          <small> {points === "1" ? "pt" : "pts"}</small>
        </span>
      )}
    </span>
  );
}

interface Props {
  match: Cells;
  showsDivision: boolean;
  onOpen: () => void;
}

export function MatchTile({ match, showsDivision, onOpen }: Props) {
  const isOverridden = Object.entries(match).some(
    ([column, value]) => column.startsWith("override.") && value,
  );
  const notes = [
    showsDivision && divisionOf(match),
    groupOf(match) && `Group ${groupOf(match)}`,
    match.match && `Match ${match.match}`,
    match.label,
    !hasSideRows(match) && match["scored.state"] === "forfeit" && "Forfeit",
    isOverridden && "Override",
  ].filter(Boolean);
  return (
    <button class={isFixture(match) ? "tile match fixture" : "tile match"} onClick={onOpen}>
      <span class="table">
        {match.table && (
          <>
            <small>Table </small>
            <bdi>{match.table}</bdi>
          </>
        )}
      </span>
      <span class="sides">
        {inOrder(match).map((side, i) => (
          <Fragment key={side}>
            {i > 0 && <span class="unseen"> against </span>}
            <SideLine match={match} side={side} />
          </Fragment>
        ))}
      </span>
      {isFixture(match) && <span class="unseen">, to play</span>}
      {notes.length > 0 && <span class="notes">{notes.join(" · ")}</span>}
    </button>
  );
}
