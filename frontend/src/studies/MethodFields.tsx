import { Plus, X } from "lucide-react";
import { api, FIXED } from "../api/client";
import { Input, Select, TextArea } from "../parts/Fields";
import { Loaded } from "../parts/States";
import { titleOf, type MethodDraft } from "./draft";

interface Props {
  methods: MethodDraft[];
  onChange: (methods: MethodDraft[]) => void;
}

export function MethodFields({ methods, onChange }: Props) {
  const presets = api.useQuery("get", "/api/presets", {}, FIXED);
  const change = (position: number, fields: Partial<MethodDraft>) =>
    onChange(methods.map((method, at) => (at === position ? { ...method, ...fields } : method)));
  return (
    <Loaded query={presets}>
      {(all) => {
        const unused = all.find(({ name }) => !methods.map(titleOf).includes(name))?.name ?? "quick";
        return (
          <div className="stack">
            {methods.map((method, position) => (
              <fieldset key={position} className="card method" aria-label={`Method ${position + 1}`}>
                <Select
                  label="Preset"
                  value={method.preset}
                  options={Object.fromEntries(all.map(({ name }) => [name, name]))}
                  help={all.find(({ name }) => name === method.preset)?.description}
                  onChange={(preset) => change(position, { preset })}
                />
                <Input
                  label="Called"
                  placeholder={method.preset}
                  value={method.name}
                  onChange={({ target }) => change(position, { name: target.value })}
                />
                <TextArea
                  label="Its own changes"
                  placeholder="descriptor.kind = projection"
                  spellCheck={false}
                  value={method.overrides}
                  onChange={({ target }) => change(position, { overrides: target.value })}
                />
                <button
                  type="button"
                  className="quiet"
                  aria-label={`Remove method ${position + 1}`}
                  disabled={methods.length < 2}
                  onClick={() => onChange(methods.filter((_, at) => at !== position))}
                >
                  <X />
                </button>
              </fieldset>
            ))}
            <div>
              <button
                type="button"
                onClick={() => onChange([...methods, { preset: unused, name: "", overrides: "" }])}
              >
                <Plus />
                Add a method
              </button>
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}
