import { scaleLinear, type ScaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import { useSize } from "../parts/useSize";
import { figure } from "../wording";
import "./charts.css";

export type Scale = ScaleLinear<number, number>;
export type Domain = readonly [number, number];

export interface Axes {
  /** What the chart shows, for a reader who cannot see it. */
  label: string;
  /** The name of the horizontal axis. */
  across: string;
  height?: number;
}

interface Props extends Axes {
  x: Domain;
  y: Domain;
  /** Keep the vertical axis to its domain, not rounded outwards. */
  tight?: boolean;
  children: (x: Scale, y: Scale) => ReactNode;
}

const MARGIN = { top: 8, right: 14, bottom: 36, left: 48 };

function widened([low, high]: Domain): Domain {
  return low === high ? [low, low + 1] : [low, high];
}

/** Axes that fill the width on offer, and the scales to draw in them with. */
export function Frame({ label, across, height = 180, tight, children, ...domains }: Props) {
  const [ref, { width }] = useSize<HTMLDivElement>();
  const x = scaleLinear(widened(domains.x), [MARGIN.left, width - MARGIN.right]);
  const y = scaleLinear(widened(domains.y), [height - MARGIN.bottom, MARGIN.top]);
  if (!tight) y.nice(4);
  return (
    <div ref={ref} className="chart" style={{ height }}>
      {width > 0 && (
        <svg width={width} height={height} role="img" aria-label={label}>
          {y.ticks(4).map((tick) => (
            <g key={tick} transform={`translate(0 ${y(tick)})`}>
              <line className="rule" x1={MARGIN.left} x2={width - MARGIN.right} />
              <text x={MARGIN.left - 6} dy="0.32em" textAnchor="end">
                {figure(tick)}
              </text>
            </g>
          ))}
          {x.ticks(Math.max(2, width / 90)).map((tick) => (
            <text key={tick} x={x(tick)} y={height - MARGIN.bottom + 15} textAnchor="middle">
              {figure(tick)}
            </text>
          ))}
          <text
            className="name"
            x={(MARGIN.left + width - MARGIN.right) / 2}
            y={height - 4}
            textAnchor="middle"
          >
            {across}
          </text>
          {children(x, y)}
        </svg>
      )}
    </div>
  );
}
