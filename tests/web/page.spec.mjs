import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  demo,
  expectAccessible,
  link,
  skipWithoutChromium,
  submit,
  test,
} from "./fixtures.mjs";

skipWithoutChromium();

test("from the link to a data object, its profile and its view", async ({
  page,
  serve,
  scratch,
}) => {
  const returns = "order_no,position,reason\n50001,1,scratched\n50002,1,late\n";
  const daemon = await serve(demo, scratch({ "extra/returns.csv": returns }) + "/extra");
  await page.goto(daemon.link);
  await page.getByRole("searchbox").pressSequentially("order_li", { delay: 30 });
  await link(page, "order_lines").click();
  await link(page, "Build a data object").click();
  await button(page, "orders by order_id").click();
  await expect(page.getByText("Keys of order_lines that match")).toBeVisible();
  await button(page, "Join").click();

  await button(page, "Add a manual join").click();
  await page.getByRole("combobox", { name: "Find the other table" }).fill("returns");
  await page.getByRole("option", { name: /^returns/ }).click();
  await button(page, "Add a pair of columns").click();
  await page.getByLabel("Equals in returns").first().fill("order_no");
  await page.getByLabel("Equals in returns").last().fill("position");
  await submit(page, "Add the join", {
    "Column 1 of order_lines": "order_id",
    "Column 2 of order_lines": "line_number",
  });
  await button(page, "Save").click();
  await submit(page, "Save and profile", { Name: "Sales" });
  await expect(page.getByText("640 rows")).toBeVisible();

  await link(page, "View and export").click();
  await page.getByLabel("Name of reason").fill("why_returned");
  await page.getByLabel("Include client_ip").uncheck();
  await button(page, "Save the fields").click();
  const script = page.getByRole("region", { name: "The script" });
  await expect(script).toContainText('AS "why_returned"');
  await expect(script).toContainText('"line_number" = "returns"."position"');
  await expect(script).not.toContainText('AS "client_ip"');
  await expectAccessible(page);
  await link(page.getByRole("navigation", { name: "Views" }), "Profile").click();
  await button(page, "reason").click();
  await expect(page.getByRole("complementary")).toContainText("638");

  await link(page, "Open in the builder").click();
  await button(page, "Delete").click();
  await submit(page, "Delete");
  await expect(page.getByText("There are none yet")).toBeVisible();

  await button(page, "Sign out").click();
  await expect(page.getByRole("heading", { name: "Sign in to Dovetail" })).toBeVisible();
  await page.goto("about:blank");
  await page.goto(daemon.link);
  await expect(page.getByRole("alert")).toContainText("used");
});

for (const colorScheme of ["light", "dark"]) {
  test(`every view is accessible in ${colorScheme}`, async ({ page, serve }) => {
    const daemon = await serve(demo);
    await page.emulateMedia({ colorScheme });
    await page.goto(daemon.link);
    const table = `/resources/${daemon.ids.employees}`;
    const admin =
      "sources schedules jobs tags domains folders users roles tokens requests audit".split(" ");
    await expectAccessible(page);
    for (const path of [
      "/search",
      "/map",
      "/objects",
      `/objects/new?base=${daemon.ids.orders}`,
      "/review",
      table,
      ...["rows", "joins", "history", "lineage", "reading"].map((tab) => `${table}/${tab}`),
      ...admin.map((tab) => `/admin/${tab}`),
    ]) {
      await page.goto(daemon.url + path);
      await expectAccessible(page);
      await expect(page.getByRole("alert")).toHaveCount(0);
    }
  });
}

test("an empty catalog says how to add a source", async ({ page, serve }) => {
  const daemon = await serve();
  await page.goto(daemon.link);
  await button(page, "Add a source").click();
  await submit(page, "Save and crawl", {
    "Path or URL": demo,
    "Crawl schedule": "0 3 * * *",
    "Time zone": "Europe/Paris",
  });
  await link(page, "See its joins").click();
  await button(page, "projects").first().click();
  await button(page, "projects.customer_id → customers.customer_id").click();
  await expect(page.getByRole("complementary")).toContainText("Orphan rows");

  await page.goto(`${daemon.url}/admin/sources`);
  await button(page, "Edit").click();
  await expect(page.getByLabel("Time zone")).toHaveValue("Europe/Paris");
  await submit(page, "Save and crawl", { "Crawl schedule": "0 4 * * *" });
  expect((await daemon.api("GET", "/schedules")).items).toMatchObject([
    { schedule: "0 4 * * *", time_zone: "Europe/Paris" },
  ]);

  await page.route("**/api/v1/data-objects*", (route) =>
    route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }),
  );
  await page.goto(`${daemon.url}/objects`);
  await expect(page.getByRole("alert")).toContainText("status 502");
});

