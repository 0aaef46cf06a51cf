import { Link } from "wouter";
import { api, ofRun } from "../api/client";
import type { Run } from "../api/types";
import { isOver, useRunEvents } from "../api/useRunEvents";
import { Agreement } from "../labels/Agreement";
import { LabelMode } from "../labels/LabelMode";
import { MapView } from "../map/MapView";
import { Heading, Tabs } from "../parts/Page";
import { Empty, Loaded, Loading } from "../parts/States";
import { Gallery } from "../specimens/Gallery";
import { Dashboard } from "./Dashboard";
import { RunActions } from "./RunActions";
import { isActive, titleOf } from "./Status";
import { Vitals } from "./Vitals";
import "./runs.css";

function NoElites({ run }: { run: Run }) {
  if (isActive(run)) {
    return <Loading>Searching. Elites appear here as they are found, after any warm-up.</Loading>;
  }
  return (
    <Empty title="The archive is empty">{isOver(run) ? "Extend" : "Resume"} the run to search on.</Empty>
  );
}

function View({ run, view }: { run: Run; view?: string }) {
  switch (view) {
    case "map":
      return <MapView run={run.id} empty={<NoElites run={run} />} />;
    case "dashboard":
      return <Dashboard run={run} />;
    case "label":
      return <LabelMode run={run.id} />;
    case "agreement":
      return <Agreement run={run.id} />;
    case "rejected":
      return (
        <div className="stack">
          <p className="faint">
            A sample of what the search turned down, each with the reason.{" "}
            <Link href={`/runs/${run.id}/label?among=rejected`}>Label them with the keyboard</Link>
          </p>
          <Gallery
            source={{ run: run.id, among: "rejected" }}
            empty={
              <Empty title="No rejects were kept">
                Only a search that verifies its animals keeps a sample.
              </Empty>
            }
          />
        </div>
      );
    case "marked":
      return (
        <div className="stack">
          <p className="faint">
            All that you labelled, starred, named or noted in this run, even those that have left the archive.
          </p>
          <Gallery
            source={{ run: run.id, among: "marked" }}
            empty={
              <Empty title="Nothing is marked yet">
                Give an individual a label, a star, a name or a note, and it stays here.
              </Empty>
            }
          />
        </div>
      );
    default:
      return <Gallery source={{ run: run.id, among: "archive" }} empty={<NoElites run={run} />} />;
  }
}

function Watched({ run, view }: { run: Run; view?: string }) {
  useRunEvents(run);
  const base = `/runs/${run.id}`;
  return (
    <div className="stack">
      <Heading
        title={titleOf(run)}
        eyebrow={
          <>
            {run.preset} · seed {run.seed_text}
            {run.founders.length > 0 && ` · bred from ${run.founders.length}`}
          </>
        }
      >
        <RunActions run={run} />
      </Heading>
      <Vitals run={run} />
      <Tabs
        label="Views of the run"
        links={{
          Gallery: base,
          Map: `${base}/map`,
          Dashboard: `${base}/dashboard`,
          Label: `${base}/label`,
          Agreement: `${base}/agreement`,
          Rejected: `${base}/rejected`,
          Marked: `${base}/marked`,
        }}
      />
      <View run={run} view={view} />
    </div>
  );
}

export function RunPage({ id, view }: { id: number; view?: string }) {
  const run = api.useQuery("get", "/api/runs/{run_id}", ofRun(id));
  return <Loaded query={run}>{(data) => <Watched run={data} view={view} />}</Loaded>;
}
