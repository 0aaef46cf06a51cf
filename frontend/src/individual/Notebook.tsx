import type { Individual } from "../api/types";
import { LabelButtons, UndoButton } from "../labels/LabelButtons";
import { useLabelling } from "../labels/useLabelling";
import { Input, TextArea } from "../parts/Fields";
import { announce } from "../shell/Toast";
import { counted } from "../wording";
import { useDraft } from "./useDraft";

/** What a person has to say about an individual. */
export function Notebook({ individual: { id, label, name, note, run_id } }: { individual: Individual }) {
  const labelling = useLabelling();
  const formLabelling = useLabelling();
  const nameDraft = useDraft(id, "name");
  const noteDraft = useDraft(id, "note");
  return (
    <section className="stack" aria-label="Your notes">
      <div className="row">
        <span className="eyebrow">Your label</span>
        <LabelButtons
          chosen={label}
          onChoose={(chosen) =>
            labelling.mutate([{ individual_id: id, label: chosen === label ? null : chosen }])
          }
        />
        {label && run_id !== null && (
          <button
            className="quiet"
            onClick={() =>
              formLabelling.mutate(
                { forms: [id], label },
                { onSuccess: (undo) => announce(`${counted(undo.length, "individual")} labelled ${label}.`) },
              )
            }
          >
            Label its whole form
          </button>
        )}
        <UndoButton labelling={formLabelling} />
      </div>
      <div className="notes">
        <Input label="Name" defaultValue={name} placeholder="Give it one" {...nameDraft} />
        <TextArea label="Note" rows={1} defaultValue={note} {...noteDraft} />
      </div>
    </section>
  );
}
