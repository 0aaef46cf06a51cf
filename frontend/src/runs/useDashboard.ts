import { api, ofRun } from "../api/client";
import type { Run } from "../api/types";
import { isActive } from "./Status";

export function useDashboard(run: Run) {
  // A stall, or the lack of a worker, is the absence of events, so it has to be asked about.
  return api.useQuery("get", "/api/runs/{run_id}/dashboard", ofRun(run.id), {
    refetchInterval: isActive(run) && 5000,
  });
}
