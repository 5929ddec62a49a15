/** The first screen: the events kept here, and every way to start another. */
import "./start.css";

import { useCallback, useEffect, useState } from "preact/hooks";

import { SHARED, sharedRules } from "../event/share";
import { useAction, useShelved, useWorkspace } from "../hooks";
import { type ChosenFile, FileButton } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { go, START } from "../route";
import { NewFromJson, NewFromLink, NewFromTable, NewFromTemplate } from "./NewEvent";
import { holdsScoring, unpacked } from "./opening";
import { OpenFiles } from "./OpenFiles";
import { Samples } from "./Samples";
import { SavedEvents } from "./SavedEvents";
import { type Template, TemplateCards } from "./TemplateCards";

type Way =
  | { by: "table" }
  | { by: "json"; file?: ChosenFile }
  | { by: "template"; template: Template }
  | { by: "files"; files: ChosenFile[] };

function WayDialog({ way, onClose }: { way: Way; onClose: () => void }) {
  switch (way.by) {
    case "table":
      return <NewFromTable onClose={onClose} />;
    case "json":
      return <NewFromJson file={way.file} onClose={onClose} />;
    case "template":
      return <NewFromTemplate template={way.template} onClose={onClose} />;
    case "files":
      return <OpenFiles chosen={way.files} onClose={onClose} />;
  }
}

function SharedLink({ fragment }: { fragment: string }) {
  const files = sharedRules(fragment);
  if (files) return <NewFromLink files={files} onClose={() => go(START)} />;
  return (
    <p class="notice" role="alert">
      This link to some rules is damaged. It may have been cut short: ask for it again.
    </p>
  );
}

export function StartScreen({ fragment }: { fragment: string }) {
  const [way, setWay] = useState<Way>();
  const opening = useAction();
  const workspace = useWorkspace();
  const holdings = useShelved(useCallback(() => workspace.list(), [workspace]));
  useEffect(() => {
    document.title = "scorec";
  }, []);
  const open = (reading: Promise<ChosenFile[]>) =>
    opening.run(async () => {
      const files = unpacked(await reading);
      const [file] = files;
      const isImport = files.length === 1 && file && holdsScoring(file);
      setWay(isImport ? { by: "json", file } : { by: "files", files });
    });
  if (!holdings) return null; // they come first, and would move the rest from under a finger
  return (
    <>
      <header class="welcome">
        <h1>scorec</h1>
        <p>
          Pair the rounds, enter the results and rank your event by its own rules. It all stays on
          this device.
        </p>
      </header>
      <main class="start-screen">
        {fragment.startsWith(SHARED) && <SharedLink key={fragment} fragment={fragment} />}
        <SavedEvents {...holdings} />
        <section class="stack">
          <h2 class="major">Start an event</h2>
          <div class="tiles ways">
            <button class="tile" onClick={() => setWay({ by: "table" })}>
              <b>Paste a points table</b>
              <span>From your event pack, with a list of names.</span>
            </button>
            <button class="tile" onClick={() => setWay({ by: "json" })}>
              <b>Import from New Recruit</b>
              <span>Its scoring system, or a game report, as JSON.</span>
            </button>
            <FileButton class="tile" multiple onChoose={open}>
              <b>Open files</b>
              <span>An event that you downloaded, or rules and spreadsheets.</span>
            </FileButton>
          </div>
          <Problems list={opening.problems} />
        </section>
        <section class="stack">
          <h2 class="major">Or pick ready-made rules</h2>
          <TemplateCards onPick={(template) => setWay({ by: "template", template })} />
        </section>
        <Samples />
        <p class="hint">
          scorec {VERSION} · <a href="licences.txt">Licences</a>
        </p>
        {way && <WayDialog way={way} onClose={() => setWay(undefined)} />}
      </main>
    </>
  );
}
