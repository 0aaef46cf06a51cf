import { extent } from "d3-array";
import { area, line } from "d3-shape";
import { Tag } from "../parts/Page";
import { Frame, type Axes } from "./Frame";

export type Point = readonly [number, number];

export interface Series {
  name: string;
  points: Point[];
}

const HUES = ["var(--accent)", "var(--non-animal)", "var(--unsure)", "var(--brass)", "#3d87c9", "#cf5586"];

export function seriesHue(index: number): string {
  return HUES[index % HUES.length] ?? "";
}

export function zipped(xs: readonly number[], ys: readonly number[]): Point[] {
  return xs.map((x, index) => [x, ys[index] ?? 0]);
}

/** Curves on shared axes that include zero. */
export function Lines({ series, ...axes }: Axes & { series: Series[] }) {
  const points = series.flatMap((one) => one.points);
  if (points.length < 2) return <p className="faint small">Nothing to draw yet.</p>;
  const [left = 0, right = 1] = extent(points, (point) => point[0]);
  const [low = 0, high = 1] = extent(points, (point) => point[1]);
  return (
    <div className="stack tight">
      <Frame {...axes} x={[left, right]} y={[Math.min(0, low), high]}>
        {(x, y) => {
          const [across, up] = [(point: Point) => x(point[0]), (point: Point) => y(point[1])];
          return (
            <>
              {series.map((one, index) => (
                <g key={index} style={{ color: seriesHue(index) }}>
                  {series.length === 1 && (
                    <path className="wash" d={area(across, y(0), up)(one.points) ?? ""} />
                  )}
                  <path className="curve" d={line(across, up)(one.points) ?? ""} />
                </g>
              ))}
            </>
          );
        }}
      </Frame>
      {series.length > 1 && (
        <p className="row legend">
          {series.map((one, index) => (
            <Tag key={index} hue={seriesHue(index)}>
              {one.name}
            </Tag>
          ))}
        </p>
      )}
    </div>
  );
}
