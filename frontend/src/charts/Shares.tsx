import { sum } from "d3-array";
import { hued, Tag } from "../parts/Page";
import { figure, percent, sentence } from "../wording";
import "./charts.css";

interface Props {
  title: string;
  counts: Record<string, number>;
  hue: (name: string) => string;
}

/** One bar, divided among the names. */
export function Shares({ title, counts, hue }: Props) {
  const parts = Object.entries(counts).filter(([, count]) => count > 0);
  const total = sum(parts, ([, count]) => count);
  return (
    <div className="stack tight" role="group" aria-label={title}>
      <p className="row apart small">
        <b>{title}</b>
        <span className="faint">{figure(total)}</span>
      </p>
      <div className="shares">
        {parts.map(([name, count]) => (
          <span key={name} style={{ ...hued(hue(name)), flexGrow: count }} />
        ))}
      </div>
      <p className="row legend">
        {total === 0 && <span className="faint small">None yet</span>}
        {parts.map(([name, count]) => (
          <Tag key={name} hue={hue(name)}>
            {sentence(name)} {percent(count / total)}
          </Tag>
        ))}
      </p>
    </div>
  );
}
