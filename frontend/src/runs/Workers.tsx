import { api } from "../api/client";
import { Section, Table } from "../parts/Page";
import { Loaded } from "../parts/States";
import { figure, sentence } from "../wording";

export function Workers() {
  // A worker that has died sends no event, so they have to be asked about.
  const workers = api.useQuery("get", "/api/workers", {}, { refetchInterval: 5000 });
  return (
    <Section title="Workers" look="ruled">
      <Loaded query={workers}>
        {(alive) =>
          alive.length ? (
            <Table label="Workers and their devices" head={["Worker", "Device", "Cores", "State"]}>
              {alive.map((worker) => (
                <tr key={`${worker.name} ${worker.started_at}`}>
                  <th scope="row">{worker.name}</th>
                  <td>{worker.device}</td>
                  <td>{figure(worker.cores)}</td>
                  <td>{sentence(worker.state)}</td>
                </tr>
              ))}
            </Table>
          ) : (
            <p className="small">
              None is alive. Start one with <code>leniarium worker</code>.
            </p>
          )
        }
      </Loaded>
    </Section>
  );
}
