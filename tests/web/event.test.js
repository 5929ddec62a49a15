// Whole events, whose downloaded files must give the same standings under the native command.
const assert = require("node:assert/strict");
const { test } = require("node:test");

const {
  button,
  checkAgainstNative,
  checkScreen,
  downloaded,
  eventFiles,
  goTo,
  native,
  openApp,
  openFiles,
  PHONE,
  sees,
  startEvent,
} = require("./harness.js");

const NAMES = ["Ann", "Bo", "Chloé", "Dmitri", "Eva", "Łukasz", "O'Neil, Pat"];
const PACK = "Difference  Winner  Loser\n0–100  10  10\n101–250  11  9\n251 or more  12  8\n";

const toPlay = (page) => page.getByRole("button", { name: /to play$|to play / });
const dialog = (page) => page.getByRole("dialog");
const closed = (page) => dialog(page).waitFor({ state: "detached" });

/** Enters every result that is due by keyboard alone: two numbers and Enter for each. */
async function playRound(page, scoreOf) {
  await toPlay(page).first().focus();
  await page.keyboard.press("Enter");
  await dialog(page).waitFor();
  for (let match = 0; await dialog(page).isVisible(); match++) {
    const heading = await dialog(page).getByRole("heading").elementHandle();
    const [a, b] = scoreOf(match);
    await page.keyboard.type(String(a));
    await page.keyboard.press("Tab");
    await page.keyboard.type(String(b));
    await page.keyboard.press("Enter");
    await heading.waitForElementState("hidden");
  }
}

async function pairNext(page, heading) {
  await button(page, "Pair the next round").click();
  await page.getByRole("heading", { name: heading }).waitFor();
}

test("a pasted table and names make a whole event on a phone", async (t) => {
  const page = await openApp(t, PHONE);
  await button(page, /Paste a points table/).tap();
  await page.getByLabel("Points table", { exact: true }).fill(PACK);
  await page.getByLabel("Names").fill(NAMES.join("\n"));
  await button(page, "Pair round 1").tap();

  await toPlay(page).first().tap();
  await dialog(page).getByRole("textbox").nth(0).fill("1200");
  await dialog(page).getByRole("textbox").nth(1).fill("1000");
  await sees(dialog(page), "11 : 9");
  await sees(dialog(page), "when 101 <= gap <= 250");
  await dialog(page).getByRole("textbox").nth(1).fill("900");
  await sees(dialog(page), "12 : 8");
  await button(page, "Save").tap();
  await closed(page);

  // The table does not say what a bye is worth, so the app asks.
  await page.getByLabel("Points for a bye").fill("11");
  await button(page, "Set").tap();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await playRound(page, (match) => [500 + 130 * match, 700]);
  for (const round of [2, 3]) {
    await pairNext(page, `Round ${round}`);
    await playRound(page, (match) => [400 * match, 95 * round]);
  }

  const { standings } = await checkAgainstNative(page);
  assert.deepEqual(
    standings.map(({ played }) => played),
    [3, 3, 3, 3, 3, 3, 3],
  );
  assert.deepEqual(
    await page.locator(".standings").getByRole("button").allTextContents(),
    standings.map(({ name }) => name),
  );
});

