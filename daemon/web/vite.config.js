import { Buffer } from "node:buffer";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { env } from "node:process";

const types = {
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  css: "text/css; charset=utf-8",
  svg: "image/svg+xml",
};

function cppLiteral(content) {
  const octal = (byte) => "\\" + byte.charCodeAt(0).toString(8).padStart(3, "0");
  return `"${Buffer.from(content)
    .toString("latin1")
    .replace(/[^ !#->@-[\]-~]/g, octal)}"sv`;
}

// Writes the built files as the items of an array in daemon/http/page.cpp.
const embed = {
  name: "embed",
  enforce: "post",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      const items = Object.values(bundle).map(
        (file) =>
          `{"/${file.fileName}", "${types[file.fileName.split(".").pop()]}", ${cppLiteral(file.code ?? file.source)}},\n`,
      );
      mkdirSync(dirname(env.PAGE_FILES), { recursive: true });
      writeFileSync(env.PAGE_FILES, items.join(""));
    },
  },
};

export default {
  plugins: [embed],
  build: {
    write: false,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
};
