import type { Label } from "../api/types";
import { hued } from "../parts/Page";
import { hueOf } from "../specimens/hues";
import { sentence } from "../wording";
import { LABELS } from "./useLabelling";

/** `chosen` makes them toggles, which show the present label. */
export function LabelButtons({
  chosen,
  onChoose,
}: {
  chosen?: Label | null;
  onChoose: (label: Label) => void;
}) {
  return (
    <div className="joined" role="group" aria-label="Label">
      {LABELS.map((label) => (
        <button
          key={label}
          style={hued(hueOf(label))}
          aria-pressed={chosen === undefined ? undefined : chosen === label}
          onClick={() => onChoose(label)}
        >
          {sentence(label)}
        </button>
      ))}
    </div>
  );
}
