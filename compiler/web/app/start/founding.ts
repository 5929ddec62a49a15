/** Putting the first files of an event on an empty desk. */
import type { Files } from "../../engine/types";
import type { Desk } from "../event/desk";
import type { Workspace } from "../store/workspace";

/** Nine digits, so that it can be read out. */
function freshSeed(): number {
  const [bits = 0] = crypto.getRandomValues(new Uint32Array(1));
  return 100_000_000 + (bits % 900_000_000);
}

export async function foundOnTemplate(
  desk: Desk,
  workspace: Workspace,
  name: string,
  title: string,
) {
  const options = { title, seed: freshSeed() };
  await desk.do({ job: "new", operands: [name, "."], options, ...(await workspace.templates()) });
  await desk.configure({ entrants: "", adjust: "" });
}

/** The rules may be another event's, whose seed and lists are not this one's. */
export async function foundOnRules(desk: Desk, files: Files, title: string) {
  desk.files = files;
  await desk.configure({ title, seed: freshSeed(), entrants: "", adjust: "" });
}
