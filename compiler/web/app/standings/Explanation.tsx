/** One entrant's matches, or why one of two is ahead, from the job `explain`. */
import type { ComponentChildren } from "preact";

import { type Cells, jsonOf } from "../event/answers";
import { aboutEvent } from "../event/files";
import { useAnswer, useEvent } from "../hooks";
import { Icon } from "../parts/Icon";
import { Problems } from "../parts/Problems";
import { capitalised, labelOf, ordinal, Sentence } from "../parts/words";
import { nameOf } from "../scorecard/Entry";
import { useCard } from "../scorecard/Scorecard";
import { pairText, scoresOf, type Story, StoryLines } from "../scorecard/Story";

interface Section {
  division: string | null;
  stage: string | null;
  group: string | null;
}

/** How a figure comes about. */
interface Working {
  heading: string;
  formula: string | null;
  /** That of a countback or a `latest` is a list in words. */
  value: number | string | null;
  terms: { what: string; value: number | null; counted: boolean; detail: string | null }[];
  parts: Working[];
}

interface Placed {
  name: string;
  rank: number | null;
  /** The line of the rules that leaves them without a rank. */
  unranked?: string;
}

interface OneEntrant extends Section, Placed {
  matches: Omit<Story, "name">[];
  annulled?: Omit<Story, "name">[];
  figures: Working[];
}

interface TieBreak {
  heading: string;
  lowest: boolean;
  decides: boolean;
  remark?: string;
  /** How many tables of a `repeat` before this one are left out. */
  skipped?: number;
  values?: (string | number | null)[];
  figures?: Working[];
  headings?: Record<string, string>;
  table?: Record<string, string | number | null>[];
}

interface TwoEntrants extends Section {
  entrants: Placed[];
  ahead: string | null;
  key: string | null;
  steps: TieBreak[];
}

const OUTCOMES = { win: "Beat", draw: "Drew with", loss: "Lost to" };

function Place({ division, stage, group }: Section) {
  const parts = [division, stage && labelOf(stage), group && `Group ${group}`].filter(Boolean);
  return parts.length > 0 && <p class="hint">{parts.join(" · ")}</p>;
}

function Sum({ working, label }: { working: Working; label: string }) {
  return (
    <details>
      <summary>
        <span>{label}</span> <b>{working.value}</b>
      </summary>
      {working.formula && <code>{working.formula}</code>}
      <dl>
        {working.terms.map(({ what, value, counted, detail }, i) => (
          <div key={i}>
            <dt>
              {capitalised(what)} {detail && `(${detail})`}
            </dt>
            <dd>
              {value} {!counted && "(not counted)"}
            </dd>
          </div>
        ))}
      </dl>
      {working.parts.map((part, i) => (
        <Sum key={i} working={part} label={part.heading} />
      ))}
    </details>
  );
}

function Result({ story }: { story: Story }) {
  const place = story.sides?.[0]?.place;
  if (story.sides?.[0]?.absent) return <>Absent</>;
  if (story.of && story.of > 1)
    return (
      <>
        {place ? `Came ${ordinal(place)}` : "Unplaced, out"} of {story.of}
      </>
    );
  if (story.opponent === null) return <>Bye</>;
  return (
    <>
      {OUTCOMES[story.outcome]} <bdi>{story.opponent}</bdi>
    </>
  );
}

function Match({ story, card }: { story: Story; card: Cells[] }) {
  const entered = card.filter(({ name = "" }) => story.entered[name]?.some(Boolean));
  const enteredText = (field: Cells) => {
    const pair = story.entered[field.name ?? ""];
    return story.sides || field.role === "fact" ? pair?.[0] : pairText(pair);
  };
  const [first] = scoresOf(story, card);
  return (
    <details>
      <summary>
        <span>
          {story.round !== null && <span class="hint">Round {story.round} </span>}
          <Result story={story} />
          {story.forfeit && " (forfeit)"}
        </span>{" "}
        <b>{story.sides || story.opponent === null ? first?.pair?.[0] : pairText(first?.pair)}</b>
      </summary>
      <dl>
        {entered.map((field) => (
          <div key={field.name}>
            <dt>{nameOf(field)}</dt>
            <dd>{enteredText(field)}</dd>
          </div>
        ))}
      </dl>
      <StoryLines story={story} isOwn={story.sides !== undefined} />
    </details>
  );
}

