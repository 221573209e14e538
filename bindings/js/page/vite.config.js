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
};
