import type { Run } from "../api/types";
import { Fault, Notice } from "../parts/States";
import { counted, duration, figure, sentence } from "../wording";
import { isActive, Status } from "./Status";
import { useDashboard } from "./useDashboard";

function phaseOf({ progress, status }: Run): string {
  if (!progress) return status === "running" ? "Getting ready" : "Not begun";
  const { phase, step, steps, generation } = progress;
  if (phase === "done" || status === "finished") return counted(generation, "generation");
  return `${sentence(phase)}, ${figure(step)}${steps ? ` of ${figure(steps)}` : ""}`;
}

/** The share of the present phase that is done, by whichever limit is nearer. */
function shareDone({ progress, settings, seconds, status }: Run): number {
  if (status === "finished") return 1;
  const byTime = typeof settings.minutes === "number" ? seconds / (60 * settings.minutes) : 0;
  return Math.max(byTime, progress?.steps ? progress.step / progress.steps : 0);
}

/** One line on how a run is doing, and whatever is wrong with it. */
export function Vitals({ run }: { run: Run }) {
  const dashboard = useDashboard(run).data;
  const left = isActive(run) && run.progress ? dashboard?.seconds_left : null;
  return (
    <div className="stack tight">
      <div className="vitals row" role="group" aria-label="Progress">
        <span role="status">
          <Status run={run} />
        </span>
        <span>{phaseOf(run)}</span>
        <progress aria-label="Share done" value={shareDone(run)} />
        {left != null && <span>{duration(left)} left</span>}
        <span>{counted(run.progress?.elites ?? 0, "elite")}</span>
        <span>{counted(run.progress?.forms ?? 0, "form")}</span>
      </div>
      <Fault error={run.error ? { detail: run.error } : null} />
      {dashboard?.alerts
        .filter(({ kind }) => kind !== "failed")
        .map(({ kind, message }) => (
          <Notice key={kind}>{message}</Notice>
        ))}
    </div>
  );
}