test("a day with swaps, corrections, forfeits, penalties, drops and late arrivals", async (t) => {
  const page = await openApp(t);
  await startEvent(page, "Football", NAMES.slice(0, 6));
  const sides = (index) => toPlay(page).nth(index).locator(".side bdi").allTextContents();
  await toPlay(page).first().waitFor();
  const [[a, b], [c, d]] = [await sides(0), await sides(1)];

  await button(page, "Swap two players").click();
  await dialog(page).getByLabel("Swap", { exact: true }).selectOption(b);
  await dialog(page).getByLabel("With").selectOption(c);
  await button(page, "Swap").click();
  await button(page, new RegExp(`${a}.*${c}`)).waitFor();
  assert.deepEqual(await sides(1), [b, d]);
  await playRound(page, () => [2, 1]);

  await button(page, new RegExp(`${a}.*${c}`)).click();
  await page.getByRole("group", { name: "Goals" }).getByLabel(c, { exact: true }).fill("5");
  await sees(dialog(page), `${c} wins`);
  await button(page, "Save").click();
  await closed(page);

  await button(page, new RegExp(`${b}.*${d}`)).click();
  await page.getByText("Forfeit, override and more").click();
  await page.getByRole("group", { name: "Who forfeits" }).getByLabel(b, { exact: true }).check();
  await button(page, "Save").click();
  await closed(page);

  await button(page, "Add a penalty or bonus").click();
  await dialog(page).getByLabel("For", { exact: true }).selectOption(c);
  await page.getByLabel("How many").fill("2");
  await page.getByLabel("Reason").fill("=late list");
  await button(page, "Add").click();
  await sees(page, "-2 Points");

  await goTo(page, "Entrants");
  await page.getByLabel("Add names").fill("Zoë");
  await button(page, "Add").click();
  await sees(page, "From round 2");
  await button(page, a).click();
  await page.getByLabel("Drops out").selectOption("After round 1");
  await button(page, "Save").click();
  await sees(page, "Dropped after round 1");
  await button(page, c).click();
  await dialog(page).getByLabel("Name").fill("Renamed");
  await button(page, "Save").click();
  await closed(page);

  await goTo(page, "Rounds");
  await pairNext(page, "Round 2");
  const paired = await page.locator(".matches .side bdi").allTextContents();
  assert.ok(paired.includes("Zoë") && !paired.includes(a), String(paired));

  const { standings } = await checkAgainstNative(page);
  const points = Object.fromEntries(standings.map(({ name, pts }) => [name, pts]));
  assert.deepEqual(
    [a, b, "Renamed", d, "Zoë"].map((name) => points[name]),
    [0, 0, 1, 3, 0],
  );
});

test("a slip is refused at its field, and nothing is saved", async (t) => {
  const page = await openApp(t);
  await startEvent(page, "Football", ["Ann", "Bo"]);
  const before = await eventFiles(page);
  await toPlay(page).click();
  const goals = page.getByRole("group", { name: "Goals" });
  await goals.getByLabel("Ann").fill("2");
  await page.keyboard.press("Enter");
  await goals.getByLabel("Bo").and(page.locator("[aria-invalid=true]")).waitFor();
  await goals.getByLabel("Bo").fill("1o");
  await sees(goals, "must be a number");
  await page.keyboard.press("Escape");
  assert.deepEqual(await eventFiles(page), before);

  await button(page, "Pair the next round").click();
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /--|\.csv|scorec/);
});

test("undo and redo go through every change, and outlast a reload", async (t) => {
  const page = await openApp(t);
  await startEvent(page, "Football", NAMES.slice(0, 2));
  const paired = await eventFiles(page);
  await playRound(page, () => [1, 0]);
  const played = await eventFiles(page);
  assert.notDeepEqual(played, paired);
  await page.reload();
  await button(page, "Undo").click();
  await toPlay(page).waitFor();
  assert.deepEqual(await eventFiles(page), paired);
  await button(page, "Redo").click();
  await toPlay(page).waitFor({ state: "detached" });
  assert.deepEqual(await eventFiles(page), played);
});

test("a round is unpaired, and paired again around a bye that was asked for", async (t) => {
  const page = await openApp(t);
  await startEvent(page, "Football", NAMES.slice(0, 5));
  await button(page, "Unpair").click();
  await dialog(page).getByRole("button", { name: "Unpair" }).click();
  await sees(page, "No matches yet");
  await button(page, "Add a match or bye").click();
  await page.getByLabel("Who", { exact: true }).selectOption("Chloé");
  await button(page, "Add").click();
  await closed(page);
  await button(page, "Pair the rest").click();
  await toPlay(page).nth(1).waitFor();
  assert.match((await eventFiles(page))["results.csv"], /Chloé,bye/);

  // Unpairing keeps that bye, and frees the opponent of one who has dropped.
  await goTo(page, "Entrants");
  await button(page, "Ann").click();
  await page.getByLabel("Drops out").selectOption("Before the start");
  await button(page, "Save").click();
  await closed(page);
  await goTo(page, "Rounds");
  await button(page, "Unpair").click();
  await dialog(page).getByRole("button", { name: "Unpair" }).click();
  await closed(page);
  assert.deepEqual((await eventFiles(page))["results.csv"].match(/Ann|Bo|Chloé/g), ["Chloé"]);
});

