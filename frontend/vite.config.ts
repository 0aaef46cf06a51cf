import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "leniarium_frontend/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 600,
    // These have light-dark(). Its rewrite for older ones cannot put a dark panel on a light page.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
  },
  server: { proxy: { "/api": { target: process.env.LENIARIUM_URL ?? "http://127.0.0.1:8000" } } },
});
