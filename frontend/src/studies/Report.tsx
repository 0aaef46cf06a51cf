import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { bodyOf, FIXED, http, ofStudy } from "../api/client";
import type { Study, StudyReport } from "../api/types";
import { Download } from "../parts/Download";
import { Section, Table } from "../parts/Page";
import { Loaded, Notice } from "../parts/States";
import { isActive } from "../runs/Status";
import { counted } from "../wording";
import { Figure, fileUrl, Numbers } from "./Exhibits";

interface Props {
  study: Study;
  report: StudyReport;
}

function Verdicts({ report, titles }: { report: StudyReport; titles: string[] }) {
  const verdicts = report.summary.verdicts.filter(
    ({ measure }) => measure.better && titles.includes(measure.title),
  );
  return (
    verdicts.length > 0 && (
      <dl className="verdicts">
        {verdicts.map(({ measure, sentence }) => (
          <div key={measure.key}>
            <dt>{measure.title}</dt>
            <dd>{sentence}</dd>
          </div>
        ))}
      </dl>
    )
  );
}

/** A group's table, what the tests say of it, and its figures. */
function Group({ group, study, report }: Props & { group: string }) {
  const table = report.summary.estimates[group];
  return (
    <>
      {table && (
        <Section look="ruled" title={table.title}>
          <Numbers table={table} />
          <Verdicts report={report} titles={table.head} />
        </Section>
      )}
      {report.figures
        .filter((figure) => figure.group === group)
        .map((figure) => (
          <Figure key={figure.name} study={study.id} figure={figure} revision={study.revision} />
        ))}
    </>
  );
}

function Tests({ report }: Props) {
  const { verdicts } = report.summary;
  return verdicts.length ? (
    <div className="columns tests">
      {verdicts.map(({ measure, sentence, pairs }) => (
        <Section key={measure.key} title={measure.title}>
          <p className="faint small">{measure.meaning}</p>
          <p>{sentence}</p>
          <Numbers table={pairs} />
        </Section>
      ))}
    </div>
  ) : (
    <p>There is nothing to test until two methods have two finished runs each.</p>
  );
}

function Data({ study, report }: Props) {
  return (
    <Table label="Data" head={["File", "What it holds"]}>
      {Object.entries(report.data).map(([name, holds]) => (
        <tr key={name}>
          <th scope="row">
            <Download url={fileUrl(study.id, name)} name={name}>
              {name}
            </Download>
          </th>
          <td>{holds}</td>
        </tr>
      ))}
    </Table>
  );
}

function View({ view, ...props }: Props & { view: string }) {
  if (view === "tests") return <Tests {...props} />;
  if (view === "data") return <Data {...props} />;
  if (view === "runs") return <Numbers table={props.report.summary.runs} />;
  return (view ? [view] : ["comparison", "curves"]).map((group) => (
    <Group key={group} group={group} {...props} />
  ));
}

/** The report as it was when the study stood so. */
function Edition({ study, view }: { study: Study; view: string }) {
  const query = useQuery({
    ...FIXED,
    queryKey: ["study report", study.revision],
    queryFn: () => bodyOf(http.GET("/api/studies/{study_id}/report", ofStudy(study.id))),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query} waiting="Comparing the runs…">
      {(report) => (
        <div className="stack loose">
          {["", "tests"].includes(view) && report.summary.warnings.length > 0 && (
            <Notice>{report.summary.warnings.join("\n")}</Notice>
          )}
          <View view={view} study={study} report={report} />
          <details className="small">
            <summary>How to read this report</summary>
            <div className="stack tight narrow faint">
              {report.summary.notes.map((note) => (
                <p key={note}>{note}</p>
              ))}
            </div>
          </details>
        </div>
      )}
    </Loaded>
  );
}

/** Drawing takes the processor from the study's own runs, so a running study's report waits to be asked. */
export function Report({ study, view }: { study: Study; view: string }) {
  const [shown, show] = useState<Study>();
  const behind = shown?.revision !== study.revision;
  if (behind && !isActive(study)) show(study);
  return (
    <>
      {behind && (
        <div className="row apart">
          <p className="faint">
            {shown
              ? `This report has ${counted(shown.finished, "run")}.`
              : "The report comes when the study ends."}{" "}
            Drawing it now takes a few seconds from the runs.
          </p>
          <button onClick={() => show(study)}>Report on {counted(study.finished, "run")} so far</button>
        </div>
      )}
      {shown && <Edition study={shown} view={view} />}
    </>
  );
}
