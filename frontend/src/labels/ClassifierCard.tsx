import type { Schemas } from "../api/types";
import { Shares } from "../charts/Shares";
import { Facts, Section } from "../parts/Page";
import { hueOf } from "../specimens/hues";
import { figure, percent } from "../wording";

function score(share: number | null): string {
  return share === null ? "–" : percent(share);
}

export function ClassifierCard({
  classifier,
  suggested,
}: Pick<Schemas["LabelQueue"], "classifier" | "suggested">) {
  return (
    <Section title="A model learns from your labels">
      <p className="faint small">{classifier.message} Its suggestions are never stored as your labels.</p>
      {classifier.trained && (
        <>
          <Facts
            facts={{
              "Labels learnt": figure(classifier.examples),
              "Held-out accuracy": score(classifier.accuracy),
              "Commonest label": score(classifier.majority_accuracy),
              "Automatic class": score(classifier.automatic_accuracy),
            }}
          />
          <Shares title="Suggestions for the rest" counts={suggested} hue={hueOf} />
        </>
      )}
    </Section>
  );
}
