import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { api, bodyOf, FIXED, http, ofIndividual } from "../api/client";
import type { Individual, Rule } from "../api/types";
import { Input } from "../parts/Fields";
import { Tag } from "../parts/Page";
import { Fault } from "../parts/States";
import { useSettled } from "../parts/useSettled";
import { hueOf } from "../specimens/hues";
import { ChannelChoice } from "./ChannelChoice";
import { develop, type Film } from "./film";
import { Curves } from "./RulePanel";
import { RuleSliders } from "./RuleSliders";
import { PlayButton, Screen, usePlayback } from "./Screen";
import { Survival } from "./Survival";

const FRAMES = 100;

function usePreview(id: number, rule: Rule) {
  const query = {
    begin: "body",
    count: FRAMES,
    every: Math.min(50, Math.max(1, Math.round(rule.T / 5))),
    pixels: 160,
  } as const;
  return useQuery({
    ...FIXED,
    queryKey: ["preview", id, rule],
    queryFn: async ({ signal }) => {
      const request = { ...ofIndividual(id, query), body: { rule }, signal };
      const { frames, ...rest } = await bodyOf(
        http.POST("/api/individuals/{individual_id}/preview", request),
      );
      return { ...rest, film: await develop(frames) };
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 10_000,
  });
}

function Preview({ film, rule }: { film?: Film; rule: Rule }) {
  const [channel, setChannel] = useState<number>();
  const [place, setPlace] = useState({ film, frame: 0 });
  const frame = place.film === film ? place.frame : 0; // a new rule plays from its beginning
  const playback = usePlayback(() => setPlace({ film, frame: (frame + 1) % FRAMES }));
  return (
    <>
      <Screen label="Its body under the changed rule" film={film} frame={frame} channel={channel} />
      <div className="transport">
        <PlayButton {...playback} />
        <input
          type="range"
          aria-label="Frame"
          max={FRAMES - 1}
          value={frame}
          onChange={({ target }) => {
            playback.setPlaying(false);
            setPlace({ film, frame: target.valueAsNumber });
          }}
        />
      </div>
      <ChannelChoice rule={rule} channel={channel} onChange={setChannel} />
    </>
  );
}

export function Tweak({ individual: { id, rule: original } }: { individual: Individual }) {
  const [, navigate] = useLocation();
  const [rule, setRule] = useState(original);
  const settled = useSettled(rule, 80);
  const { data, error, isPlaceholderData } = usePreview(id, settled);
  const keep = api.useMutation("post", "/api/individuals/{individual_id}/variants", {
    onSuccess: (variant) => navigate(`/individuals/${variant.id}`),
  });
  const current = !isPlaceholderData && settled === rule;
  return (
    <div className="stack loose">
      <div className="stage">
        <div className="stack tight player">
          <Preview film={data?.film} rule={rule} />
          <p role="status">
            {data && current ? (
              <Tag hue={hueOf(data.class)}>It ends as: {data.class}</Tag>
            ) : error ? (
              ""
            ) : (
              <Tag hue="var(--edge)">Simulating…</Tag>
            )}
          </p>
          <Fault error={error} />
        </div>
        <div className="stack">
          <RuleSliders original={original} rule={rule} onChange={setRule} />
          <form
            className="row low"
            onSubmit={(event) => {
              event.preventDefault();
              keep.mutate({
                ...ofIndividual(id),
                body: { rule, name: String(new FormData(event.currentTarget).get("name")) },
              });
            }}
          >
            <Input label="Name for it" name="name" placeholder="Optional" />
            <button className="primary" disabled={rule === original || keep.isPending}>
              Keep as a new individual
            </button>
            <button type="button" disabled={rule === original} onClick={() => setRule(original)}>
              Reset
            </button>
          </form>
          <Fault error={keep.error} />
          <Survival id={id} rule={rule} onChange={setRule} />
        </div>
      </div>
      <div className="columns">{data && <Curves curves={data.curves} />}</div>
    </div>
  );
}