test("nobody is given two matches in a round unawares", async (t) => {
  const page = await openApp(t);
  await startEvent(page, "Football", NAMES.slice(0, 3));
  const resting = await button(page, /Bye/).locator("bdi").innerText();
  await playRound(page, () => [1, 0]);
  await button(page, "Add a match or bye").click();
  assert.equal(await dialog(page).getByLabel("Round").inputValue(), "2");
  await page
    .getByLabel("Who", { exact: true })
    .selectOption(NAMES.find((name) => name !== resting));
  await dialog(page).getByLabel("Round").fill("1");
  await button(page, "Add").click();
  await button(page, "Do it anyway").waitFor();
  await page.keyboard.press("Escape");

  // A late arrival takes on the one with the bye.
  await goTo(page, "Entrants");
  await page.getByLabel("Add names").fill("Zoë");
  await page.getByLabel("They first play in").selectOption("Round 1");
  await button(page, "Add").click();
  await button(page, resting).click();
  await dialog(page).getByLabel("Name").fill("Bye");
  await button(page, "Save").click();
  await sees(page, "cannot be a name");
  await page.keyboard.press("Escape");
  await goTo(page, "Rounds");
  await sees(page, "With no match in this round: Zoë");
  await button(page, "Add a match or bye").click();
  await page.getByLabel("Who", { exact: true }).selectOption("Zoë");
  await page.getByLabel("Against").selectOption(resting);
  await button(page, "Add").click();
  await closed(page);
  assert.doesNotMatch((await eventFiles(page))["results.csv"], /bye/);
});

test("an equal game in a top cut is settled by its play-off", async (t) => {
  const page = await openApp(t);
  await openFiles(page, {
    "rules.score": "use swiss_top_cut\nparam swiss_rounds = 1\nparam top_cut = 2\n",
    "results.csv": "round,a,b,vp\n1,Ann,Bo,2-1\n",
  });
  await pairNext(page, "Round 2");
  await toPlay(page).click();
  for (const side of [0, 1]) await dialog(page).getByRole("textbox").nth(side).fill("2");
  await button(page, "Save").click();
  await sees(page, "a knockout needs a winner");
  await page.getByRole("group", { name: "Play-off" }).getByLabel("Bo").check();
  await button(page, "Save").click();
  await goTo(page, "Standings");
  await sees(page.locator(".place-1"), "Bo");
});

test("groups lead to a knockout, a bracket and a winner", async (t) => {
  const page = await openApp(t);
  const rules = `use football
    rank by pts, gap.goals, random
    event {
      stage groups { round_robin 2 groups
        advance 2 }
      stage finals { knockout crossed }
      prize "The Cup" to place 1
    }`;
  await openFiles(page, {
    "cup.score": rules,
    "teams.csv": `Team\n${NAMES.slice(0, 6).join("\n")}\n`,
  });
  await button(page, "Pair round 1").click();
  for (const round of [1, 2, 3]) {
    await page.getByLabel("Round", { exact: true }).selectOption(String(round));
    await playRound(page, (match) => [round + match, 2]);
  }
  await pairNext(page, "Round 4");
  await playRound(page, () => [1, 0]);
  await pairNext(page, "Round 5");
  await playRound(page, () => [0, 3]);
  await button(page, "Pair the next round").click();
  await sees(page, "nothing more to pair");

  const { files } = await checkAgainstNative(page);
  const places = JSON.parse(
    native(files, "status", "rules.score", "results.csv", "--format", "json"),
  );
  assert.equal(
    await page.locator(".place-1 button").innerText(),
    places.find(({ place }) => place === 1).name,
  );
  assert.equal(await page.locator(".bracket .tie").count(), 3);
});

