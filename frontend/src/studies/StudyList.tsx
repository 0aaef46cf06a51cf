import { Plus } from "lucide-react";
import { Link } from "wouter";
import { api } from "../api/client";
import { Heading, Table } from "../parts/Page";
import { Empty, Loaded } from "../parts/States";
import { useUrlState } from "../parts/useUrlState";
import { isActive, Status } from "../runs/Status";
import { duration, figure, moment } from "../wording";
import "../runs/runs.css";

export function StudyList() {
  const [cursor] = useUrlState("cursor", "");
  const studies = api.useQuery(
    "get",
    "/api/studies",
    { params: { query: { cursor: cursor || undefined } } },
    { refetchInterval: ({ state }) => (state.data?.items.some(isActive) ? 2000 : false) },
  );
  return (
    <div className="stack loose">
      <Heading
        title="Studies"
        lede="A study runs several methods with several seeds, and tests whether they differ."
      >
        <Link className="button primary" href="/studies/new">
          <Plus />
          New study
        </Link>
      </Heading>
      <Loaded query={studies}>
        {({ items, next }) =>
          items.length ? (
            <div className="stack">
              <Table label="Studies" head={["Study", "Methods", "Status", "Runs finished", "Time"]}>
                {items.map((study) => (
                  <tr key={study.id}>
                    <th scope="row">
                      <div className="run-name">
                        <div>
                          <Link href={`/studies/${study.id}`}>{study.name}</Link>
                          <p className="small">{moment(study.created_at)}</p>
                        </div>
                      </div>
                    </th>
                    <td>{study.methods.join(" · ")}</td>
                    <td>
                      <Status run={study} />
                    </td>
                    <td>
                      {figure(study.finished)} of {figure(study.total)}
                    </td>
                    <td>{study.seconds ? duration(study.seconds) : "–"}</td>
                  </tr>
                ))}
              </Table>
              <div className="row apart">
                {cursor && <Link href="/studies">Newest studies</Link>}
                {next && <Link href={`/studies?cursor=${encodeURIComponent(next)}`}>Older studies</Link>}
              </div>
            </div>
          ) : (
            <Empty title="No studies yet">
              <Link href="/studies/new">Plan one</Link>, and get a figure with a test beside it.
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}
