import { defineConfig } from "vite";

export default defineConfig({
  build: {
    target: "safari16",
    // Inlined fonts would be data: URLs, which the window's CSP does not allow.
    assetsInlineLimit: 0,
    modulePreload: false,
    cssCodeSplit: false,
  },
});
