import { api, ofIndividual } from "../api/client";
import type { Individual, Schemas } from "../api/types";
import { Section } from "../parts/Page";
import { Loaded, Notice } from "../parts/States";
import { Entry } from "../specimens/Entry";
import { Plate } from "../specimens/Plate";
import { Specimen } from "../specimens/Specimen";
import { figure } from "../wording";

const VERDICTS: Record<Schemas["Novelty"]["verdict"], string> = {
  known: "It is a known species",
  seen: "You have found it before",
  close: "It has a close relative",
  new: "It looks new",
  unknown: "There is no telling",
};

function likeness({ distance, same_form }: { distance: number; same_form: boolean }): string {
  return `${same_form ? "Same form" : "Distance"} ${same_form ? "· " : ""}${figure(distance)}`;
}

export function Novelty({ individual: { id } }: { individual: Individual }) {
  const novelty = api.useQuery("get", "/api/individuals/{individual_id}/novelty", ofIndividual(id));
  return (
    <Loaded query={novelty} waiting="Comparing. The first time, every species in the catalogue is measured.">
      {({ verdict, message, catalogue_problem, catalogue, runs }) => (
        <div className="novelty">
          <div className="stack">
            <Plate subject={id} pixels={320} />
            <h2>{VERDICTS[verdict]}</h2>
            <p>{message}</p>
            <p className="faint small">
              Distances are between fingerprints of shape, and below 1 means one form. Let your eyes have the
              last word.
            </p>
          </div>
          <div className="stack loose">
            <Section look="ruled" title="Nearest in Chan’s catalogue">
              {catalogue_problem && <Notice>{catalogue_problem}</Notice>}
              {!catalogue_problem && !catalogue.length && (
                <p className="faint">Nothing to compare it with.</p>
              )}
              <div className="tray">
                {catalogue.map((match) => (
                  <Entry
                    key={match.entry.index}
                    collection="catalogue"
                    entry={match.entry}
                    caption={likeness(match)}
                  />
                ))}
              </div>
            </Section>
            <Section look="ruled" title="Nearest in your other runs">
              {!runs.length && <p className="faint">No other run has a form to compare it with.</p>}
              <div className="tray">
                {runs.map((match) => (
                  <Specimen
                    key={match.card.individual_id}
                    card={match.card}
                    caption={`${likeness(match)} · ${match.run_name || `Run ${match.card.run_id}`}`}
                  />
                ))}
              </div>
            </Section>
          </div>
        </div>
      )}
    </Loaded>
  );
}
