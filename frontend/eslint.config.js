import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/*.gen.ts"] },
  js.configs.recommended,
  typescript.configs.strict,
  reactHooks.configs.flat.recommended,
);
