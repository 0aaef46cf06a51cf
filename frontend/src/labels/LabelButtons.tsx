import { Undo2 } from "lucide-react";
import type { Label } from "../api/types";
import { hued } from "../parts/Page";
import { hueOf } from "../specimens/hues";
import { sentence } from "../wording";
import { LABELS, useLabelling } from "./useLabelling";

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

/** Appears once `labelling` has saved something, and takes that back. */
export function UndoButton({ labelling }: { labelling: ReturnType<typeof useLabelling> }) {
  const undoing = useLabelling();
  const undo = labelling.data ?? labelling.error?.undo;
  if (!undo?.length || (undoing.variables === undo && !undoing.isError)) return null;
  return (
    <button onClick={() => undoing.mutate(undo)}>
      <Undo2 />
      Undo
    </button>
  );
}
