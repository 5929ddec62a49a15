/** The current round for the hall: pairings and slips to print, and the projector. */
import { useRef, useState } from "preact/hooks";

import { aboutEvent, textOf } from "../event/files";
import { useAnswer, useEvent } from "../hooks";
import { Dialog } from "../parts/Dialog";
import { ChoiceField } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { ResultsPage, usePage } from "../standings/ResultsPage";

type Handout = "names" | "tables" | "slips" | "projector";

const TITLES: Record<Handout, string> = {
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

function useHandout(handout: Handout, division: Props["division"]) {
  return useAnswer(
    aboutEvent(useEvent().files, "report", { only: handout, division: division ?? false }),
  );
}

function HandoutDialog({
  first,
  division,
  onClose,
}: Props & { first: Handout; onClose: () => void }) {
  const [handout, setHandout] = useState(first);
  const { answer, isStale } = useHandout(handout, division);
  const frame = useRef<HTMLIFrameElement>(null);
  const isProjector = handout === "projector";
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
    <Dialog title={TITLES[handout]} onClose={onClose} onSubmit={use} buttons={button}>
      {first === "names" && (
        <ChoiceField
          label="Order"
          choices={ORDERS}
          value={handout}
          onChange={(order) => setHandout(order as Handout)}
        />
      )}
      {answer?.status === "done" ? (
        <iframe
          ref={frame}
          class={`handout ${handout}`}
          title={TITLES[handout]}
          srcdoc={textOf(answer.text)}
        />
      ) : (
        <Problems list={answer?.diagnostics} />
      )}
      {isProjector && <p class="hint">A long list turns its own pages. Esc leaves the screen.</p>}
    </Dialog>
  );
}

export function Handouts({ division }: Props) {
  const [open, setOpen] = useState<Handout>();
  return (
    <div class="row">
      <button onClick={() => setOpen("names")}>Print pairings</button>
      <button onClick={() => setOpen("slips")}>Print slips</button>
      <button onClick={() => setOpen("projector")}>Projector</button>
      {open && (
        <HandoutDialog first={open} division={division} onClose={() => setOpen(undefined)} />
      )}
    </div>
  );
}

/** Who has no match in the current round, and why. */
export function Resting({ division }: Props) {
  const page = usePage(useHandout("tables", division).answer);
  return page?.querySelector(".resting") ? <ResultsPage page={page} part=".resting" /> : null;
}