function Rank({ name, rank, unranked }: Placed) {
  return (
    <h3>
      <bdi>{name}</bdi>{" "}
      {rank ? (
        `is ${ordinal(rank)}`
      ) : (
        <>
          has no rank, by <code>{unranked}</code>
        </>
      )}
    </h3>
  );
}

function One({ entrant, card }: { entrant: OneEntrant; card: Cells[] }) {
  const { name, matches, annulled, figures } = entrant;
  return (
    <div>
      <Place {...entrant} />
      <Rank {...entrant} />
      {matches.map((story, i) => (
        <Match key={i} story={{ ...story, name }} card={card} />
      ))}
      {annulled && <h4 class="hint">Annulled, so not counted</h4>}
      {annulled?.map((story, i) => (
        <Match key={i} story={{ ...story, name }} card={card} />
      ))}
      <h4 class="hint">Totals</h4>
      {figures.map((working, i) => (
        <Sum key={i} working={working} label={working.heading} />
      ))}
    </div>
  );
}

function MiniTable({ table: rows = [], headings }: TieBreak) {
  const columns = Object.keys(rows[0] ?? {});
  return (
    <div
      class="mini scrolls"
      tabIndex={0}
      role="group"
      aria-label="The table among those who are level"
    >
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{headings?.[column]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              {columns.map((column) => (
                <td key={column}>{row[column]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Step({ step, names }: { step: TieBreak; names: string[] }) {
  const { heading, lowest, decides, remark, skipped, values, figures, table } = step;
  return (
    <li class={decides ? "decides" : ""}>
      {skipped && <p class="hint">They stay level through {skipped} more of these tables.</p>}
      <h4>
        {heading} {lowest && "(lowest first)"} {decides && <span class="tag">Decides it</span>}
      </h4>
      {remark && (
        <p class="hint">
          <Sentence text={remark} />
        </p>
      )}
      {table && <MiniTable {...step} />}
      {figures?.map((working, i) => (
        <Sum key={i} working={working} label={names[i] ?? ""} />
      ))}
      {!figures && values && (
        <dl>
          {values.map((value, i) => (
            <div key={i}>
              <dt>{names[i]}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </li>
  );
}

function Two({ pair }: { pair: TwoEntrants }) {
  if (pair.entrants.some(({ unranked }) => unranked))
    return (
      <div>
        <Place {...pair} />
        {pair.entrants.map((entrant) => (
          <Rank key={entrant.name} {...entrant} />
        ))}
      </div>
    );
  const [upper, lower] = pair.entrants
    .map(({ name, rank }) => ({ name, rank: rank ?? 0 }))
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ name, rank }) => (
      <span key={name}>
        <bdi>{name}</bdi> ({ordinal(rank)})
      </span>
    ));
  const names = pair.entrants.map(({ name }) => name);
  return (
    <div>
      <Place {...pair} />
      <h3>
        {upper} is {pair.key === null ? "level with" : "ahead of"} {lower}
        {pair.key !== null && ` on ${pair.steps.at(-1)?.heading ?? ""}`}
      </h3>
      <ol class="steps">
        {pair.steps.map((step, i) => (
          <Step key={i} step={step} names={names} />
        ))}
      </ol>
    </div>
  );
}

interface Props {
  names: string[];
  onClose: () => void;
  /** The first one's card from the results page. */
  children: ComponentChildren;
}

export function Explanation({ names, onClose, children }: Props) {
  const card = useCard();
  const { answer } = useAnswer(
    aboutEvent(useEvent().files, "explain", { format: "json" }, ...names),
  );
  const tables = (jsonOf(answer) ?? []) as (OneEntrant | TwoEntrants)[];
  const workings = tables
    .toReversed()
    .map((table, i) =>
      "entrants" in table ? (
        <Two key={i} pair={table} />
      ) : (
        <One key={i} entrant={table} card={card} />
      ),
    );
  return (
    <aside class="card explanation" aria-label="Explanation">
      <div class="row">
        <h2 class="hint grow">
          {names.length === 1 ? "Tap another name to compare" : "Why one is ahead"}
        </h2>
        <button class="plain" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      <div class="stack" aria-live="polite">
        {answer?.status !== "done" && <Problems list={answer?.diagnostics} isPlaced />}
        {names.length > 1 ? (
          workings
        ) : (
          <>
            {children}
            <details>
              <summary>How it was all worked out</summary>
              {workings}
            </details>
          </>
        )}
      </div>
    </aside>
  );
}
