// Every screen passes axe and fits, and users' text stays text on all of them.
const assert = require("node:assert/strict");
const { mkdirSync } = require("node:fs");
const { test } = require("node:test");

const {
  button,
  checkScreen,
  goTo,
  LAPTOP,
  openApp,
  PHONE,
  sees,
  startEvent,
} = require("./harness.js");

/** With SCOREC_PICTURES set to a folder, each screen is also saved there, to be looked at. */
const PICTURES = process.env.SCOREC_PICTURES;
const PROJECTOR = PICTURES && { projector: { viewport: { width: 1920, height: 1080 } } };

async function tour(page, look) {
  const lookInside = async (opener, name, prepare) => {
    await button(page, opener).first().click();
    await prepare?.();
    await look(name);
    await page.keyboard.press("Escape");
  };
  await sees(page, "Football");
  await look("start");
  await lookInside(/Paste a points table/, "table", async () => {
    await page.getByLabel("Points table", { exact: true }).fill("0-5 10:10\n5-10 11:9\n10+ 12:8");
    await page.getByRole("alert").waitFor();
  });

  await button(page, /Autumn Muster/).click();
  await page.getByRole("rowheader").getByRole("button").nth(1).waitFor();
  await look("standings");
  await page.getByRole("rowheader").getByRole("button").nth(1).click();
  await page.getByText("How it was all worked out").click();
  await sees(page, "Totals");
  await look("one-name");
  await page.getByRole("rowheader").getByRole("button").nth(2).click();
  await sees(page, "Decides it");
  await look("two-names");

  await goTo(page, "Entrants");
  await sees(page, "Ada Marsh");
  await look("entrants");
  await lookInside(/Ada Marsh/, "entrant");

  await goTo(page, "Rounds");
  await sees(page, "Tap a match");
  await look("rounds");
  await lookInside(/^Table 1/, "scorecard", async () => {
    await page.getByRole("dialog").getByRole("textbox").nth(0).fill("1500");
    await page.getByRole("dialog").getByRole("textbox").nth(1).fill("900");
    await sees(page, "wins");
  });
  await lookInside("Add a penalty or bonus", "penalty");

  await page.getByRole("link", { name: "Events" }).click();
  await button(page, /A week of groups/).click();
  await page.getByLabel("Division").selectOption("Recruits");
  await page.getByRole("heading", { name: "Veterans" }).waitFor({ state: "detached" });
  await sees(page, "Golden Laurel");
  await look("bracket");

  await page.getByRole("link", { name: "Events" }).click();
  await startEvent(page, "Combat Jr: win by 2", ["Ann", "Bo", "Cy", "Di", "Eva"]);
  await sees(page, "Tap a match");
  await look("pairings");
  await goTo(page, "Live match");
  await page.getByLabel("Side 1", { exact: true }).fill("Red");
  await page.getByLabel("Players of side 1").fill("Ann, Bo");
  await page.getByLabel("Side 2", { exact: true }).fill("Cy");
  await look("parties");
  await button(page, "Start the match").click();
  await button(page, "Red won the round").click();
  await sees(page, "HEAT POINT");
  await look("live");
}

for (const [size, device] of Object.entries({ phone: PHONE, laptop: LAPTOP, ...PROJECTOR }))
  for (const colorScheme of ["light", "dark"])
    test(`the screens on a ${size}, ${colorScheme}`, async (t) => {
      const page = await openApp(t, { ...device, colorScheme });
      if (PICTURES) mkdirSync(PICTURES, { recursive: true });
      await tour(page, async (name) => {
        if (PICTURES)
          await page.screenshot({ path: `${PICTURES}/${size}-${colorScheme}-${name}.png` });
        await t.test(name, () => checkScreen(page));
      });
    });

test("names and titles that hold markup stay text", async (t) => {
  const names = [
    "<img src=x id=bad>",
    'Bo"><b id=bad>',
    "=1+1",
    "__proto__",
    "`Cy` &lt co",
    "שלום",
  ];
  const title = "</title><i id=bad>Cup";
  const page = await openApp(t, PHONE);
  const checkNames = async () => {
    for (const name of names)
      await page.getByText(name, { exact: true }).filter({ visible: true }).first().waitFor();
    assert.equal(await page.locator("#bad").count(), 0);
    await checkScreen(page);
  };
  await startEvent(page, "Football", names, title);
  await checkNames();
  await button(page, /<img/).click();
  await page.getByRole("textbox").nth(0).fill("1");
  await page.getByRole("textbox").nth(1).fill("<u id=bad>");
  await sees(page.getByRole("alert"), "<u id=bad>");
  await page.getByRole("textbox").nth(1).fill("0");
  await button(page, "Save").click();
  await goTo(page, "Entrants");
  await checkNames();
  await goTo(page, "Standings");
  await button(page.locator(".standings"), names[0]).click();
  await page.getByRole("complementary").getByRole("heading", { name: names[0] }).waitFor();
  await checkNames();
  await page.getByRole("link", { name: "Events" }).click();
  await sees(page, title);
  assert.equal(await page.locator("#bad").count(), 0);
});

test("the standings print without the app around them, and fill a projector", async (t) => {
  const page = await openApp(t);
  await button(page, /Club night/).click();
  await button(page, "Projector").click();
  await page.locator(":fullscreen").getByRole("rowheader", { name: "Ann" }).first().waitFor();
  await button(page, "Leave the projector").click();
  await page.emulateMedia({ media: "print" });
  await sees(page, "Club night");
  assert.equal(await button(page, "Print").count(), 0);
  assert.equal(await page.getByRole("navigation").count(), 0);
});
