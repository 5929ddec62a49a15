/** A round's tiles. Games that make up a team match stand under its score and its figures. */
import type { JSX } from "preact";

import type { Cells } from "../event/answers";
import { teamMatchOf } from "./matches";

function Team({ game, side }: { game: Cells; side: "a" | "b" }) {
  const name = teamMatchOf(game, side);
  const hasWon = teamMatchOf(game, "winner") === side && teamMatchOf(game, "b") !== "";
  if (!name) return <span class="hint">Bye</span>;
  return (
    <span class={hasWon ? "won" : ""}>
      <bdi>{name}</bdi>
      {hasWon && <span class="unseen"> (won)</span>}
    </span>
  );
}

function TeamMatch({ game, children }: { game: Cells; children: JSX.Element }) {
  const figures = teamMatchOf(game, "figures");
  return (
    <div class="team-match">
      <h3>
        <Team game={game} side="a" /> <b>{teamMatchOf(game, "score") || "v"}</b>{" "}
        <Team game={game} side="b" />
      </h3>
      {figures && <p class="hint">{figures}</p>}
      {children}
    </div>
  );
}

interface Props {
  matches: Cells[];
  tileFor: (match: Cells) => JSX.Element;
}

export function MatchList({ matches, tileFor }: Props) {
  const groups = new Map<string, [Cells, ...Cells[]]>();
  for (const match of matches) {
    const key = teamMatchOf(match, "match");
    if (!groups.get(key)?.push(match)) groups.set(key, [match]);
  }
  const lists = [...groups].map(([key, games]) => {
    const tiles = (
      <ul key={key} class="tiles matches">
        {games.map(tileFor)}
      </ul>
    );
    return key ? (
      <TeamMatch key={key} game={games[0]}>
        {tiles}
      </TeamMatch>
    ) : (
      tiles
    );
  });
  return <>{lists}</>;
}
