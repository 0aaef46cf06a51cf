import { figure } from "../wording";
import { Frame, type Axes } from "./Frame";

/** `edges` has one more entry than `counts`. */
export function Histogram({ edges, counts, ...axes }: Axes & { edges: number[]; counts: number[] }) {
  if (!counts.some(Boolean)) return <p className="faint small">Nothing to draw yet.</p>;
  return (
    <Frame {...axes} x={[edges[0] ?? 0, edges.at(-1) ?? 1]} y={[0, Math.max(...counts)]}>
      {(x, y) =>
        counts.map((count, bin) => {
          const [low = 0, high = 0] = edges.slice(bin);
          return (
            <rect
              key={bin}
              className="bar"
              x={x(low)}
              y={y(count)}
              width={Math.max(1, x(high) - x(low) - 1.5)}
              height={y(0) - y(count)}
              rx={1.5}
            >
              <title>{`${figure(low)} to ${figure(high)}: ${count}`}</title>
            </rect>
          );
        })
      }
    </Frame>
  );
}
