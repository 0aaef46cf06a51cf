import { Plus, Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { api, rawBody } from "../api/client";
import type { Run } from "../api/types";
import { FileButton } from "../parts/Fields";
import { Heading, Table } from "../parts/Page";
import { Empty, Fault, Loaded, Loading } from "../parts/States";
import { useUrlState } from "../parts/useUrlState";
import { Plate } from "../specimens/Plate";
import { duration, figure, moment } from "../wording";
import { isActive, Status, titleOf } from "./Status";
import { Workers } from "./Workers";
import "./runs.css";

function Glimpse({ run }: { run: Run }) {
  const request = {
    params: { path: { run_id: run.id }, query: { limit: 4, sort: "fitness", order: "desc" } },
  } as const;
  const cards = api.useQuery("get", "/api/runs/{run_id}/archive", request, {
    enabled: Boolean(run.progress?.elites),
  });
  return (
    <div className="glimpse">
      {cards.data?.items.map(({ individual_id: id }) => (
        <Plate key={id} subject={id} />
      ))}
    </div>
  );
}

export function RunTable({ runs, control }: { runs: Run[]; control?: (run: Run) => ReactNode }) {
  return (
    <Table
      label="Runs"
      head={["Run", "Some of its elites", "Status", "Generation", "Elites", "Forms", "Time"]}
    >
      {runs.map((run) => (
        <tr key={run.id}>
          <th scope="row">
            <div className="run-name">
              {control?.(run)}
              <div>
                <Link href={`/runs/${run.id}`}>{titleOf(run)}</Link>
                <p className="small">
                  {run.preset} · {moment(run.created_at)}
                </p>
              </div>
            </div>
          </th>
          <td>
            <Glimpse run={run} />
          </td>
          <td>
            <Status run={run} />
          </td>
          <td>{figure(run.generation)}</td>
          <td>{figure(run.progress?.elites)}</td>
          <td>{figure(run.progress?.forms)}</td>
          <td>{run.seconds ? duration(run.seconds) : "–"}</td>
        </tr>
      ))}
    </Table>
  );
}

export function RunList() {
  const [, navigate] = useLocation();
  const [cursor] = useUrlState("cursor", "");
  const [compared, setCompared] = useState<number[]>([]);
  const runs = api.useQuery(
    "get",
    "/api/runs",
    { params: { query: { limit: 20, cursor: cursor || undefined } } },
    { refetchInterval: ({ state }) => (state.data?.items.some(isActive) ? 2000 : false) },
  );
  const bring = api.useMutation("post", "/api/runs/import", {
    onSuccess: (run) => navigate(`/runs/${run.id}`),
  });
  const control = (run: Run) => (
    <input
      type="checkbox"
      aria-label={`Compare ${titleOf(run)}`}
      checked={compared.includes(run.id)}
      onChange={({ target }) =>
        setCompared(target.checked ? [...compared, run.id] : compared.filter((id) => id !== run.id))
      }
    />
  );
  return (
    <div className="stack loose">
      <Heading
        title="Runs"
        lede="Each run is one search, with an archive of what it found. Tick two or more to compare them."
      >
        <button
          disabled={compared.length < 2}
          onClick={() => navigate(`/compare?${compared.map((id) => `run=${id}`).join("&")}`)}
        >
          Compare
        </button>
        <FileButton onFile={(file) => bring.mutate(rawBody(file))}>
          <Upload />
          Import a run
        </FileButton>
        <Link className="button primary" href="/launch">
          <Plus />
          New run
        </Link>
      </Heading>
      <Fault error={bring.error} />
      {bring.isPending && <Loading>Importing…</Loading>}
      <Loaded query={runs}>
        {({ items, next }) =>
          items.length ? (
            <div className="stack">
              <RunTable runs={items} control={control} />
              <div className="row apart">
                {cursor && <Link href="/runs">Newest runs</Link>}
                {next && <Link href={`/runs?cursor=${encodeURIComponent(next)}`}>Older runs</Link>}
              </div>
            </div>
          ) : (
            <Empty title="No runs yet">
              <Link href="/launch">Launch one</Link>, and watch its archive fill.
            </Empty>
          )
        }
      </Loaded>
      <Workers />
    </div>
  );
}
