import { useQuery } from "@tanstack/react-query";
import { FastForward } from "lucide-react";
import { useState } from "react";
import { bodyOf, FIXED, http, ofIndividual } from "../api/client";
import type { Individual } from "../api/types";
import { Segments } from "../parts/Fields";
import { Fault } from "../parts/States";
import { useUrlState } from "../parts/useUrlState";
import { motion } from "../shell/preferences";
import { figure } from "../wording";
import { ChannelChoice } from "./ChannelChoice";
import { develop } from "./film";
import { PlayButton, Screen, usePlayback } from "./Screen";

const STRETCH = 60; // frames in one request
const LEAST_STEPS = 200;

interface Shot {
  view: "follow" | "world";
  every: number;
}

function useStretch(id: number, shot: Shot, stretch: number) {
  const query = { ...shot, start: stretch * STRETCH * shot.every, count: STRETCH };
  return useQuery({
    ...FIXED,
    queryKey: ["frames", id, query],
    queryFn: async ({ signal }) =>
      develop(
        await bodyOf(
          http.GET("/api/individuals/{individual_id}/frames", { ...ofIndividual(id, query), signal }),
        ),
      ),
    structuralSharing: false,
    gcTime: 30_000,
  });
}

/** Plays an individual's life from its start grid. Only the stretches near the playhead are held. */
export function Player({ individual: { id, rule, steps, ...individual } }: { individual: Individual }) {
  const breeds = ["dividing", "emitting"].includes(individual.behaviour?.name ?? "");
  const [view, setView] = useUrlState<Shot["view"]>(
    "view",
    individual.class === "non-animal" || breeds ? "world" : "follow",
  );
  const [pace, setPace] = useState("1");
  const [channel, setChannel] = useState<number>();
  const lifetime = Math.max(breeds ? 3 * steps : steps, LEAST_STEPS);
  const [end, setEnd] = useState(lifetime);
  // A visitor who wants no motion is better met by the grown body than by the start grid.
  const [step, setStep] = useState(() => (motion.get() ? 0 : steps));

  // A rule with a fine time step would hardly seem to move at one step a frame.
  const every = Number(pace) * Math.min(250, Math.max(1, Math.round(rule.T / 15)));
  const frame = Math.floor(step / every);
  const stretch = Math.floor(frame / STRETCH);
  const { data: film, error } = useStretch(id, { view, every }, stretch);
  useStretch(id, { view, every }, (stretch + 1) * STRETCH * every > end ? 0 : stretch + 1);
  const playback = usePlayback(() => film && setStep(step + every > end ? 0 : step + every));

  const mass = film?.mass[frame % STRETCH];
  return (
    <div className="stack tight player" role="group" aria-label="Player">
      <Screen label="Its life, from its start" film={film} frame={frame % STRETCH} channel={channel} />
      <p className="readout">
        <span>
          Step {figure(step)} of {figure(end)}
          {step > steps && " · past its evaluation"}
        </span>
        <span>{film ? `${film.span} cells across · mass ${figure(mass)}` : error ? "" : "Simulating…"}</span>
      </p>
      <Fault error={error} />
      <div className="transport">
        <PlayButton {...playback} />
        <input
          type="range"
          aria-label="Step"
          max={end}
          step={every}
          value={step}
          onChange={({ target }) => {
            playback.setPlaying(false);
            setStep(target.valueAsNumber);
          }}
        />
        <button
          onClick={() => {
            setStep(end);
            setEnd(end + lifetime);
            playback.setPlaying(true);
          }}
        >
          <FastForward />
          Run on
        </button>
      </div>
      <div className="row apart">
        <Segments
          label="View"
          options={{ follow: "Follow it", world: "Whole world" }}
          value={view}
          onChange={setView}
        />
        <ChannelChoice rule={rule} channel={channel} onChange={setChannel} />
        <Segments
          label="Pace"
          options={{ 1: "1×", 2: "2×", 4: "4×" } as Record<string, string>}
          value={pace}
          onChange={setPace}
        />
      </div>
    </div>
  );
}
