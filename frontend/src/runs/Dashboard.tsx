import type { Run, Schemas } from "../api/types";
import { Histogram } from "../charts/Histogram";
import { Lines, zipped, type Point } from "../charts/Lines";
import { Shares } from "../charts/Shares";
import { Facts, Section } from "../parts/Page";
import { Loaded } from "../parts/States";
import { hueOf } from "../specimens/hues";
import { duration, figure, sentence } from "../wording";
import { isActive } from "./Status";
import { useDashboard } from "./useDashboard";

function losses({ seconds, loss }: Schemas["History"]): Point[] {
  return loss.flatMap((value, row): Point[] => (value === null ? [] : [[seconds[row] ?? 0, value]]));
}

function Panels({ run, history, ...dashboard }: Schemas["Dashboard"]) {
  const { progress } = run;
  // Some methods keep no cells, and some descriptors learn nothing.
  const hasCells = !progress?.elites || progress.cells > 0;
  const learns = losses(history).length > 0 || !progress?.generation;
  return (
    <div className="stack">
      <div className="card">
        <Facts
          grand
          facts={{
            Phase: progress ? sentence(progress.phase) : "–",
            "Time left":
              isActive(run) && dashboard.seconds_left !== null ? duration(dashboard.seconds_left) : "–",
            "Time spent": run.seconds ? duration(run.seconds) : "–",
            Evaluations: figure(progress?.evaluations),
            "Evaluations a second": figure(dashboard.evaluations_per_second),
            Cells: hasCells ? figure(progress?.cells) : undefined,
            Forms: figure(progress?.forms),
            Workers: figure(dashboard.workers),
          }}
        />
      </div>
      <div className="columns panels">
        <Section title={hasCells ? "Cells and forms" : "Forms"}>
          <Lines
            label={`${hasCells ? "Cells filled and forms" : "Forms"} found, over time`}
            across="seconds"
            series={[
              ...(hasCells ? [{ name: "Cells", points: zipped(history.seconds, history.cells) }] : []),
              { name: "Forms", points: zipped(history.seconds, history.forms) },
            ]}
          />
        </Section>
        <Section title="Shares">
          <Shares title="By class" counts={dashboard.classes} hue={hueOf} />
          <Shares title="By behaviour" counts={dashboard.behaviours} hue={hueOf} />
          <Shares title="By label" counts={dashboard.labels} hue={hueOf} />
        </Section>
        {learns && (
          <Section title="VAE loss">
            <Lines
              label="The VAE's training loss, over time"
              across="seconds"
              series={[{ name: "Loss", points: losses(history) }]}
            />
          </Section>
        )}
        <Section title="Fitness">
          <Histogram label="Histogram of the elites' fitness" across="fitness" {...dashboard.fitness} />
        </Section>
        <Section title="Mass">
          <Histogram label="Histogram of the elites' mass" across="mass" {...dashboard.mass} />
        </Section>
        <Section title="Settings">
          <pre className="settings" tabIndex={0} role="group" aria-label="Settings as JSON">
            {JSON.stringify(run.settings, null, 2)}
          </pre>
        </Section>
      </div>
    </div>
  );
}

export function Dashboard({ run }: { run: Run }) {
  return <Loaded query={useDashboard(run)}>{(dashboard) => <Panels {...dashboard} />}</Loaded>;
}
