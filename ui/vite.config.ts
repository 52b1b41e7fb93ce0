import { defineConfig } from "vite";

export default defineConfig({
  // Inlined fonts would be data: URLs, which the window's CSP does not allow.
  build: { target: "safari16", assetsInlineLimit: 0, modulePreload: false },
});
