import { useMutation } from "@tanstack/react-query";
import { ClipboardCopy } from "lucide-react";
import { useState } from "react";
import { api, fetchBlob, FIXED, ofIndividual } from "../api/client";
import type { Individual } from "../api/types";
import { Download } from "../parts/Download";
import { TextArea } from "../parts/Fields";
import { Facts, Section } from "../parts/Page";
import { Loaded, Notice } from "../parts/States";
import { announce } from "../shell/Toast";
import { figure, sentence } from "../wording";
import { Life } from "./Life";
import { Notebook } from "./Notebook";
import { Player } from "./Player";
import { Curves, RuleTable } from "./RulePanel";

function Measurements({ individual: { behaviour, statistics, ...individual } }: { individual: Individual }) {
  return (
    <Section look="ruled" title="Statistics">
      {individual.rejection && <Notice>The search turned it down: {individual.rejection}</Notice>}
      <Facts
        facts={{
          Class: sentence(individual.class),
          ...(behaviour && {
            Behaviour: sentence(behaviour.name),
            "Speed, R/T": figure(behaviour.speed),
            "Period, T": figure(behaviour.period),
            Symmetry: ["Round", "None"][behaviour.symmetry] ?? `${behaviour.symmetry}-fold`,
            "Radius, R": figure(behaviour.radius),
          }),
          Fitness: figure(individual.fitness),
          Mass: figure(statistics.mass),
          Volume: figure(statistics.volume),
          Density: figure(statistics.density),
          Asymmetry: figure(statistics.asymmetry),
        }}
      />
    </Section>
  );
}

function TakeAway({ id }: { id: number }) {
  const base = `/api/individuals/${id}`;
  const [uncopied, setUncopied] = useState("");
  const copy = useMutation({
    mutationFn: async () => (await fetchBlob(`${base}/clipboard.txt`)).text(),
    onError: announce,
    onSuccess: async (text) => {
      try {
        await navigator.clipboard.writeText(text);
        announce("Copied. Paste it into Chan’s program.");
      } catch {
        setUncopied(text); // browsers keep the clipboard from pages on plain HTTP, other than loopback
      }
    },
  });
  return (
    <Section look="ruled" title="Take it with you">
      <div className="row">
        <Download url={`${base}/animation.webp?pixels=384&frames=120`} name={`leniarium-${id}.webp`}>
          WebP
        </Download>
        <Download url={`${base}/animation.gif?pixels=384&frames=120`} name={`leniarium-${id}.gif`}>
          GIF
        </Download>
        <Download url={`${base}/pattern.json`} name={`leniarium-${id}.json`}>
          JSON
        </Download>
        <button onClick={() => copy.mutate()}>
          <ClipboardCopy />
          Copy for Chan’s program
        </button>
      </div>
      {uncopied && (
        <TextArea
          label="Copy this text"
          readOnly
          value={uncopied}
          onFocus={({ target }) => target.select()}
        />
      )}
    </Section>
  );
}

function Reconstruction({ id }: { id: number }) {
  const { data, error } = api.useQuery(
    "get",
    "/api/individuals/{individual_id}/reconstruction",
    ofIndividual(id),
    FIXED,
  );
  return (
    <Section title="Reconstruction">
      {data ? (
        <div className="pair">
          {Object.entries({
            "As the VAE sees it": data.picture,
            "As it redraws it": data.reconstruction,
          }).map(([caption, source]) => (
            <figure key={caption}>
              <span className="plate">
                <img src={source} alt="" />
              </span>
              <figcaption className="faint small">{caption}</figcaption>
            </figure>
          ))}
        </div>
      ) : (
        // Most often the reason is only that this individual has no trained descriptor.
        <p className="faint small" role="status">
          {error instanceof Error ? sentence(error.message) : "Asking the descriptor…"}
        </p>
      )}
      {data && <p className="faint small">Mean squared error {figure(data.error)}</p>}
    </Section>
  );
}

export function Portrait({ individual }: { individual: Individual }) {
  const { id, rule } = individual;
  const curves = api.useQuery("get", "/api/individuals/{individual_id}/curves", ofIndividual(id), FIXED);
  return (
    <div className="stack loose">
      <div className="stage">
        <Player individual={individual} />
        <div className="stack">
          <Notebook individual={individual} />
          <Measurements individual={individual} />
          <Section look="ruled" title="Rule">
            <RuleTable rule={rule} />
          </Section>
          <TakeAway id={id} />
        </div>
      </div>
      <div className="columns">
        <Loaded query={curves}>{(data) => <Curves curves={data} />}</Loaded>
        <Reconstruction id={id} />
      </div>
      <Life individual={individual} />
    </div>
  );
}
