import { Sprout, X } from "lucide-react";
import { Link } from "wouter";
import type { Label } from "../api/types";
import { LabelButtons, UndoButton } from "../labels/LabelButtons";
import { useLabelling } from "../labels/useLabelling";
import { ShelveButton } from "../library/ShelveButton";
import { announce } from "../shell/Toast";
import { counted } from "../wording";

interface Props {
  ids: number[];
  /** Whether each id stands for its whole form. */
  wholeForms?: boolean;
  inLibrary?: boolean;
  onClear: () => void;
}

function Actions({ ids, wholeForms, inLibrary, onClear }: Props) {
  const labelling = useLabelling();
  const choose = (label: Label) =>
    labelling.mutate(wholeForms ? { forms: ids, label } : ids.map((id) => ({ individual_id: id, label })), {
      onSuccess: (undo) => announce(`${counted(undo.length, "individual")} labelled ${label}.`),
    });
  return (
    <div className="selection row" role="group" aria-label="Selection">
      <b>{counted(ids.length, wholeForms ? "form" : "individual")}</b>
      <span className="faint small">Label as</span>
      <LabelButtons onChoose={choose} />
      <UndoButton labelling={labelling} />
      <Link className="button primary" href={`/launch?founders=${ids.join(",")}`}>
        <Sprout />
        Breed
      </Link>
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
