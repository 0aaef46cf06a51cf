import { Link } from "wouter";
import { api, ofRun } from "../api/client";
import { Shares } from "../charts/Shares";
import { Section, Table } from "../parts/Page";
import { Empty, Loaded } from "../parts/States";
import { hueOf } from "../specimens/hues";
import { counted, figure, sentence } from "../wording";
import { LABELS } from "./useLabelling";

const CLASSES = LABELS.filter((label) => label !== "unsure");

/** A person's labels beside the automatic classes. */
export function Agreement({ run }: { run: number }) {
  const agreement = api.useQuery("get", "/api/runs/{run_id}/agreement", ofRun(run));
  return (
    <Loaded query={agreement}>
      {({ classes, labels, unlabelled, table, disagreements }) => (
        <div className="columns">
          <Section title="Class shares">
            <Shares title="By automatic class" counts={classes} hue={hueOf} />
            <Shares title="By your label" counts={labels} hue={hueOf} />
            <p className="faint small">{counted(unlabelled, "elite has", "elites have")} no label.</p>
          </Section>
          <Section
            title="Where they disagree"
            aside={
              disagreements > 0 && (
                <Link href={`/runs/${run}?disagreeing=true`}>
                  See {counted(disagreements, "disagreement")}
                </Link>
              )
            }
          >
            {table.some(({ count }) => count > 0) ? (
              <Table label="Labels against classes" head={["Class ↓ · label →", ...LABELS.map(sentence)]}>
                {CLASSES.map((category) => (
                  <tr key={category}>
                    <th scope="row">{sentence(category)}</th>
                    {LABELS.map((label) => {
                      const count = table.find(
                        (cell) => cell.class === category && cell.label === label,
                      )?.count;
                      const clash = count && label !== category && label !== "unsure";
                      return (
                        <td key={label} className={clash ? "clash" : undefined}>
                          {count ? (
                            <Link href={`/runs/${run}?class=${category}&label=${label}`}>
                              {figure(count)}
                            </Link>
                          ) : (
                            "0"
                          )}
                        </td>
                      );
                    })}
                  </tr>
                ))}
              </Table>
            ) : (
              <Empty title="No labels yet">
                <Link href={`/runs/${run}/label`}>Label some elites</Link> to see how far the automatic class
                agrees with you.
              </Empty>
            )}
          </Section>
        </div>
      )}
    </Loaded>
  );
}
