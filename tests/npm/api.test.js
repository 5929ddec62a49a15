// The API: from Node, from TypeScript, and from a bundle in Chromium.
const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { buildSync } = require("esbuild");
const { chromium } = require("playwright-core");

const { folderOf, NATIVE, ROOT, run } = require("./harness.js");

const MANUAL = fs.readFileSync(join(ROOT, "docs/installing.md"), "utf8");
const [, EXAMPLE] = /```js\n(.*?)```/s.exec(MANUAL);
const api = import(pathToFileURL(join(folderOf({ "a.mjs": 'export * from "scorec"' }), "a.mjs")));

test("the manual's example runs", () => {
  const ran = run("node", ["example.mjs"], folderOf({ "example.mjs": EXAMPLE }));
  assert.deepEqual(ran, { status: 0, stdout: "done Ann\n", stderr: "" });
});

test("bytes go in and come out as they are", async () => {
  const scorec = (await api).createScorec();
  const folder = folderOf();
  run(NATIVE, ["football", "-o", "f.scb"], folder);
  const request = { job: "compile", operands: ["football"], options: { output: "f.scb" } };
  const [{ contents }] = (await scorec.ask(request)).changes;
  assert.deepEqual(contents, new Uint8Array(fs.readFileSync(join(folder, "f.scb"))));
  const card = await scorec.ask({ job: "card", operands: ["f.scb"], files: { "f.scb": contents } });
  assert.match(card.text, /goals/);
});

test("a wrong request is an answer, and spoils no other", async () => {
  const scorec = (await api).createScorec();
  const requests = [{ job: "rnu" }, { job: "card", operands: ["chess"] }, { job: 7 }];
  const answers = await Promise.all(requests.map((request) => scorec.ask(request)));
  assert.deepEqual(
    answers.map(({ status }) => status),
    ["misused", "done", "misused"],
  );
});

test("TypeScript knows its types", () => {
  const folder = folderOf({
    "use.mts": `import { createScorec, type Answer } from "scorec";
      const answer: Answer = await createScorec().ask({ job: "card", operands: ["chess"] });
      export const line: number | undefined = answer.diagnostics[0]?.line;
      // @ts-expect-error: a request needs a job
      await createScorec().ask({ operands: [] });`,
  });
  const tsc = [require.resolve("typescript/bin/tsc"), "--strict", "--noEmit", "use.mts"];
  for (const module of ["nodenext", "preserve"]) {
    const { status, stdout } = run(
      "node",
      [...tsc, "--target", "es2022", "--module", module],
      folder,
    );
    assert.deepEqual([status, stdout], [0, ""]);
  }
});

test("a page loads Z3 only for a proof", async (t) => {
  const folder = folderOf({
    "page.js": 'import { createScorec } from "scorec"; window.scorec = createScorec();',
    "out/index.html": '<script type="module" src="page.js"></script>',
  });
  const out = join(folder, "out");
  const entryPoints = [join(folder, "page.js")];
  buildSync({ entryPoints, bundle: true, splitting: true, format: "esm", outdir: out });
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const loaded = [];
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    loaded.push(pathname);
    return route.fulfill({ path: join(out, pathname) });
  });
  await page.goto("http://127.0.0.1/index.html");
  const ask = (job) =>
    page.evaluate((job) => window.scorec.ask({ job, operands: ["ninth_age"] }), job);
  assert.equal((await ask("card")).status, "done");
  assert.doesNotMatch(loaded.join(), /z3/);
  assert.match((await ask("check")).text, /1 ensure proved/);
  assert.match(loaded.join(), /z3/);
});
