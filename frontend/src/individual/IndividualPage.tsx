import { Sprout, Star } from "lucide-react";
import { Link, useLocation } from "wouter";
import { api, ofIndividual } from "../api/client";
import type { Individual } from "../api/types";
import { ShelveButton } from "../library/ShelveButton";
import { Heading, Tabs } from "../parts/Page";
import { Loaded } from "../parts/States";
import { nameOf } from "../specimens/Specimen";
import { Kin } from "./Kin";
import { Novelty } from "./Novelty";
import { Portrait } from "./Portrait";
import { Tweak } from "./Tweak";
import { useAnnotating } from "./useAnnotating";
import "./individual.css";

function Provenance({ id, name, run_id, generation, origin, cell }: Individual) {
  const details = [
    name && `No. ${id}`,
    run_id !== null && `generation ${generation}`,
    cell !== null && `cell ${cell}`,
    origin,
  ];
  return (
    <>
      {run_id === null ? (
        <Link href="/library">Library</Link>
      ) : (
        <Link href={`/runs/${run_id}`}>Run {run_id}</Link>
      )}
      {" · "}
      {details.filter(Boolean).join(" · ")}
    </>
  );
}

function Actions({ id, run_id, starred, in_library }: Individual) {
  const [, navigate] = useLocation();
  const annotating = useAnnotating();
  return (
    <>
      <button aria-pressed={starred} onClick={() => annotating.mutate({ id, starred: !starred })}>
        <Star fill={starred ? "currentColor" : "none"} />
        Star
      </button>
      <ShelveButton
        ids={[id]}
        inLibrary={in_library}
        onDone={() => in_library && run_id === null && navigate("/library")}
      />
      <Link className="button primary" href={`/launch?founders=${id}`}>
        <Sprout />
        Breed
      </Link>
    </>
  );
}

export function IndividualPage({ id, view }: { id: number; view?: string }) {
  const query = api.useQuery("get", "/api/individuals/{individual_id}", ofIndividual(id));
  const base = `/individuals/${id}`;
  const View = { novelty: Novelty, kin: Kin, tweak: Tweak }[view ?? ""] ?? Portrait;
  return (
    <Loaded query={query}>
      {(individual) => (
        <div className="stack individual">
          <Heading title={nameOf(individual)} eyebrow={<Provenance {...individual} />}>
            <Actions {...individual} />
          </Heading>
          <Tabs
            label="Views of the individual"
            links={{
              Portrait: base,
              "Is it new?": `${base}/novelty`,
              Kin: `${base}/kin`,
              "Change the rule": `${base}/tweak`,
            }}
          />
          <View individual={individual} />
        </div>
      )}
    </Loaded>
  );
}
