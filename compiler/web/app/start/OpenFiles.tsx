/** Asks what each chosen file is, with a guess filled in, and opens them as an event. */
import { useEffect, useRef, useState } from "preact/hooks";

import { Desk, type List } from "../event/desk";
import { useAction, useWorkspace } from "../hooks";
import { Dialog } from "../parts/Dialog";
import { type ChosenFile, FileButton, SelectField } from "../parts/fields";
import { Problems } from "../parts/Problems";
import { addressOf, go } from "../route";
import { foundOnTemplate } from "./founding";
import {
  cast,
  type CastFile,
  checkHeaders,
  listAt,
  needsEncoding,
  placeData,
  placeRules,
  type Readings,
  type Role,
  ROLES,
  unpacked,
} from "./opening";
import { useTemplates } from "./TemplateCards";

const ENCODINGS = Object.entries({
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  shift_jis: "Japanese",
  gbk: "Chinese, simplified",
  big5: "Chinese, traditional",
  "euc-kr": "Korean",
});

export function OpenFiles({ chosen, onClose }: { chosen: ChosenFile[]; onClose: () => void }) {
  const workspace = useWorkspace();
  const { templates = [] } = useTemplates();
  const [files, setFiles] = useState<CastFile[]>([]);
  const [template, setTemplate] = useState("");
  const [readings, setReadings] = useState<Readings>({});
  const lastList = useRef<List>(undefined);
  const action = useAction();
  const { run } = action;
  useEffect(
    () => run(async () => setFiles(await cast(workspace.link, chosen))),
    [run, workspace, chosen],
  );

  const hasRules = files.some(({ role }) => role === "rules");
  const hasUsed = files.some(({ role }) => role === "used");
  const open = (explained: Readings, isForced = false) =>
    run(async () => {
      const desk = new Desk(workspace.link);
      let title = files[0]?.name.replace(/\.\w+$/, "") ?? "";
      if (hasRules) title = (await placeRules(desk, files)) ?? title;
      else await foundOnTemplate(desk, workspace, template, title);
      await placeData(desk, files, explained, (list) => (lastList.current = list));
      if (!isForced) await checkHeaders(desk);
      go(addressOf(await workspace.create(title, desk.files), "rounds"));
    });
  const explain = (option: string, value: string | true) => {
    if (option === "force") {
      open(readings, true);
      return;
    }
    const list = listAt(
      action.problems.find(({ hints }) => hints.some((hint) => hint.value === value))?.file,
      lastList.current,
    );
    if (!list) return;
    const values = [...(readings[list]?.[option] ?? []), String(value)];
    const explained = { ...readings, [list]: { ...readings[list], [option]: values } };
    setReadings(explained);
    open(explained);
  };
  const add = (reading: Promise<ChosenFile[]>) =>
    run(async () => {
      const added = unpacked(await reading);
      const kept = files.filter((file) => !added.some(({ name }) => name === file.name));
      setFiles(await cast(workspace.link, [...kept, ...added]));
    });
  const recast = (file: CastFile, role: string) =>
    setFiles(files.map((each) => (each === file ? { ...file, role: role as Role } : each)));

  const buttons = (
    <>
      <button class="primary" disabled={action.isBusy || !(hasRules || (template && !hasUsed))}>
        Open
      </button>
      <FileButton multiple onChoose={add}>
        Add files
      </FileButton>
    </>
  );
  return (
    <Dialog title="Open files" onClose={onClose} onSubmit={() => open(readings)} buttons={buttons}>
      <p>Check what each file is.</p>
      {files.map((file) => (
        <SelectField
          key={file.name}
          label={<bdi>{file.name}</bdi>}
          choices={Object.entries(ROLES)}
          value={file.role}
          onChange={(role) => recast(file, role)}
        />
      ))}
      {files.some(needsEncoding) && (
        <SelectField
          label="Alphabet"
          hint="A file does not say how its letters are saved. If names come out wrong, try another."
          choices={ENCODINGS}
          value={readings.all?.encoding?.[0] ?? "windows-1252"}
          onChange={(name) => setReadings({ ...readings, all: { encoding: [name] } })}
        />
      )}
      {!hasRules && hasUsed && <p>Mark one of the .score files as “{ROLES.rules}”.</p>}
      {files.length > 0 && !hasRules && !hasUsed && (
        <SelectField
          label="Rules"
          hint="None of these files is a .score file, so pick ready-made rules."
          choices={templates.map(({ name, title }) => [name, title])}
          value={template}
          onChange={setTemplate}
        />
      )}
      <Problems
        list={action.problems}
        remedy={{ options: ["column", "sheet", "legs", "force"], take: explain }}
        isFresh
      />
    </Dialog>
  );
}
