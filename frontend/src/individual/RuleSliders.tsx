import { useId } from "react";
import type { Kernel, Rule } from "../api/types";

interface SliderProps {
  label: string;
  value: number;
  bounds: readonly [low: number, high: number, step: number];
  onChange: (value: number) => void;
}

function Slider({ label, value, bounds: [low, high, step], onChange }: SliderProps) {
  const id = useId();
  return (
    <div className="slider">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={low}
        max={high}
        step={step}
        value={value}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <span aria-hidden>{Number(value.toPrecision(4))}</span>
    </div>
  );
}

/** From half to twice the value: wide enough to lose the animal, and fine enough to keep it. */
function around(value: number, step: number, least = step): SliderProps["bounds"] {
  const [low, high] = [Math.min(value / 2, 2 * value), Math.max(value / 2, 2 * value, value + 10 * step)];
  const snapped = (bound: number) => Number((Math.round(bound / step) * step).toFixed(6));
  return [Math.max(least, snapped(low)), snapped(high), step];
}

export function withKernel(rule: Rule, index: number, change: Partial<Kernel>): Rule {
  return {
    ...rule,
    kernels: rule.kernels.map((kernel, at) => (at === index ? { ...kernel, ...change } : kernel)),
  };
}

/** The sliders' bounds come from `original`, so that they hold still while `rule` changes. */
export function RuleSliders({
  original,
  rule,
  onChange,
}: {
  original: Rule;
  rule: Rule;
  onChange: (rule: Rule) => void;
}) {
  const several = rule.kernels.length > 1;
  return (
    <div className="stack">
      {rule.kernels.map((kernel, index) => {
        const first = original.kernels[index] ?? kernel;
        const set = (change: Partial<Kernel>) => onChange(withKernel(rule, index, change));
        const tallest = Math.max(1, ...first.rings);
        return (
          <fieldset key={index}>
            <legend className="eyebrow">
              {several
                ? `Kernel ${index + 1}, channel ${kernel.source + 1} → ${kernel.target + 1}`
                : "Kernel and growth"}
            </legend>
            <Slider
              label="μ"
              value={kernel.mu}
              bounds={around(first.mu, 0.001, -10)}
              onChange={(mu) => set({ mu })}
            />
            <Slider
              label="σ"
              value={kernel.sigma}
              bounds={around(first.sigma, 0.0001)}
              onChange={(sigma) => set({ sigma })}
            />
            {kernel.rings.length > 1 &&
              kernel.rings.map((height, ring) => (
                <Slider
                  key={ring}
                  label={`Ring ${ring + 1}`}
                  value={height}
                  bounds={[0, tallest, 0.01]}
                  onChange={(next) => set({ rings: kernel.rings.with(ring, next) })}
                />
              ))}
            {several && (
              <>
                <Slider
                  label="Weight"
                  value={kernel.weight}
                  bounds={[0, Math.max(1, 2 * first.weight), 0.01]}
                  onChange={(weight) => set({ weight })}
                />
                <Slider
                  label="Radius"
                  value={kernel.radius}
                  bounds={around(first.radius, 0.01)}
                  onChange={(radius) => set({ radius })}
                />
              </>
            )}
          </fieldset>
        );
      })}
      <fieldset>
        <legend className="eyebrow">Space and time</legend>
        <Slider
          label="R"
          value={rule.R}
          bounds={around(original.R, 1, 2)}
          onChange={(R) => onChange({ ...rule, R })}
        />
        <Slider
          label="T"
          value={rule.T}
          bounds={around(original.T, 1)}
          onChange={(T) => onChange({ ...rule, T })}
        />
      </fieldset>
    </div>
  );
}
