import { useRef } from "react";
import { api, ofIndividual, whileUnreachable } from "../api/client";
import { REFRESHING } from "../api/refresh";
import type { Individual } from "../api/types";
import { LabelButtons, UndoButton } from "../labels/LabelButtons";
import { useLabelling } from "../labels/useLabelling";
import { Input, TextArea } from "../parts/Fields";
import { Fault } from "../parts/States";
import { announce } from "../shell/Toast";
import { counted } from "../wording";

/** What a person has to say about an individual. */
export function Notebook({ individual: { id, label, name, note, run_id } }: { individual: Individual }) {
  const labelling = useLabelling();
  const formLabelling = useLabelling();
  const sent = useRef({ name, note });
  const edit = api.useMutation("patch", "/api/individuals/{individual_id}", {
    ...REFRESHING,
    scope: { id: "notes" },
    networkMode: "online",
    retry: whileUnreachable,
    onSuccess: () => announce("Saved."),
  });
  const save = (field: "name" | "note", text: string) => {
    if (text === sent.current[field] && !edit.isError) return;
    sent.current[field] = text;
    edit.mutate({ ...ofIndividual(id), body: { [field]: text } });
  };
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
        <Input
          label="Name"
          defaultValue={name}
          placeholder="Give it one"
          onBlur={({ target }) => save("name", target.value)}
          onKeyDown={(event) => event.key === "Enter" && save("name", event.currentTarget.value)}
        />
        <TextArea
          label="Note"
          rows={1}
          defaultValue={note}
          onBlur={({ target }) => save("note", target.value)}
        />
      </div>
      <Fault error={edit.error} />
    </section>
  );
}
