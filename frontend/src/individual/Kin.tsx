import { Link } from "wouter";
import { api, ofIndividual } from "../api/client";
import type { Individual, Schemas } from "../api/types";
import { Section } from "../parts/Page";
import { Loaded } from "../parts/States";
import { Specimen } from "../specimens/Specimen";
import { figure, sentence } from "../wording";

const SYMBOLS: Record<string, string> = { mu: "μ", sigma: "σ" };

function Ancestor({ card, parents, changes }: Schemas["Ancestor"]) {
  return (
    <li>
      <Specimen card={card} caption={card.run_id === null ? "In no run" : `Generation ${card.generation}`} />
      <div className="stack tight small">
        <p className="eyebrow">{sentence(card.origin)}</p>
        {changes.map(({ field, before, after }) => (
          <p key={field}>
            <b>{field.replace(/\b(mu|sigma)\b/, (name) => SYMBOLS[name] ?? name)}</b>{" "}
            <span className="faint">{before} →</span> {after}
          </p>
        ))}
        {!changes.length && (
          <p className="faint">{parents.length ? "The same rule as its parent." : "The line begins here."}</p>
        )}
        {parents.slice(1).map((other) => (
          <Link key={other} href={`/individuals/${other}/kin`}>
            Crossed with No. {other}
          </Link>
        ))}
      </div>
    </li>
  );
}

export function Kin({ individual: { id } }: { individual: Individual }) {
  const neighbours = api.useQuery("get", "/api/individuals/{individual_id}/neighbours", ofIndividual(id));
  const lineage = api.useQuery(
    "get",
    "/api/individuals/{individual_id}/ancestors",
    ofIndividual(id, { limit: 500 }),
  );
  return (
    <div className="stack loose">
      <Section
        look="ruled"
        title="Nearest neighbours"
        aside={
          Boolean(neighbours.data?.items.length) && (
            <span className="faint small">By {neighbours.data?.space}</span>
          )
        }
      >
        <Loaded query={neighbours}>
          {({ items }) =>
            items.length ? (
              <div className="tray">
                {items.map(({ card, distance }) => (
                  <Specimen key={card.individual_id} card={card} caption={`Distance ${figure(distance)}`} />
                ))}
              </div>
            ) : (
              <p className="faint">It has no neighbours to compare it with.</p>
            )
          }
        </Loaded>
      </Section>
      <Section
        look="ruled"
        title="Line of ancestors"
        aside={<span className="faint small">Oldest first, with what changed at each step</span>}
      >
        <Loaded query={lineage}>
          {({ items, complete }) => (
            <>
              {!complete && <p className="faint">The line goes back further than can be shown.</p>}
              <ol className="tray lineage">
                {items.toReversed().map((ancestor) => (
                  <Ancestor key={ancestor.card.individual_id} {...ancestor} />
                ))}
              </ol>
            </>
          )}
        </Loaded>
      </Section>
    </div>
  );
}
