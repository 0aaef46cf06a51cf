import { api, FIXED, ofRun } from "../api/client";
import { Heading, Section } from "../parts/Page";
import { Loaded } from "../parts/States";
import { useUrlState } from "../parts/useUrlState";
import { titleOf } from "../runs/Status";
import { Plate } from "../specimens/Plate";
import { counted } from "../wording";
import { LaunchForm } from "./LaunchForm";
import "./launch.css";

const FOUNDERS_SHOWN = 16;

function Founders({ ids }: { ids: number[] }) {
  return (
    <Section look="ruled" title={`Starting from ${counted(ids.length, "founder")}`}>
      <div className="tray founders">
        {ids.slice(0, FOUNDERS_SHOWN).map((id) => (
          <Plate key={id} subject={id} />
        ))}
      </div>
    </Section>
  );
}

function FromPreset({ founders }: { founders: number[] }) {
  const presets = api.useQuery("get", "/api/presets", {}, FIXED);
  const [wanted, choose] = useUrlState("preset", "discover");
  return (
    <Loaded query={presets}>
      {(all) => {
        const chosen = all.find(({ name }) => name === wanted);
        return (
          <LaunchForm base={chosen?.settings ?? {}} origin={{ preset: wanted, founders }}>
            {founders.length > 0 && <Founders ids={founders} />}
            <Section look="ruled" title="Preset">
              <div className="presets" role="radiogroup" aria-label="Preset">
                {all.map(({ name, description }) => (
                  <label key={name} className="card">
                    <input
                      type="radio"
                      name="preset"
                      checked={name === wanted}
                      onChange={() => choose(name)}
                    />
                    <b>{name}</b>
                    <span className="faint small">{description}</span>
                  </label>
                ))}
              </div>
            </Section>
          </LaunchForm>
        );
      }}
    </Loaded>
  );
}

function FromRun({ id }: { id: number }) {
  const original = api.useQuery("get", "/api/runs/{run_id}", ofRun(id));
  return (
    <Loaded query={original}>
      {(run) => (
        <LaunchForm base={run.settings} origin={{ clone: id }}>
          <p className="faint">
            These are the settings of {titleOf(run)}, whose seed was {run.seed_text}.
          </p>
          {run.founders.length > 0 && <Founders ids={run.founders} />}
        </LaunchForm>
      )}
    </Loaded>
  );
}

export function Launch() {
  const [clone] = useUrlState("clone", "");
  const [listed] = useUrlState("founders", "");
  const founders = listed.split(",").filter(Boolean).map(Number);
  return (
    <div className="stack loose">
      <Heading title={clone ? "Clone a run" : founders.length ? "Breed" : "Launch a run"} />
      {clone ? <FromRun id={Number(clone)} /> : <FromPreset founders={founders} />}
    </div>
  );
}
