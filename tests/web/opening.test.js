// The ways in: tables, New Recruit's JSON, and files as people have them.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");

const { strToU8, zipSync } = require("fflate");

const {
  button,
  choose,
  downloaded,
  eventFiles,
  goTo,
  native,
  openApp,
  openFiles,
  sees,
  startEvent,
} = require("./harness.js");

const inTree = (path) => readFileSync(`${__dirname}/../../${path}`);

/** Takes the rows of each sheet, by its name. */
function workbook(sheets) {
  const main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  const related = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const links = (type, targets) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
    targets
      .map((to, i) => `<Relationship Id="r${i}" Type="${related}/${type}" Target="${to}"/>`)
      .join("") +
    `</Relationships>`;
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const names = Object.keys(sheets);
  const tabs = names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`);
  const parts = {
    "_rels/.rels": links("officeDocument", ["xl/workbook.xml"]),
    "xl/_rels/workbook.xml.rels": links(
      "worksheet",
      names.map((_, i) => `${i}.xml`),
    ),
    "xl/workbook.xml": `<workbook xmlns="${main}" xmlns:r="${related}"><sheets>${tabs.join("")}</sheets></workbook>`,
  };
  for (const [i, rows] of Object.values(sheets).entries()) {
    const data = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
    parts[`xl/${i}.xml`] = `<worksheet xmlns="${main}"><sheetData>${data}</sheetData></worksheet>`;
  }
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}

async function standings(page) {
  await goTo(page, "Standings");
  return String(await downloaded(page, "CSV"));
}

test("a table that can be read two ways asks which, and for the cost limit", async (t) => {
  const page = await openApp(t);
  await button(page, /Paste a points table/).click();
  await page.getByLabel("Points table", { exact: true }).fill("0-5% 10:10\n5-10% 11:9\n10%+ 12:8");
  assert.ok(await button(page, "Start the event").isDisabled());
  await button(page, "It belongs to the band that ends there").click();
  await page.getByLabel("Cost limit").fill("2000");
  await page.keyboard.press("Enter");
  await button(page, "Start the event").click();
  const files = await eventFiles(page);
  const score = (vp) =>
    JSON.parse(native(files, "try", "rules.score", "--cell", `vp=${vp}-0`, "--format", "json"))
      .score.tp;
  assert.deepEqual([100, 101].map(score), [
    [10, 10],
    [11, 9],
  ]);
});

test("New Recruit's JSON becomes an event", async (t) => {
  const page = await openApp(t);
  await choose(page, "Open files", { "scoring.json": native({}, "export", "ninth_age") });
  await page.getByLabel("Names").fill("Ann\nBo");
  await button(page, "Pair round 1").click();
  await button(page, /^Table 1/).click();
  await page.getByRole("textbox").nth(0).fill("4000");
  await page.getByRole("textbox").nth(1).fill("0");
  await sees(page.getByRole("dialog"), "16 : 4");
});

test("a bracket's JSON is not taken for New Recruit's", async (t) => {
  const page = await openApp(t);
  const players = ["Ann", "Bo"].map((name, id) => ({ id: id + 7, name }));
  const matches = [{ round: 1, player1_id: 7, player2_id: 8, score: [1, 2] }];
  const penalties = [{ name: "Bo", pts: -1 }];
  await choose(page, "Open files", { "cup.json": JSON.stringify({ players, matches, penalties }) });
  await page.getByLabel("cup.json").selectOption("The entrants and the results");
  await page.getByRole("dialog").getByLabel("Rules", { exact: true }).selectOption("football");
  await button(page, "Open").click();
  assert.match(await standings(page), /1,Bo,1,1,0,0,2/);
});

test("a name that is pasted twice is refused with its line, and nothing typed is lost", async (t) => {
  const page = await openApp(t);
  await button(page, /^Chess Chess, ranked/).click();
  await page.getByLabel("Names").fill("Ann\nBo\n ann ");
  await button(page, "Pair round 1").click();
  await sees(page.getByRole("alert"), "The names, line 3");
  assert.equal(await page.getByLabel("Names").inputValue(), "Ann\nBo\n ann ");
});

test("a downloaded event opens as it was, in another browser", async (t) => {
  const page = await openApp(t);
  await button(page, /Autumn Muster/).click();
  await goTo(page, "Rounds");
  await button(page, "Add a penalty or bonus").click();
  await page.getByLabel("For", { exact: true }).selectOption("Ada Marsh");
  await page.getByLabel("How many").fill("-7");
  await button(page, "Add").click();
  await sees(page, "-7 Tournament Points");

  const other = await openApp(t);
  await openFiles(other, { "Autumn Muster.zip": await downloaded(page, "Download") });
  assert.equal(await standings(other), await standings(page));
  const [first, second] = [await eventFiles(page), await eventFiles(other)];
  for (const name of ["results.csv", "entrants.csv", "adjustments.csv"])
    assert.equal(second[name], first[name]);
});

test("the files of release 1.0 open", async (t) => {
  const names = ["rules.score", "entrants.csv", "results.csv", "adjustments.csv"];
  const files = Object.fromEntries(
    names.map((name) => [name, inTree(`tests/releases/1.0/${name}`)]),
  );
  const page = await openApp(t);
  await openFiles(page, files);
  assert.equal(
    await standings(page),
    native(files, "run", "rules.score", "results.csv", "--format", "csv"),
  );
});

test("a workbook, and files saved on Windows, open and can be edited", async (t) => {
  const page = await openApp(t);
  await openFiles(page, {
    "league.score": Buffer.from('\ufeffuse football\r\ntitle "Ligue d\'été"\r\n', "utf16le"),
    "players.csv": Buffer.from("Name;Phone\r\nZoë;123\r\nJosé;456\r\n", "latin1"),
    "week.xlsx": workbook({
      One: [
        ["Week", "Home", "Score", "Away"],
        ["1", "Zoë", "2-1", "José"],
      ],
    }),
  });
  await sees(page, "Ligue d'été");
  await goTo(page, "Entrants");
  await choose(page, "Open a spreadsheet", {
    "late.xlsx": workbook({ One: [["Player"], ["Łukasz"]] }),
  });
  await sees(page, "3 entrants");
  assert.match(await standings(page), /^1,Zoë,1,1,0,0,3,/m);
  assert.match((await eventFiles(page))["entrants.csv"], /José,456/);
});

const FOOTBALL = { "rules.score": "use football\n" };
const game = (...cells) => [["Home", "Away", "Score"], cells];

test("a file for each round becomes one list of results", async (t) => {
  const page = await openApp(t);
  await openFiles(page, {
    ...FOOTBALL,
    "round1.csv": "Home,Away,Score\nAnn,Bo,1-1 (4-3 p)\n",
    "round2.csv": "Home,Score,Away,Score\nBo,0,Ann,2\n",
  });
  const { "results.csv": results } = await eventFiles(page);
  assert.equal(results, "round,a,b,goals,pens\n1,Ann,Bo,1-1,4-3\n2,Bo,Ann,0-2,\n");
});

test("a cross table that mirrors itself asks what that means", async (t) => {
  const page = await openApp(t);
  await choose(page, "Open files", { ...FOOTBALL, "grid.csv": ",Ann,Bo\nAnn,,2-1\nBo,1-2,\n" });
  await button(page, "Open").click();
  await button(page, "Each match is written twice").click();
  assert.match(await standings(page), /^1,Ann,1,1,0,0,3,/m);
});

test("one workbook gives the entrants, results and penalties, and asks which sheet", async (t) => {
  const page = await openApp(t);
  const book = workbook({
    Players: [["Name"], ["Ann"], ["Bo"], ["Cy"]],
    Spring: game("Ann", "Bo", "1-0"),
    Autumn: game("Cy", "Bo", "1-0"),
    Penalties: [
      ["Name", "Pts"],
      ["Cy", "-1"],
    ],
  });
  await choose(page, "Open files", { ...FOOTBALL, "club.xlsx": book });
  await button(page, "Open").click();
  await button(page, /Read only .?Autumn/).click();
  assert.match(await standings(page), /^1,Cy,1,1,0,0,2,.*\n2,Ann,0,/m);
});

test("a file that is not Unicode is read in the alphabet that is chosen", async (t) => {
  const page = await openApp(t);
  const results = Buffer.from("a,b,goals\n\xa3ukasz,Bo,1-0\n", "latin1");
  await choose(page, "Open files", { ...FOOTBALL, "results.csv": results });
  await page.getByLabel("Alphabet").selectOption("windows-1250");
  await button(page, "Open").click();
  assert.match(await standings(page), /^1,Łukasz,/m);
});

test("results alone take a template, and a doubtful header is settled with a button", async (t) => {
  const page = await openApp(t);
  await choose(page, "Open files", { "league.csv": "a,b,goals,Pool\nAnn,Bo,2-1,indoor\n" });
  await page.getByLabel("Rules", { exact: true }).selectOption("football");
  await button(page, "Open").click();
  await button(page, /pass over/i).click();
  assert.match(await standings(page), /^1,Ann,1,1,0,0,3,/m);
});

test("a file with a wrong row opens, and the row is mended on the screen", async (t) => {
  const page = await openApp(t);
  await openFiles(page, {
    "rules.score": "use football\n",
    "results.csv": "round,a,b,a.goals,b.goals\n1,Ann,Bo,two,1\n2,Bo,Ann,0,0\n",
  });
  const row = page.getByRole("listitem").filter({ has: page.getByRole("alert") });
  await sees(row, "must be a number");
  await row.getByRole("button").click();
  await page.getByRole("textbox").first().fill("2");
  await button(page, "Save").click();
  assert.match(await standings(page), /^1,Ann,2,1,1,0,4,/m);
});

test("rules that name a file which was not chosen do not open without it", async (t) => {
  const page = await openApp(t);
  await choose(page, "Open files", { "cup.score": 'use football\nadjustments "fines.csv"\n' });
  await button(page, "Open").click();
  await sees(page.getByRole("alert"), "fines.csv");
  await choose(page, "Add files", { "fines.csv": "name,pts\n" });
  await page.getByLabel("fines.csv").waitFor();
  await button(page, "Open").click();
  await page.getByRole("navigation", { name: "Screens" }).waitFor();
});

test("a damaged zip or link is said to be so", async (t) => {
  const page = await openApp(t);
  await choose(page, "Open files", { "event.zip": "not a zip" });
  await sees(page.getByRole("alert"), "is damaged");
  await page.goto(`${page.url()}#rules-1=AAAA`);
  await sees(page, "This link to some rules is damaged");
});

test("every template starts an event", async (t) => {
  const page = await openApp(t);
  for (const { title } of JSON.parse(native({}, "template", "list", "--format", "json"))) {
    await startEvent(page, title);
    await sees(page, "0 entrants");
    assert.equal(await page.getByRole("alert").count(), 0, title);
    await page.getByRole("link", { name: "Events" }).click();
  }
});

test("an event whose rules no longer fit, or do not parse, comes and goes whole", async (t) => {
  const lists = {
    "results.csv": "a,b,goals\nAnn,Bo,2-1\n",
    "adjustments.csv": "name,pts\nAnn,-1\n",
  };
  const page = await openApp(t);
  await choose(page, "Open files", {
    ...lists,
    "rules.score": "use football\npoint cards number editable\n",
  });
  await button(page, "Open").click();
  await button(page, "Open it anyway").click();
  await page.getByRole("link", { name: "Events" }).click();

  await openFiles(page, { ...lists, "rules.score": "use football\nwhen\n" });
  const files = await eventFiles(page);
  const mended = { ...files, "rules.score": files["rules.score"].replace("when", "") };
  assert.match(
    native(mended, "run", "rules.score", "results.csv", "--format", "csv"),
    /^1,Ann,1,1,0,0,2,/m,
  );
});
