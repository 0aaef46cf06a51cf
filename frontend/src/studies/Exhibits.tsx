/** A report's figures and tables. The server makes both, so they are those of its files. */

import { useState } from "react";
import type { Schemas } from "../api/types";
import { Download } from "../parts/Download";
import { Section, Table } from "../parts/Page";
import { useSignal } from "../parts/signal";
import { Fault, Loading } from "../parts/States";
import { dark } from "../shell/preferences";

export function fileUrl(study: number, name: string): string {
  return `/api/studies/${study}/files/${name}`;
}

interface FigureProps {
  study: number;
  figure: Schemas["ReportFigure"];
  revision: string;
}

export function Figure({ study, figure: { name, title, caption }, revision }: FigureProps) {
  const [state, setState] = useState<"drawing" | "drawn" | "failed">("drawing");
  const theme = useSignal(dark) ? "dark" : "light";
  const download = (
    <Download url={fileUrl(study, name)} name={name}>
      SVG<span className="unseen"> of {title}</span>
    </Download>
  );
  return (
    <Section title={title} aside={download}>
      {state === "drawing" && <Loading>Drawing…</Loading>}
      <Fault error={state === "failed" ? { detail: "The server did not send this figure." } : null} />
      <div
        className="scrolls exhibit"
        role="group"
        aria-label={title}
        tabIndex={0}
        hidden={state !== "drawn"}
      >
        <img
          src={`${fileUrl(study, name)}?theme=${theme}&v=${revision}`}
          alt={`${title}. Its numbers are in the tables, and under Data.`}
          onLoad={() => setState("drawn")}
          onError={() => setState("failed")}
        />
      </div>
      <p className="faint small">{caption}</p>
    </Section>
  );
}

/** An interval is set fainter than the mean before it. */
export function Numbers({ table }: { table: Schemas["Table"] }) {
  return (
    <Table label={table.title} head={table.head}>
      {table.rows.map(([name, ...cells], row) => (
        <tr key={row} className="numbers">
          <th scope="row">{name}</th>
          {cells.map((cell, column) => {
            const [, mean = cell, interval] = /^(\S+)( \[.*\])$/.exec(cell) ?? [];
            return (
              <td key={column}>
                {mean}
                {interval && <span className="faint small">{interval}</span>}
              </td>
            );
          })}
        </tr>
      ))}
    </Table>
  );
}
