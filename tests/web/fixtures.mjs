import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import config from "./playwright.config.mjs";

const root = join(import.meta.dirname, "../..");
export const demo = join(root, "config/demo");

async function start(folder, paths, started) {
  const child = spawn(join(root, "build/bin/dovetail"), [
    "serve",
    ...paths,
    "--state",
    join(folder, "state"),
    "--listen",
    "127.0.0.1:0",
  ]);
  started.push(child);
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  await expect.poll(() => log).toContain("Try:");
  const [link, url] = log.match(/(http:\S+)\/#code=\S+/);
  const token = readFileSync(join(folder, "state/admin.token"), "utf8").trim();
  const api = async (method, path, body) => {
    const response = await globalThis.fetch(`${url}/api/v1${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: body && JSON.stringify(body),
    });
    expect(response.ok).toBe(true);
    return response.json();
  };
  await expect
    .poll(async () => (await api("GET", "/jobs")).items.every((job) => job.finished_at))
    .toBe(true);
  const ids = Object.fromEntries(
    (await api("GET", "/resources?limit=1000")).items.map(({ name, id }) => [name, id]),
  );
  return { url, link, api, ids };
}

export const test = base.extend({
  /** Writes files into a scratch folder, and returns its path. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  scratch: async ({}, provide) => {
    const folder = mkdtempSync(join(tmpdir(), "dovetail-"));
    await provide((files = {}) => {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), content);
      }
      return folder;
    });
    rmSync(folder, { recursive: true });
  },

  /** Starts the real daemon, and waits for its first jobs. */
  serve: async ({ scratch }, provide) => {
    const started = [];
    await provide((...paths) => start(scratch(), paths, started));
    for (const child of started) if (child.kill()) await once(child, "exit");
  },

  /** Fails on a script's error, a breach of the page's policy, or a request to another host. */
  page: async ({ page }, provide) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) =>
        message.text().includes("Content Security Policy") && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => !request.url().startsWith("http://127.0.0.1:") && faults.push(request.url()),
    );
    await provide(page);
    expect(faults).toEqual([]);
  },
});

export function skipWithoutChromium() {
  test.skip(!config.use.launchOptions.executablePath, "there is no chromium on the PATH");
}

export async function expectAccessible(page) {
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.getByText("Loading…")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html}`)).toEqual([]);
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });

export async function submit(page, name, values = {}) {
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(values))
    await dialog.getByLabel(label, { exact: true }).fill(value);
  await expectAccessible(page);
  await button(dialog, name).click();
  await expect(dialog).toHaveCount(0);
}
