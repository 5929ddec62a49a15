// Nothing is lost to a reload, a closed tab, a second tab, a store that fails, or an update.
const assert = require("node:assert/strict");
const { test } = require("node:test");

const {
  button,
  eventFiles,
  goTo,
  openApp,
  openFiles,
  openTab,
  sees,
  serve,
  startEvent,
} = require("./harness.js");

const NAMES = ["Ann", "Bo", "Cy", "Di"];

async function typeResult(page, table, a, b) {
  await button(page, new RegExp(`^Table ${table}`)).click();
  const goals = page.getByRole("group", { name: "Goals" }).getByRole("textbox");
  await goals.nth(0).fill(a);
  await goals.nth(1).fill(b);
}

async function save(page) {
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function scores(page) {
  const rows = (await eventFiles(page))["results.csv"].trim().split("\n").slice(1);
  return rows.map((row) => row.split(",").slice(5, 7).join("-"));
}

async function footballEvent(t, options) {
  const page = await openApp(t, options);
  await startEvent(page, "Football", NAMES);
  return page;
}

/** Makes writes fail as they do in a full store, for as long as `window.isFull`. */
function fillableStore() {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...values) {
    if (window.isFull) throw new DOMException("full", "QuotaExceededError");
    return put.apply(this, values);
  };
}

test("a saved result, and one half typed, outlast a closed tab", async (t) => {
  const page = await footballEvent(t);
  await typeResult(page, 1, "2", "1");
  await save(page);
  await typeResult(page, 2, "7", "");
  await page.close();

  const later = await openTab(t, page.context());
  await later.getByRole("link", { name: /Test event/ }).click();
  assert.deepEqual(await scores(later), ["2-1", "-"]);
  await button(later, /^Table 2/).click();
  assert.equal(await later.getByRole("textbox").first().inputValue(), "7");
});

test("a pasted table and names outlast a reload", async (t) => {
  const page = await openApp(t);
  await button(page, /Paste a points table/).click();
  await page.getByLabel("Points table", { exact: true }).fill("0-5 10:10");
  await page.getByLabel("Names").fill("Ann\nBo");
  await page.reload();
  await button(page, /Paste a points table/).click();
  assert.equal(await page.getByLabel("Points table", { exact: true }).inputValue(), "0-5 10:10");
  assert.equal(await page.getByLabel("Names").inputValue(), "Ann\nBo");
});

test("two tabs that save at the same moment both count, and each sees the other", async (t) => {
  const one = await footballEvent(t);
  const two = await openTab(t, one.context(), one.url());
  await typeResult(one, 1, "2", "1");
  await typeResult(two, 2, "0", "4");
  await Promise.all([save(one), save(two)]);
  for (const page of [one, two]) {
    await button(page, /to play/).waitFor({ state: "detached" });
    assert.deepEqual(await scores(page), ["2-1", "0-4"]);
  }
});

test("a result that another tab has just changed is not written over, or mixed in", async (t) => {
  const one = await footballEvent(t);
  await typeResult(one, 1, "2", "1");
  await save(one);
  const two = await openTab(t, one.context(), one.url());
  await typeResult(one, 1, "5", "1");
  await typeResult(two, 1, "2", "3");
  await save(one);
  await button(two, "Save").click();
  await sees(two, "changed in another tab");
  assert.deepEqual(await scores(one), ["5-1", "-"]);
});

test("undoing a setting leaves the result that was entered before it", async (t) => {
  const page = await openApp(t);
  await openFiles(page, {
    "rules.score": 'use football\ntitle "Cup"\nparam for_win = 3\nwhen won => self = for_win\n',
    "results.csv": "round,table,a,b,goals\n1,1,Ann,Bo,\n",
  });
  await typeResult(page, 1, "2", "1");
  await save(page);
  const before = await eventFiles(page);
  await goTo(page, "Rules");
  await page.getByLabel("For win").fill("");
  await sees(page, "It stays 3");
  await page.getByLabel("For win").fill("2");
  await page.getByLabel("Title").pressSequentially("abc", { delay: 400 });
  await eventFiles(page);
  for (const label of ["Title", "For win"]) {
    await button(page, "Undo").click();
    await sees(page, `Undone: changing “${label}”`);
  }
  assert.deepEqual(await eventFiles(page), before);
});

test("keys typed while a result is being saved go to the next one", async (t) => {
  const page = await footballEvent(t);
  await typeResult(page, 1, "2", "1");
  await page.keyboard.type("\n1950", { delay: 15 });
  await sees(page.getByRole("dialog"), "Table 2");
  assert.equal(await page.getByRole("textbox").first().inputValue(), "1950");
});