test("teams are paired from a pasted sheet, and ranked", async (t) => {
  const page = await openApp(t);
  const rows = ["Red", "Blue", "Green", "Gold"].flatMap((team) =>
    [1, 2].map((board) => `${team} ${board}\t${team}`),
  );
  await startEvent(page, "WTC 20-0, with teams", ["Name\tTeam", ...rows]);
  await playRound(page, (match) => [90 - 11 * match, 50]);
  const { files } = await checkAgainstNative(page);
  const teams = native(files, "run", "rules.score", "results.csv", "--teams", "--format", "csv");
  assert.equal(String(await downloaded(page, "Teams CSV")), teams);
  assert.equal(teams.trim().split("\n").length, 5);

  await goTo(page, "Rounds");
  await button(page, "Add a penalty or bonus").click();
  await page.getByLabel("For", { exact: true }).selectOption("Red (the team)");
  await page.getByLabel("How many").fill("1");
  await button(page, "Add").click();
  await sees(page, "-1 Team Points");
});

test("one name shows their matches, and two why one is ahead", async (t) => {
  const page = await openApp(t, PHONE);
  await button(page, /Club night/).tap();
  const name = (text) => button(page.locator(".standings"), text);
  const panel = page.getByRole("complementary");
  await name("Dmitri").tap();
  await sees(panel, "4th of");
  await sees(panel, "Lost to Ann");
  await name("Chloé").tap();
  await sees(panel, "Chloé (3rd) is ahead of Dmitri (4th) on Tournament Points");
});

test("a live match of Combat Jr calls match point, and survives a reload", async (t) => {
  const page = await openApp(t, PHONE);
  await startEvent(page, "Combat Jr: win by 2");
  await goTo(page, "Live match");
  await button(page, "Add a side").tap();
  for (const [i, name] of ["Ann", "Bo B", "Cy, Jr"].entries())
    await page.getByLabel(`Side ${i + 1}`, { exact: true }).fill(name);
  await button(page, "Start the match").tap();
  await sees(page, "has a comma");
  await page.getByLabel("Side 3", { exact: true }).fill("Cy");
  await button(page, "Start the match").tap();

  const tap = async (name) => {
    const before = await page.getByRole("main").innerHTML();
    await button(page, name).tap();
    await page.waitForFunction((html) => document.querySelector("main").innerHTML !== html, before);
  };
  for (const winner of ["Ann", "Bo B", "Ann"]) await tap(`${winner} won the round`);
  await sees(page, "HEAT POINT Ann");
  await sees(page.getByRole("listitem").filter({ hasText: "Cy" }), "Sits out");
  await tap("Bo B is out");
  await tap("Ann won the round");
  await page.reload();
  await sees(page, "MATCH POINT Ann");
  await tap("Ann won the round");
  await sees(page, "Ann wins the match");

  const files = await eventFiles(page);
  const board = native(files, "play", "rules.score", "--log", "match.log", "--format", "json");
  assert.equal(JSON.parse(board).winner, "Ann");
  await tap("Take back the last tap");
  await sees(page, "MATCH POINT Ann");
});

test("a choice is picked from a list, the round counts, and a guest has no rank", async (t) => {
  const page = await openApp(t, PHONE);
  await openFiles(page, {
    "rules.score": `use football
      entrants "entrants.csv"
      param stakes = [10, 20]
      fact mission "Mission" choice ["Hold", "Purge"]
      trait role text
      when won and mission == "Purge" => self +stakes[round_number]
      unranked where role == "guest"\n`,
    "entrants.csv": "name,role\nAnn,\nGus,guest\n",
    "results.csv": "round,a,b,goals,mission\n1,Gus,Ann,1-0,purge\n2,Ann,Gus,,\n",
  });
  await goTo(page, "Rounds");
  await toPlay(page).click();
  const goals = page.getByRole("group", { name: "Goals" });
  await goals.getByLabel("Ann", { exact: true }).fill("2");
  await goals.getByLabel("Gus", { exact: true }).fill("0");
  await dialog(page).getByLabel("Mission").selectOption("Purge");
  await sees(dialog(page), "23");
  await checkScreen(page);
  await button(page, "Save").click();
  await closed(page);

  const { standings } = await checkAgainstNative(page);
  assert.deepEqual(
    standings.map(({ rank, name, pts }) => [rank, name, pts]),
    [
      [1, "Ann", 23],
      [null, "Gus", 13],
    ],
  );
  await button(page.locator(".standings"), "Gus").tap();
  await page.getByText("How it was all worked out").tap();
  await sees(page, 'unranked where role == "guest"');
});
