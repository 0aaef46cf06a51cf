import { Sprout, X } from "lucide-react";
import { Link } from "wouter";
import type { FormFilters, Label } from "../api/types";
import { LabelButtons, UndoButton } from "../labels/LabelButtons";
import { useLabelling } from "../labels/useLabelling";
import { ShelveButton } from "../library/ShelveButton";
import { announce } from "../shell/Toast";
import { counted, figure } from "../wording";

/** The API's limit on the founders of a run. */
const MOST_FOUNDERS = 5000;

interface Props {
  ids: number[];
  /** If given, each id stands for all of its form that pass these filters. */
  forms?: FormFilters;
  inLibrary?: boolean;
  onClear: () => void;
}

function Actions({ ids, forms, inLibrary, onClear }: Props) {
  const labelling = useLabelling();
  const choose = (label: Label) =>
    labelling.mutate(
      forms ? { forms: ids, label, filters: forms } : ids.map((id) => ({ individual_id: id, label })),
      {
        onSuccess: (undo) => announce(`${counted(undo.length, "individual")} labelled ${label}.`),
      },
    );
  return (
    <div className="selection row" role="group" aria-label="Selection">
      <b>{counted(ids.length, forms ? "form" : "individual")}</b>
      <span className="faint small">Label as</span>
      <LabelButtons onChoose={choose} />
      <UndoButton labelling={labelling} />
      {ids.length > MOST_FOUNDERS ? (
        <span className="faint small">To breed, select at most {figure(MOST_FOUNDERS)}</span>
      ) : (
        <Link className="button primary" href={`/launch?founders=${ids.join(",")}`}>
          <Sprout />
          Breed
        </Link>
      )}
      <ShelveButton ids={ids} inLibrary={inLibrary} onDone={onClear} />
      <button className="quiet" aria-label="Clear the selection" onClick={onClear}>
        <X />
      </button>
    </div>
  );
}

export function SelectionBar(props: Props) {
  return props.ids.length > 0 && <Actions {...props} />;
}