test("a tab whose event is deleted elsewhere says so, and can save it again", async (t) => {
  const one = await footballEvent(t);
  const two = await openTab(t, one.context());
  await button(two, "Delete Test event").click();
  await button(two, "Delete for good").click();
  await sees(one, "has been deleted");
  await button(one, "Save again").click();
  await two.getByRole("link", { name: /Test event/ }).waitFor();
});

test("a full store is said plainly, and the work is kept until there is room", async (t) => {
  const page = await footballEvent(t, { before: fillableStore });
  await page.evaluate(() => (window.isFull = true));
  await typeResult(page, 1, "2", "1");
  await save(page);
  await sees(page, "store is full");
  assert.deepEqual(await scores(page), ["2-1", "-"]);

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();

  await page.evaluate(() => (window.isFull = false));
  await button(page, "Save again").click();
  await page.getByText("store is full").waitFor({ state: "detached" });
  await page.reload();
  assert.deepEqual(await scores(page), ["2-1", "-"]);
});

test("a real quota that runs out is noticed", async (t) => {
  const { url } = await serve(t);
  const page = await openApp(t, { url: `${url}icon.svg`, serviceWorkers: "block" });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(url).origin,
    quotaSize: 1,
  });
  await page.goto(url);
  await startEvent(page, "Football", NAMES);
  await sees(page, "Not saved.");
});

test("when a tab could not save and another has, both are kept", async (t) => {
  const one = await footballEvent(t, { before: fillableStore });
  const two = await openTab(t, one.context(), one.url());
  await one.evaluate(() => (window.isFull = true));
  await typeResult(one, 1, "2", "1");
  await save(one);
  await typeResult(two, 2, "0", "4");
  await save(two);
  await one.evaluate(() => (window.isFull = false));
  await button(one, "Save again").click();
  await sees(one, "both are kept");
  await Promise.all([one.reload(), two.reload()]);
  assert.deepEqual(
    [await scores(one), await scores(two)],
    [
      ["2-1", "-"],
      ["-", "0-4"],
    ],
  );
});

test("an event can be run and downloaded in a browser that refuses to store anything", async (t) => {
  const refuse = () => {
    const no = () => {
      throw new DOMException("no", "SecurityError");
    };
    IDBFactory.prototype.open = Storage.prototype.getItem = Storage.prototype.setItem = no;
  };
  const page = await footballEvent(t, { before: refuse });
  await sees(page, "will not let scorec keep anything");
  await typeResult(page, 1, "2", "1");
  await save(page);
  await page.getByRole("link", { name: "Events" }).click();
  await page.getByRole("link", { name: /Test event.*Not saved/ }).click();
  assert.deepEqual(await scores(page), ["2-1", "-"]);
});

test("an event is deleted only after a question", async (t) => {
  const page = await footballEvent(t);
  await page.getByRole("link", { name: "Events" }).click();
  await button(page, "Delete Test event").click();
  await page.keyboard.press("Enter");
  await button(page, "Delete Test event").click();
  await button(page, "Delete for good").click();
  await page.getByRole("link", { name: /Test event/ }).waitFor({ state: "detached" });
});

test("a hosted app can be installed, and works once its host has gone", async (t) => {
  const host = await serve(t);
  const page = await footballEvent(t, { url: host.url });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src } of JSON.parse(data).icons) assert.ok((await fetch(host.url + src)).ok, src);
  host.stop();

  await page.reload();
  await typeResult(page, 1, "2", "1");
  await save(page);
  await goTo(page, "Standings");
  await page.getByRole("rowheader", { name: "Ann" }).first().waitFor();
});

test("an update takes over once the old tabs are closed, with the events still there", async (t) => {
  let isUpdated = false;
  const edits = {
    "offline.js": ["scorec $", "scorec  $"],
    "index.html": ["<body>", '<body id="new">'],
  };
  const { url } = await serve(t, (name, bytes) =>
    isUpdated && edits[name] ? String(bytes).replace(edits[name][0], () => edits[name][1]) : bytes,
  );
  const page = await footballEvent(t, { url });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  isUpdated = true;
  await page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
  });
  await typeResult(page, 1, "2", "1");
  await save(page);
  const address = page.url();
  await page.close();

  let later;
  for (let tries = 0; tries < 20 && !(await later?.locator("#new").count()); tries++) {
    await later?.close();
    await new Promise((done) => setTimeout(done, 250));
    later = await openTab(t, page.context(), address);
  }
  assert.equal(await later.locator("#new").count(), 1);
  assert.deepEqual(await scores(later), ["2-1", "-"]);
});
