import { readFileSync } from "node:fs";
import { VitePWA } from "vite-plugin-pwa";

const icon = (size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: "image/png" });

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** The site holds the module, and Workbox in its service worker. */
const notices = {
  name: "notices",
  generateBundle() {
    const texts = [
      `merels\n\n${read("../LICENSE-MIT")}`,
      `Workbox\n\n${read("../node_modules/workbox-core/LICENSE")}`,
      read("../THIRD-PARTY-NOTICES.txt"),
    ];
    this.emitFile({ type: "asset", fileName: "licences.txt", source: texts.join("\n\n") });
  },
};

export default {
  base: "./",
  build: {
    outDir: "../site",
    emptyOutDir: true,
    // The board loads the core lazily, for pages that lack it. This one has it.
    rolldownOptions: { checks: { ineffectiveDynamicImport: false } },
  },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
  plugins: [
    notices,
    // A new version takes over once every tab of the old one is closed, so none loses its files.
    VitePWA({
      injectRegister: "script-defer",
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg}"],
        clientsClaim: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
      manifest: {
        name: "Nine Men's Morris",
        short_name: "Merels",
        description: "Play, review and learn the Mill and its family",
        theme_color: "#f4ecdd",
        background_color: "#f4ecdd",
        icons: [icon(192), icon(512), { ...icon(512), purpose: "maskable" }],
      },
    }),
  ],
};