test("review by keyboard and in bulk, with undo; and edits in place", async ({ page, serve }) => {
  const daemon = await serve(demo);
  const waiting = (await daemon.api("GET", "/suggestions?limit=500")).items.length;
  await page.goto(daemon.link);
  await link(page, "Review").click();
  const expectLeft = (count) =>
    expect(page.getByRole("status").first()).toHaveText(`${count} suggestions`);
  for (const [keys, left] of [
    ["", waiting],
    ["a", waiting - 1],
    ["xjxr", waiting - 3],
    ["u", waiting - 1],
    ["u", waiting],
  ]) {
    for (const key of keys) await page.keyboard.press(key);
    await expectLeft(left);
    await expect(button(page, "Accept")).toHaveAttribute("aria-busy", "false");
  }

  await page.goto(`${daemon.url}/resources/${daemon.ids.skills}/reading`);
  await button(page, "Edit").click();
  await page.getByLabel("Standing").selectOption("certified");
  await submit(page, "Save", { Description: "What people can do", Owner: "Personnel" });
  await button(page, "Override a column").click();
  await submit(page, "Save and read again", {
    "Column in the source": "category",
    "New name": "family",
  });
  const skills = await daemon.api("GET", `/resources/${daemon.ids.skills}`);
  expect([skills.owner, skills.standing, skills.columns[2].name]).toEqual([
    "Personnel",
    "certified",
    "family",
  ]);

  await button(page, "Set the layout").click();
  await submit(page, "Save and read again", { Quote: "none" });
  await button(page, "Set the layout").click();
  await expect(page.getByLabel("Quote")).toHaveValue("none");
  await submit(page, "Save and read again");
  expect((await daemon.api("GET", `/resources/${skills.id}/overrides`)).quote).toBe("");
});

for (const level of ["NATIVE", "METADATA"]) {
  test(`the same pages as a ${level} user`, async ({ page, serve }) => {
    const daemon = await serve(demo);
    const data = ["orders", "order_lines"].map((name) => ({ resource: daemon.ids[name] }));
    await daemon.api("POST", "/roles", { name: "r", kind: "analyst", read_level: level, data });
    await daemon.api("POST", "/users", {
      name: "u",
      roles: ["r"],
      password: "correct horse battery",
    });
    await page.goto(daemon.url);
    await page.getByLabel("User").fill("u");
    await page.getByLabel("Password").fill("correct horse battery");
    await expectAccessible(page);
    await button(page, "Sign in").click();
    await expect(page.getByRole("heading", { name: "Home" })).toBeVisible();
    for (const path of ["/search", "/map", `/objects/new?base=${daemon.ids.orders}`]) {
      await page.goto(daemon.url + path);
      await expect(page.getByRole("main")).toContainText("order_lines");
      expect((await page.getByRole("main").textContent()).includes("customers")).toBe(
        level === "METADATA",
      );
      await expectAccessible(page);
    }

    await page.goto(`${daemon.url}/resources/${daemon.ids.customers}`);
    if (level === "NATIVE")
      return expect(page.getByRole("alert")).toContainText("no such resource");
    await expect(page.getByRole("table")).toContainText("contact_name");
    await expect(page.getByRole("main")).not.toContainText(/C-00|\d rows/);
    await button(page, "Request access").click();
    await submit(page, "Send request", { "What do you need it for?": "A report" });
    await expect(page.getByText("Access requested")).toBeVisible();
  });
}

test("names and cells that are HTML stay text", async ({ page, serve, scratch }) => {
  const html = "<img src=x onerror=alert(1)>";
  const rows = Array.from({ length: 30 }, (_, n) => `${html}${n},<b>x</b>\n`).join("");
  const daemon = await serve(
    scratch({
      [`data/${html}.csv`]: `${html},note\n${rows}`,
      "data/<i>.csv": `${html},other\n${rows}`,
    }) + "/data",
  );
  await page.goto(daemon.link);
  await expect(page.getByRole("heading", { name: "Home" })).toBeVisible();
  const table = `/resources/${daemon.ids[html]}`;
  for (const path of [
    "/search",
    table,
    `${table}/rows`,
    `${table}/joins`,
    "/map?overlaps=yes",
    `/objects/new?base=${daemon.ids["<i>"]}`,
  ]) {
    await page.goto(daemon.url + path);
    await expect(page.getByRole("main")).toContainText(html);
    await expect(page.locator("main img, main b, main i")).toHaveCount(0);
  }
});

test("of 600 columns, only those in view are drawn", async ({ page, serve, scratch }) => {
  const row = (prefix) => Array.from({ length: 600 }, (_, n) => prefix + n).join() + "\n";
  const daemon = await serve(scratch({ "data/wide.csv": row("c") + row("") + row("1") }) + "/data");
  await page.goto(daemon.link);
  await link(page, "Catalog").click();
  await link(page, "wide").click();
  await page.getByRole("table", { name: "Columns" }).evaluate((grid) => grid.scrollTo(0, 1e6));
  await expect(button(page, "c599")).toBeVisible();
  expect(await page.getByRole("row").count()).toBeLessThan(50);
});

test("the join map exports its schema", async ({ page, serve }) => {
  const daemon = await serve(demo);
  await page.goto(daemon.link);
  await link(page, "Join map").first().click();
  await button(page, "Export schema").click();
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await link(page, "DBML").click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain('Table "orders" {');
});
