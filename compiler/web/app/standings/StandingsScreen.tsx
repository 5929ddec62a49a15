/** The results page itself, with names that can be tapped, and the ways to take it elsewhere. */
import "./standings.css";

import { useCallback, useRef, useState } from "preact/hooks";

import type { Options } from "../../engine/types";
import { type Outline, Refusal } from "../event/answers";
import { download } from "../event/download";
import { aboutEvent } from "../event/files";
import { useRows } from "../event/rows";
import { useAction, useAnswer, useEvent, useWorkspace } from "../hooks";
import { choicesOf, SelectField } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { divisionOf } from "../rounds/matches";
import { addressOf } from "../route";
import { Explanation } from "./Explanation";
import { type Person, ResultsPage, usePage } from "./ResultsPage";

export function StandingsScreen({ outline }: { outline: Outline }) {
  const { id, title, files } = useEvent();
  const { link } = useWorkspace();
  const { rows, otherProblems } = useRows("results");
  const [chosenDivision, setDivision] = useState("");
  const [picked, setPicked] = useState<Person[]>([]);
  const stage = useRef<HTMLDivElement>(null);
  const action = useAction();

  const divisions = [...new Set(rows?.map(divisionOf))].filter(Boolean);
  const division = divisions.includes(chosenDivision) && chosenDivision;
  const { answer } = useAnswer(rows?.length ? aboutEvent(files, "report", { division }) : null);
  const page = usePage(answer);
  const pick = useCallback((person: Person) => {
    setPicked((people) => {
      const others = people.filter(({ name }) => name !== person.name);
      return others.length < people.length ? others : [...people.slice(0, 1), person];
    });
  }, []);
  const save = (name: string, job: string, options: Options = {}) =>
    action.run(async () => {
      const { status, text, diagnostics } = await link.ask(
        aboutEvent(files, job, { division, ...options }),
      );
      if (status !== "done") throw new Refusal(diagnostics);
      download(`${title} ${name}`, text);
    });

  const problems = answer?.diagnostics ?? otherProblems;
  if (rows?.length === 0 || answer?.status === "failed")
    return (
      <div class="empty">
        <h2>{problems.length > 0 ? "Something must be mended first" : "No standings yet"}</h2>
        {problems.length > 0 ? (
          <Problems list={problems} />
        ) : (
          <p>They appear once round 1 is paired.</p>
        )}
        <a class="button primary" href={addressOf(id, "rounds")}>
          Go to the rounds
        </a>
      </div>
    );
  if (!answer || !page) return null;
  return (
    <>
      <div class="row controls">
        {divisions.length > 1 && (
          <SelectField
            label="Division"
            choices={[["", "All"], ...choicesOf(divisions)]}
            value={division || ""}
            onChange={setDivision}
          />
        )}
        <p class="hint grow">Tap a name for their matches, and two for why one is ahead.</p>
        <button onClick={() => save("results.html", "report")}>Results page</button>
        <button onClick={() => save("standings.csv", "run", { format: "csv" })}>CSV</button>
        {outline.teams && (
          <button onClick={() => save("teams.csv", "run", { format: "csv", teams: true })}>
            Teams CSV
          </button>
        )}
        <button onClick={() => print()}>Print</button>
        {document.fullscreenEnabled && (
          <button onClick={() => void stage.current?.requestFullscreen()}>Projector</button>
        )}
      </div>
      <div class="controls">
        <Problems list={[...action.problems, ...answer.diagnostics]} />
      </div>
      <div ref={stage} class="stage">
        <div class="stack">
          <div class="row projected">
            <p class="grow">
              <bdi>{title}</bdi>
            </p>
            <button onClick={() => void document.exitFullscreen()}>Leave the projector</button>
          </div>
          <ResultsPage page={page} part="main > *" picked={picked} onPick={pick} />
        </div>
        {picked[0] && (
          <Explanation names={picked.map(({ name }) => name)} onClose={() => setPicked([])}>
            <ResultsPage page={page} part={`#${CSS.escape(picked[0].card)}`} onPick={pick} />
          </Explanation>
        )}
      </div>
    </>
  );
}
