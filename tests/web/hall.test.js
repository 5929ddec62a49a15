// What an organiser puts up in the hall, and what a player is shown at the desk.
const assert = require("node:assert/strict");
const { test } = require("node:test");

const {
  button,
  checkScreen,
  eventFiles,
  goTo,
  openApp,
  openFiles,
  PHONE,
  sees,
} = require("./harness.js");

const LEAGUE = {
  "rules.score": "use football\n",
  "results.csv": `round,a,b,a.goals,b.goals
1,Ann,Bo,,
1,Cy,Di,3,0
2,Ann,Cy,1,0
2,Bo,Di,0,0
3,Di,Ann,,
3,Bo,Cy,,
`,
};

test("the current round is printed by name, by table and as slips, and is projected", async (t) => {
  const page = await openApp(t);
  await openFiles(page, LEAGUE);
  await goTo(page, "Rounds");
  await page.getByRole("heading", { name: "Round 3" }).waitFor();
  const sheet = page.frameLocator("iframe");

  await button(page, "Print pairings").click();
  await sheet.getByRole("row", { name: "Ann 1 Di" }).waitFor();
  await page.getByLabel("By table").check();
  await sheet.getByRole("row", { name: /2 Bo Cy/ }).waitFor();
  await sheet.locator("body").evaluate((body) => {
    body.ownerDocument.defaultView.print = () => body.append("Printed");
  });
  await button(page, "Print").click();
  await sees(sheet, "Printed");
  await button(page, "Close").click();

  await button(page, "Print slips").click();
  await sheet.getByRole("columnheader", { name: "Signature" }).nth(1).waitFor();
  await button(page, "Close").click();

  await button(page, "Projector").click();
  await button(page, "Fill the screen").click();
  await page.locator("iframe:fullscreen").waitFor();
  await sheet.getByRole("rowheader", { name: "Cy" }).waitFor();
});

test("a name opens their card, from which another can be compared", async (t) => {
  const page = await openApp(t, PHONE);
  await openFiles(page, LEAGUE);
  await goTo(page, "Standings");
  await sees(page, "behind on Goals difference");
  await page.getByRole("rowheader", { name: "Ann" }).getByRole("button").first().click();
  const aside = page.getByRole("complementary");
  await sees(aside, "Table 1");
  await aside.getByRole("row", { name: "Total 3" }).waitFor();
  await checkScreen(page);
  await button(aside, "Cy").first().click();
  await sees(aside, /Cy \(1st\) is ahead of Ann \(2nd\) on Goals difference/);
});

test("games stand under their team match, and a reserve is said to rest", async (t) => {
  const page = await openApp(t, PHONE);
  await openFiles(page, {
    "rules.score": `point vp number min 0 editable primary
      when gap > 0 => win
      team { when gap.boards_won > 0 => win }
      event { stage all { swiss 2 rounds of teams
        lineup 3 } }`,
    "entrants.csv": "name,team\nAnn,Red\nCy,Red\nEd,Red\nGus,Red\nBo,Blue\nDi,Blue\nFlo,Blue\n",
    "results.csv": `round,a,b,a.vp,b.vp\n1,Ann,Bo,6,1\n1,Di,Cy,1,0\n1,Ed,Flo,,\n`,
  });
  await goTo(page, "Rounds");
  await page.getByRole("heading", { name: "Red v Blue" }).waitFor();
  await sees(page, "not in the line-up");
  await button(page, /Ed Red against Flo/).click();
  await page.getByRole("dialog").getByRole("textbox").nth(0).fill("0");
  await page.getByRole("dialog").getByRole("textbox").nth(1).fill("1");
  await button(page, "Save").click();
  await page.getByRole("heading", { name: "Red 1 : 2 Blue (won)" }).waitFor();
  await sees(page, "VP 6 : 3");
  await checkScreen(page);
});

test("an entrant is pinned to a table", async (t) => {
  const page = await openApp(t);
  await openFiles(page, {
    "rules.score": "use football\nevent { stage all { swiss 2 rounds\nbalance tables } }\n",
    "entrants.csv": "name\nAnn\nBo\nCy\nDi\n",
  });
  await goTo(page, "Entrants");
  await button(page, "Cy").click();
  await page.getByLabel("Table").fill("9");
  await button(page, "Save").click();
  await sees(page, "Table: 9");
  await goTo(page, "Rounds");
  await button(page, "Pair round 1").click();
  await button(page, /^Table 9 .*Cy/).waitFor();
  assert.match((await eventFiles(page))["entrants.csv"], /^Cy,9$/m);
});
