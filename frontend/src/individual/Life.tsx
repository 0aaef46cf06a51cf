import { extent } from "d3-array";
import { line } from "d3-shape";
import { api, FIXED, ofIndividual } from "../api/client";
import type { Individual, Schemas } from "../api/types";
import { Lines, zipped } from "../charts/Lines";
import { Section } from "../parts/Page";
import { Loaded } from "../parts/States";
import { figure } from "../wording";

/** The path of the centre, as high as it is wide, and never magnified past a kernel's width. */
function Path({ track, radius }: { track: Schemas["Track"]; radius: number }) {
  const [[left = 0, right = 0], [top = 0, bottom = 0]] = [extent(track.x), extent(track.y)];
  const side = 1.15 * Math.max(right - left, bottom - top, 2 * radius);
  const points = zipped(track.x, track.y).map(([x, y]): [number, number] => [
    (200 * (x - (left + right) / 2)) / side,
    (200 * (y - (top + bottom) / 2)) / side,
  ]);
  const [first, last] = [points[0], points.at(-1)];
  return (
    <div className="path">
      <span className="plate">
        <svg viewBox="-100 -100 200 200" role="img" aria-label="The path of its centre">
          <path
            d={line()(points) ?? ""}
            fill="none"
            stroke="#5fcdb1"
            strokeWidth={1.5}
            strokeLinejoin="round"
          />
          <circle cx={first?.[0]} cy={first?.[1]} r={3.5} fill="none" stroke="#ece7da" />
          <circle cx={last?.[0]} cy={last?.[1]} r={3.5} fill="#e5bd66" />
        </svg>
      </span>
      <p className="faint small">
        Its centre goes from the ring to the dot. The square is {figure(side)} cells across, or{" "}
        {figure(side / radius)} R.
      </p>
    </div>
  );
}

/** Mass and path over the steps that it was evaluated for. */
export function Life({ individual: { id, rule } }: { individual: Individual }) {
  const query = api.useQuery("get", "/api/individuals/{individual_id}/track", ofIndividual(id), FIXED);
  return (
    <Loaded query={query}>
      {(track) => (
        <div className="columns">
          <Section title="Mass over time">
            <Lines
              label="Its mass at each step"
              across="step"
              series={[{ name: "Mass", points: zipped(track.step, track.mass) }]}
            />
          </Section>
          <Section title="Path">
            <Path track={track} radius={rule.R} />
          </Section>
        </div>
      )}
    </Loaded>
  );
}
