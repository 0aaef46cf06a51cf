import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/controls.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queries } from "./api/client";
import { Routes } from "./shell/Routes";
import { Shell } from "./shell/Shell";

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <QueryClientProvider client={queries}>
      <Shell>
        <Routes />
      </Shell>
    </QueryClientProvider>,
  );
}
