import { Check, X } from "lucide-react";
import { Link } from "wouter";
import type { Schemas, Study } from "../api/types";
import { hued, Table } from "../parts/Page";
import { hueOf } from "../specimens/hues";
import { percent } from "../wording";

function Chip({ run }: { run: Schemas["StudyRun"] }) {
  const words = `${run.method}, seed ${run.seed_text}: ${run.status}`;
  const look = { className: "chip", style: hued(hueOf(run.status)), title: run.error ?? words };
  const content = (
    <>
      <span aria-hidden>{run.seed_text}</span>
      <span className="unseen">{words}</span>
      {run.status === "finished" && <Check />}
      {(run.status === "failed" || run.status === "cancelled") && <X />}
      {(run.status === "running" || run.status === "paused") && <small>{percent(run.share_done)}</small>}
    </>
  );
  return (
    <li>
      {run.run_id ? (
        <Link href={`/runs/${run.run_id}`} {...look}>
          {content}
        </Link>
      ) : (
        <span {...look}>{content}</span>
      )}
    </li>
  );
}

/** Every method with every seed. A run that has begun is a link to its own page. */
export function RunGrid({ study }: { study: Study }) {
  return (
    <Table label="Runs by method and seed" head={["Method", "Seeds"]}>
      {study.methods.map((method) => (
        <tr key={method}>
          <th scope="row">{method}</th>
          <td className="seeds">
            <ul className="row">
              {study.runs
                .filter((run) => run.method === method)
                .map((run) => (
                  <Chip key={run.seed_text} run={run} />
                ))}
            </ul>
          </td>
        </tr>
      ))}
    </Table>
  );
}
