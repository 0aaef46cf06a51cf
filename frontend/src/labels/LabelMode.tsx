import { keepPreviousData } from "@tanstack/react-query";
import { Star } from "lucide-react";
import { useEffect, useReducer, useState, type ReactNode } from "react";
import { Link } from "wouter";
import { api } from "../api/client";
import type { Label, Schemas } from "../api/types";
import { useAnnotating } from "../individual/useAnnotating";
import { Segments } from "../parts/Fields";
import { hued, Tag } from "../parts/Page";
import { Empty, Loaded } from "../parts/States";
import { useUrlState } from "../parts/useUrlState";
import { hueOf } from "../specimens/hues";
import { Plate } from "../specimens/Plate";
import { nameOf } from "../specimens/Specimen";
import { counted, percent, sentence } from "../wording";
import { AHEAD, move } from "./bench";
import { ClassifierCard } from "./ClassifierCard";
import { useKeys } from "./useKeys";
import { LABELS, useLabelling } from "./useLabelling";
import "./labels.css";

type Among = "archive" | "rejected";

const OFFERED = 40;

function Opinions({ card }: { card: Schemas["SuggestedCard"] }) {
  return (
    <p className="row legend faint small">
      <Tag hue={hueOf(card.class)}>Class: {card.class}</Tag>
      {card.suggestion && (
        <Tag hue={hueOf(card.suggestion.label)}>
          Suggestion: {card.suggestion.label}, {percent(card.suggestion.confidence)} sure
        </Tag>
      )}
      {card.rejection && <span>Rejected: {card.rejection}</span>}
    </p>
  );
}

function Workbench({ run, among, children }: { run: number; among: Among; children: ReactNode }) {
  const [{ line, done }, act] = useReducer(move, { line: [], done: [] });
  const [stars, setStars] = useState<Record<number, boolean>>({});
  const skipped = done.filter(({ label }) => !label).length;
  // Skipped ones stay at the head of the server's queue, so ask for that many more.
  const limit = OFFERED + 20 * Math.floor(skipped / 20);
  const queue = api.useQuery(
    "get",
    "/api/runs/{run_id}/queue",
    { params: { path: { run_id: run }, query: { among, limit } } },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  useEffect(() => act({ kind: "offer", cards: queue.data?.items ?? [] }), [queue.data]);
  const labelling = useLabelling();
  const annotating = useAnnotating();

  const [card] = line;
  const last = done.at(-1);
  const starred = card ? (stars[card.individual_id] ?? card.starred) : false;
  const decide = (label: Label | null) => {
    if (!card) return;
    const id = card.individual_id;
    act({ kind: "decide", label });
    if (label)
      labelling.mutateAsync([{ individual_id: id, label }]).catch(() => act({ kind: "refused", id }));
  };
  const undo = () => {
    act({ kind: "undo" });
    if (last?.label) labelling.mutate([{ individual_id: last.card.individual_id, label: null }]);
  };
  const star = () => {
    if (!card) return;
    const id = card.individual_id;
    const show = (on: boolean) => setStars((shown) => ({ ...shown, [id]: on }));
    show(!starred);
    annotating.mutateAsync({ id, starred: !starred }).catch(() => show(starred));
  };
  useKeys({
    ...Object.fromEntries(LABELS.map((label) => [label.charAt(0), () => decide(label)])),
    arrowright: () => decide(null),
    s: star,
    z: undo,
  });

  return (
    <Loaded query={queue}>
      {({ unlabelled, ...model }) => (
        <div className="workbench">
          <div className="line" role="img" aria-label="The individual to label, and those that come next">
            {line.slice(0, AHEAD).map(({ individual_id: id }) => (
              <Plate key={id} subject={id} pixels={320} eager />
            ))}
          </div>
          <div className="stack">
            <div>{children}</div>
            {card ? (
              <div className="stack tight" aria-live="polite">
                <p className="eyebrow">{counted(unlabelled, "individual")} to go</p>
                <h2>
                  <Link href={`/individuals/${card.individual_id}`}>{nameOf(card)}</Link>
                </h2>
                <Opinions card={card} />
              </div>
            ) : (
              <Empty title="Nothing is waiting for a label">
                Whatever the run finds next will appear here.
              </Empty>
            )}
            <div className="keys">
              {LABELS.map((label) => (
                <button key={label} style={hued(hueOf(label))} disabled={!card} onClick={() => decide(label)}>
                  <kbd>{label.charAt(0).toUpperCase()}</kbd> {sentence(label)}
                </button>
              ))}
            </div>
            <div className="row">
              <button disabled={!last} onClick={undo}>
                <kbd>Z</kbd> Undo
              </button>
              <button disabled={!card} aria-pressed={starred} onClick={star}>
                <kbd>S</kbd> Star {starred && <Star fill="currentColor" />}
              </button>
              <button disabled={!card} onClick={() => decide(null)}>
                <kbd>→</kbd> Skip
              </button>
              <span className="faint small" role="status">
                {last && `${nameOf(last.card)}: ${last.label ?? "skipped"}`}
              </span>
            </div>
            <ClassifierCard {...model} />
          </div>
        </div>
      )}
    </Loaded>
  );
}

export function LabelMode({ run }: { run: number }) {
  const [among, setAmong] = useUrlState<Among>("among", "archive");
  return (
    <Workbench key={among} run={run} among={among}>
      <Segments
        label="What to label"
        options={{ archive: "Elites", rejected: "Rejected" }}
        value={among}
        onChange={setAmong}
      />
    </Workbench>
  );
}
