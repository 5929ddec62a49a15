// What a release kept in the browser, or put in a link, still opens.
const assert = require("node:assert/strict");
const { test } = require("node:test");

const { link, stores } = require("../releases/1.1/app.json");
const { button, eventFiles, goTo, openApp, sees } = require("./harness.js");

const [event] = stores.events;

/** The app in a browser that already holds these records, which are listed by their store. */
async function appHolding(t, records) {
  const put = (lists) =>
    new Promise((done) => {
      indexedDB.open("scorec").onsuccess = ({ target: { result } }) => {
        const transaction = result.transaction(Object.keys(lists), "readwrite");
        for (const [store, list] of Object.entries(lists))
          for (const record of list) transaction.objectStore(store).put(record);
        transaction.oncomplete = done;
      };
    });
  const page = await openApp(t);
  await sees(page, "Football");
  await page.evaluate(put, records);
  await page.reload();
  return page;
}

async function openKeptEvent(t) {
  const page = await appHolding(t, stores);
  await page.getByRole("link", { name: /Kept event/ }).click();
  return page;
}

test("an event opens whole, with its steps to undo", async (t) => {
  const page = await openKeptEvent(t);
  const files = await eventFiles(page);
  for (const [name, text] of Object.entries(event.files)) assert.equal(files[name], text);
  await button(page, "Undo").click();
  await sees(page, "Undone: the result of Di v Ann");
  assert.equal((await eventFiles(page))["results.csv"], event.past[0].files["results.csv"]);
});

test("a saved template can be used", async (t) => {
  const page = await openKeptEvent(t);
  await goTo(page, "Rules");
  await button(page, "Use other rules").click();
  await page.getByRole("combobox", { name: "Template" }).selectOption("club_night");
  await button(page, "Replace the rules").click();
  await sees(page, "The rules are replaced");
  assert.match((await eventFiles(page))["template.score"], /^rank by pts, gap.goals, goals$/m);
});

test("a link gives its rules", async (t) => {
  const page = await openApp(t);
  await page.goto(page.url() + link);
  await button(page, "Start the event").click();
  await page.getByRole("navigation", { name: "Screens" }).waitFor();
  assert.match((await eventFiles(page))["rules.score"], /^use football/);
});

test("a record from a later release is left alone", async (t) => {
  const page = await appHolding(t, { events: [{ ...event, version: 2 }] });
  await page.getByRole("link", { name: /Kept event/ }).click();
  await sees(page, "newer version");
});
