/** The current round for the hall: pairings and slips to print, and the projector. */
import { useRef, useState } from "preact/hooks";

import { aboutEvent, textOf } from "../event/files";
import { useAnswer, useEvent } from "../hooks";
import { Dialog } from "../parts/Dialog";
import { ChoiceField } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { ResultsPage, usePage } from "../standings/ResultsPage";

type Sheet = "names" | "tables" | "slips" | "projector";

const TITLES: Record<Sheet, string> = {
  names: "Pairings",
  tables: "Pairings",
  slips: "Result slips",
  projector: "Projector",
};
const ORDERS = [
  ["names", "By name"],
  ["tables", "By table"],
] as const;

interface Props {
  division: string | undefined;
}

function useSheet(sheet: Sheet, division: Props["division"]) {
  return useAnswer(aboutEvent(useEvent().files, "report", { sheet, division: division ?? false }));
}

function SheetDialog({ first, division, onClose }: Props & { first: Sheet; onClose: () => void }) {
  const [sheet, setSheet] = useState(first);
  const { answer, isStale } = useSheet(sheet, division);
  const frame = useRef<HTMLIFrameElement>(null);
  const isProjector = sheet === "projector";
  const use = () => {
    if (isProjector) void frame.current?.requestFullscreen();
    else frame.current?.contentWindow?.print();
  };
  const button = (!isProjector || document.fullscreenEnabled) && (
    <button class="primary" disabled={isStale || answer?.status !== "done"}>
      {isProjector ? "Fill the screen" : "Print"}
    </button>
  );
  return (
    <Dialog title={TITLES[sheet]} onClose={onClose} onSubmit={use} buttons={button}>
      {first === "names" && (
        <ChoiceField
          label="Order"
          choices={ORDERS}
          value={sheet}
          onChange={(order) => setSheet(order as Sheet)}
        />
      )}
      {answer?.status === "done" ? (
        <iframe
          ref={frame}
          class={`sheet ${sheet}`}
          title={TITLES[sheet]}
          srcdoc={textOf(answer.text)}
        />
      ) : (
        <Problems list={answer?.diagnostics} />
      )}
      {isProjector && <p class="hint">A long list turns its own pages. Esc leaves the screen.</p>}
    </Dialog>
  );
}

export function Sheets({ division }: Props) {
  const [open, setOpen] = useState<Sheet>();
  return (
    <div class="row">
      <button onClick={() => setOpen("names")}>Print pairings</button>
      <button onClick={() => setOpen("slips")}>Print slips</button>
      <button onClick={() => setOpen("projector")}>Projector</button>
      {open && <SheetDialog first={open} division={division} onClose={() => setOpen(undefined)} />}
    </div>
  );
}

/** Who has no match in the current round, and why. */
export function Resting({ division }: Props) {
  const page = usePage(useSheet("tables", division).answer);
  return page?.querySelector(".resting") ? <ResultsPage page={page} part=".resting" /> : null;
}
