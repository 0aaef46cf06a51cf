import { useState } from "react";
import { api, FIXED, ofIndividual } from "../api/client";
import type { Kernel, Rule, Schemas } from "../api/types";
import { Frame } from "../charts/Frame";
import { Select } from "../parts/Fields";
import { hued, Section, Tag } from "../parts/Page";
import { Loaded } from "../parts/States";
import { hueOf } from "../specimens/hues";
import { counted, figure, sentence } from "../wording";
import { withKernel } from "./RuleSliders";

/** The edges of the band around each value, halfway to its neighbours. */
function bands(values: number[]): [number, number][] {
  return values.map((value, at) => {
    const [before, after] = [values[at - 1], values[at + 1]];
    const [below, above] = [before ?? 2 * value - (after ?? value), after ?? 2 * value - (before ?? value)];
    return [(below + value) / 2, (value + above) / 2];
  });
}

function Field({
  map,
  at,
  onPick,
}: {
  map: Schemas["SurvivalMap"];
  at: Kernel;
  onPick: (change: Partial<Kernel>) => void;
}) {
  const [columns, rows] = [bands(map.mu), bands(map.sigma)];
  const outcomes = map.outcomes.flat();
  const survivors = outcomes.filter((outcome) => outcome === "animal").length;
  return (
    <>
      <Frame
        label={`It is still an animal under ${survivors} of ${outcomes.length} pairs of μ and σ`}
        across="μ across, σ up"
        height={320}
        x={[columns[0]?.[0] ?? 0, columns.at(-1)?.[1] ?? 1]}
        y={[rows[0]?.[0] ?? 0, rows.at(-1)?.[1] ?? 1]}
        tight
      >
        {(x, y) => (
          <>
            {rows.map(([low, high], row) =>
              columns.map(([left, right], column) => {
                const [mu, sigma, outcome = "dead"] = [
                  map.mu[column],
                  map.sigma[row],
                  map.outcomes[row]?.[column],
                ];
                return (
                  <rect
                    key={`${row} ${column}`}
                    className={`outcome ${outcome}`}
                    x={x(left)}
                    y={y(high)}
                    width={Math.max(1, x(right) - x(left) - 1)}
                    height={Math.max(1, y(low) - y(high) - 1)}
                    style={hued(hueOf(outcome))}
                    onClick={() => onPick({ mu, sigma })}
                  >
                    <title>{`μ ${figure(mu)}, σ ${figure(sigma)}: ${outcome}`}</title>
                  </rect>
                );
              }),
            )}
            <circle
              className="here"
              cx={x.copy().clamp(true)(at.mu)}
              cy={y.copy().clamp(true)(at.sigma)}
              r={5}
            />
          </>
        )}
      </Frame>
      <p className="row legend small faint">
        {["animal", "non-animal", "dead"].map((outcome) => (
          <Tag key={outcome} hue={hueOf(outcome)}>
            {sentence(outcome)}
          </Tag>
        ))}
        After {counted(map.steps, "step")}. Click a square to try it.
      </p>
    </>
  );
}

/** Where in μ and σ the individual survives, with the rest of its own rule. */
export function Survival({ id, rule, onChange }: { id: number; rule: Rule; onChange: (rule: Rule) => void }) {
  const [kernel, setKernel] = useState(0);
  const [wanted, setWanted] = useState(false);
  const survival = api.useQuery(
    "get",
    "/api/individuals/{individual_id}/survival",
    ofIndividual(id, { kernel }),
    { ...FIXED, enabled: wanted },
  );
  const at = rule.kernels[kernel];
  return (
    <Section title="Where it survives">
      {rule.kernels.length > 1 && (
        <Select
          label="Kernel to vary"
          options={rule.kernels.map((_, index) => String(index + 1))}
          value={String(kernel + 1)}
          onChange={(number) => setKernel(Number(number) - 1)}
        />
      )}
      {wanted && at ? (
        <Loaded query={survival} waiting="Trying each pair of μ and σ…">
          {(map) => (
            <Field map={map} at={at} onPick={(change) => onChange(withKernel(rule, kernel, change))} />
          )}
        </Loaded>
      ) : (
        <div className="row apart">
          <p className="faint small">Its body is tried under a grid of μ and σ around its own.</p>
          <button onClick={() => setWanted(true)}>Draw the map</button>
        </div>
      )}
    </Section>
  );
}
