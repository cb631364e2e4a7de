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

test("filter, summarize, chart, drill down, save and publish", async ({ page, serve }) => {
  const daemon = await serve(demo);
  const ask = (query) => daemon.api("POST", `/resources/${daemon.ids.orders}/query`, query);
  const delivered = await ask({
    filter: "status = 'delivered'",
    group_by: ["month(placed_at)"],
    measures: ["count(*)"],
  });
  await page.goto(daemon.link);
  await expectAccessible(page);
  await page.goto(`${daemon.url}/resources/${daemon.ids.orders}/explore`);
  await page.goto(`${page.url()}?query=${encodeURIComponent('{"columns":["status"]}')}`);
  await expect(page.getByLabel("Show status")).toBeDisabled();
  await button(page, "Reset").click();
  await page.getByRole("button", { name: "status text" }).click();
  await page.getByRole("button", { name: /^delivered/ }).click();
  await expect(
    page.getByText(`${delivered.matching_rows} matching, ${delivered.total_rows} in all`),
  ).toBeVisible();
  await expectAccessible(page);

  await button(page, "Summarize").click();
  await page.getByLabel("Then its").selectOption("running total");
  await submit(page, "Apply", { "Group by": "month(placed_at)" });
  const [[, first], [, second]] = delivered.rows;
  await expect(page.getByRole("row").nth(2).getByRole("cell").last()).toHaveText(
    `${first + second}`,
  );
  await expect(button(page, "Rows behind it")).toBeDisabled();
  await page.locator(".recharts-bar-rectangle path").nth(1).click();
  await expect(page.getByRole("dialog").getByText(`${second} shown`)).toBeVisible();
  await page.keyboard.press("Escape");

  await button(page, "Summarize").click();
  await submit(page, "Apply", { Measure: "count(*) as orders" });
  await button(page, "Save as").click();
  await page.getByLabel("As a").selectOption("view");
  await submit(page, "Save", { Name: "monthly" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("working.monthly");
  await button(page, "Publish").click();
  await submit(page, "Save", { "Friendly name": "Monthly orders" });
  expect((await daemon.api("POST", "/published/Monthly%20orders/query", {})).rows).toEqual(
    delivered.rows,
  );
  await link(page, "Definition").click();
  await expectAccessible(page);
});

test("a self reference becomes a dimension", async ({ page, serve }) => {
  const daemon = await serve(demo);
  await page.goto(daemon.link);
  await expectAccessible(page);
  await page.goto(`${daemon.url}/resources/${daemon.ids.employees}`);
  await button(page, "Load its hierarchy").click();
  await submit(page, "Load", { Name: "Staff", "Column of aliases": "title" });
  await button(page, "1001").click();
  await expect(page.getByText("Head of Workshop")).toBeVisible();
  await expectAccessible(page);
});
