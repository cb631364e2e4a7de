import { spawnSync } from "node:child_process";

const found = spawnSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], {
  encoding: "utf8",
});

export default {
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  outputDir: "../../build/test-results",
  use: {
    viewport: { width: 1366, height: 768 },
    launchOptions: {
      executablePath: found.stdout.trim(),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    },
  },
};
