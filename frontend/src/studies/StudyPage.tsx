import { Link } from "wouter";
import { api, ofStudy } from "../api/client";
import type { Study } from "../api/types";
import { Heading, Tabs } from "../parts/Page";
import { Empty, Fault, Loaded } from "../parts/States";
import { isActive, Status } from "../runs/Status";
import { counted, duration, figure } from "../wording";
import { Report } from "./Report";
import { RunGrid } from "./RunGrid";
import { StudyActions } from "./StudyActions";
import "../runs/runs.css";
import "./studies.css";

const VIEWS = ["Niches", "Archives", "Patterns", "Tests", "Runs", "Data"];

function Progress({ study }: { study: Study }) {
  return (
    <div className="vitals row" role="group" aria-label="Progress">
      <span role="status">
        <Status run={study} />
      </span>
      <span>
        {figure(study.finished)} of {counted(study.total, "run")} finished
      </span>
      <progress aria-label="Share done" value={study.share_done} />
      {study.failed > 0 && <span>{figure(study.failed)} failed</span>}
      {study.seconds > 0 && <span>{duration(study.seconds)} of searching</span>}
    </div>
  );
}

function NoReport({ study }: { study: Study }) {
  const workers = api.useQuery("get", "/api/workers", {}, { refetchInterval: 5000 });
  const error = study.runs.find((run) => run.error)?.error;
  return (
    <>
      <Fault error={error ? { detail: error } : null} />
      <Empty title="No run has finished yet">
        {isActive(study) && workers.data?.length === 0
          ? "No worker is running. Start one with “leniarium worker”."
          : "A report needs at least one."}
      </Empty>
    </>
  );
}

export function StudyPage({ id, view = "" }: { id: number; view?: string }) {
  const query = api.useQuery("get", "/api/studies/{study_id}", ofStudy(id), {
    refetchInterval: ({ state }) => (state.data && isActive(state.data) ? 1500 : false),
  });
  const links = Object.fromEntries(VIEWS.map((name) => [name, `/studies/${id}/${name.toLowerCase()}`]));
  return (
    <Loaded query={query}>
      {(study) => (
        <div className="stack study">
          <Heading
            eyebrow={<Link href="/studies">Study {id}</Link>}
            title={study.name}
            lede={study.plan.description}
          >
            <StudyActions study={study} />
          </Heading>
          <Progress study={study} />
          <Tabs label="Views of the study" links={{ Summary: `/studies/${id}`, ...links }} />
          {(view === "runs" || (!view && study.finished < study.total)) && <RunGrid study={study} />}
          {study.finished ? <Report study={study} view={view} /> : <NoReport study={study} />}
        </div>
      )}
    </Loaded>
  );
}
