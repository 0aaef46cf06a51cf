import { Sprout } from "lucide-react";
import { Link, useLocation } from "wouter";
import { api, FIXED } from "../api/client";
import { Section } from "../parts/Page";
import { Empty, Fault, Loaded } from "../parts/States";
import { RunTable } from "../runs/RunList";
import { Entry } from "../specimens/Entry";
import { Plate } from "../specimens/Plate";
import "./home.css";

const IN_HERO = 5;

export function Home() {
  const [, navigate] = useLocation();
  const starters = api.useQuery(
    "get",
    "/api/collections/{collection}",
    { params: { path: { collection: "starters" } } },
    FIXED,
  );
  const runs = api.useQuery("get", "/api/runs", { params: { query: { limit: 3 } } }).data?.items ?? [];
  const start = api.useMutation("post", "/api/runs", { onSuccess: (run) => navigate(`/runs/${run.id}`) });
  return (
    <div className="stack loose">
      <title>Leniarium</title>
      <div className="hero">
        <div className="stack">
          <p className="eyebrow">A cabinet of artificial life</p>
          <h1>
            Find animals that <em>nobody has seen</em>
          </h1>
          <p className="lede">
            In Lenia, a few numbers make a world, and a few of those worlds hold something that glides, turns
            or pulses. Leniarium searches for them while you watch. It found every one on this page.
          </p>
          <div className="row">
            <button
              className="primary large"
              disabled={start.isPending}
              onClick={() =>
                start.mutate({ body: { preset: "quick", name: "", overrides: {}, founders: [] } })
              }
            >
              <Sprout />
              Start a quick run
            </button>
            <span className="faint small">The first animals come within seconds.</span>
          </div>
          <Fault error={start.error} />
        </div>
        <div className="dishes" role="img" aria-label="Lenia animals in dishes">
          {starters.data?.slice(0, IN_HERO).map(({ index }) => (
            <div key={index}>
              <Plate subject={{ collection: "starters", index }} pixels={index ? 160 : 320} />
            </div>
          ))}
        </div>
      </div>
      {runs.length > 0 && (
        <Section look="ruled" title="Your latest runs" aside={<Link href="/runs">All runs</Link>}>
          <RunTable runs={runs} />
        </Section>
      )}
      <Section
        look="ruled"
        title="From the collection"
        aside={<span className="faint small">Open one to study it or breed from it.</span>}
      >
        <Loaded query={starters}>
          {(entries) =>
            entries.length ? (
              <div className="tray">
                {entries.map((entry) => (
                  <Entry key={entry.index} collection="starters" entry={entry} />
                ))}
              </div>
            ) : (
              <Empty title="The collection is empty">Start a run to find animals of your own.</Empty>
            )
          }
        </Loaded>
      </Section>
    </div>
  );
}
