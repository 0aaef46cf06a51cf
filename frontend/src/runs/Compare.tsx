import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { Lines, zipped } from "../charts/Lines";
import { Shares } from "../charts/Shares";
import { Heading, Section, Table } from "../parts/Page";
import { Empty, Loaded } from "../parts/States";
import { hueOf } from "../specimens/hues";
import { duration, figure } from "../wording";
import { Status, titleOf } from "./Status";

function Row({ name, cells }: { name: string; cells: ReactNode[] }) {
  return (
    <tr>
      <th scope="row">{name}</th>
      {cells.map((cell, column) => (
        <td key={column}>{cell}</td>
      ))}
    </tr>
  );
}

function Comparison({ runs: compared, differences }: Schemas["Comparison"]) {
  const dashboards = compared.map(({ dashboard }) => dashboard);
  const runs = dashboards.map(({ run }) => run);
  const links = runs.map((run) => <Link href={`/runs/${run.id}`}>{titleOf(run)}</Link>);
  const curves = (across: "seconds" | "evaluations") => (
    <Section title={`Forms over ${across}`}>
      <Lines
        label={`Forms found by each run, over ${across}`}
        across={across}
        series={dashboards.map(({ run, history }) => ({
          name: titleOf(run),
          points: zipped(history[across], history.forms),
        }))}
      />
    </Section>
  );
  return (
    <>
      <div className="columns">
        {curves("seconds")}
        {curves("evaluations")}
        <Section title="Class shares">
          {dashboards.map(({ run, classes }) => (
            <Shares key={run.id} title={titleOf(run)} counts={classes} hue={hueOf} />
          ))}
        </Section>
      </div>
      <div className="halves">
        <Section look="ruled" title="Results">
          <Table label="Results" head={["Measure", ...links]}>
            <Row
              name="Status"
              cells={runs.map((run) => (
                <Status run={run} />
              ))}
            />
            <Row name="Preset" cells={runs.map((run) => run.preset)} />
            <Row name="Seed" cells={runs.map((run) => run.seed_text)} />
            <Row name="Time" cells={runs.map((run) => duration(run.seconds))} />
            <Row name="Evaluations" cells={runs.map((run) => figure(run.progress?.evaluations))} />
            <Row name="Elites" cells={runs.map((run) => figure(run.progress?.elites))} />
            <Row name="Forms" cells={compared.map(({ forms }) => figure(forms))} />
            {runs.map((run, other) => (
              <Row
                key={run.id}
                name={`Forms also in ${titleOf(run)}`}
                cells={compared.map(({ shared_forms }, own) =>
                  figure(own === other ? null : shared_forms[other]),
                )}
              />
            ))}
          </Table>
        </Section>
        <Section look="ruled" title="Settings that differ">
          {differences.length ? (
            <Table label="Settings that differ" head={["Setting", ...links]}>
              {differences.map(({ key, values }) => (
                <Row
                  key={key}
                  name={key}
                  cells={values.map((value) =>
                    typeof value === "string" ? value : JSON.stringify(value ?? undefined) || "–",
                  )}
                />
              ))}
            </Table>
          ) : (
            <p className="faint">Their settings are the same.</p>
          )}
        </Section>
      </div>
    </>
  );
}

export function Compare() {
  const [parameters] = useSearchParams();
  const run = parameters.getAll("run").map(Number);
  const comparison = api.useQuery(
    "get",
    "/api/comparison",
    { params: { query: { run } } },
    { enabled: run.length > 1 },
  );
  return (
    <div className="stack loose">
      <Heading title="Runs side by side" />
      {run.length > 1 ? (
        <Loaded query={comparison}>{(data) => <Comparison {...data} />}</Loaded>
      ) : (
        <Empty title="Nothing to compare">
          Tick two or more in the <Link href="/runs">list of runs</Link>.
        </Empty>
      )}
    </div>
  );
}
