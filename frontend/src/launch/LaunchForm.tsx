import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { Sprout } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useLocation } from "wouter";
import { api, bodyOf, FIXED, http, ofRun } from "../api/client";
import { Input } from "../parts/Fields";
import { Section } from "../parts/Page";
import { Fault, Loaded } from "../parts/States";
import { useSettled } from "../parts/useSettled";
import { counted, duration } from "../wording";
import { resolve, type Values } from "./schema";
import { SettingsFields } from "./SettingsFields";

interface Props {
  /** The settings to start from. */
  base: Values;
  origin: { preset: string; founders: number[] } | { clone: number };
  /** What comes above the settings. */
  children?: ReactNode;
}

export function LaunchForm({ base, origin, children }: Props) {
  const [, navigate] = useLocation();
  const schema = api.useQuery("get", "/api/settings/schema", {}, { ...FIXED, select: resolve });
  // The changes belong to the settings that they were made to, and go when another preset is chosen.
  const baseKey = JSON.stringify(base);
  const [edit, setEdit] = useState({ baseKey, settings: base });
  const settings = edit.baseKey === baseKey ? edit.settings : base;
  const preset = "preset" in origin ? origin.preset : "discover";

  const check = api.useQuery(
    "post",
    "/api/settings/check",
    { body: { preset, overrides: useSettled(settings, 250) } },
    { placeholderData: keepPreviousData },
  );
  const launch = useMutation({
    mutationFn: (form: FormData) => {
      const body = {
        name: String(form.get("name")),
        seed: String(form.get("seed")).trim() || null,
        overrides: settings,
      };
      return bodyOf(
        "clone" in origin
          ? http.POST("/api/runs/{run_id}/clone", { ...ofRun(origin.clone), body })
          : http.POST("/api/runs", { body: { ...body, ...origin } }),
      );
    },
    onSuccess: (run) => navigate(`/runs/${run.id}`),
  });

  const estimate = check.data?.estimate_seconds;
  return (
    <form
      className="launch"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        launch.mutate(new FormData(event.currentTarget));
      }}
    >
      <div className="stack loose">
        {children}
        <Section look="ruled" title="Settings">
          <Loaded query={schema}>
            {(root) => (
              <SettingsFields
                key={baseKey}
                schema={root}
                value={settings}
                onChange={(next) => setEdit({ baseKey, settings: next })}
              />
            )}
          </Loaded>
        </Section>
      </div>
      <div className="card stack summary">
        <Input label="Name" name="name" placeholder="Optional" />
        <Input
          label="Seed"
          name="seed"
          inputMode="numeric"
          placeholder="Random"
          help="The same seed and settings give the same archive."
        />
        {check.data && (
          <p role="status">
            <span className="estimate">
              {estimate == null ? "Until you stop it" : `About ${duration(estimate)}`}
            </span>
            <span className="faint small">
              On {counted(check.data.cores, "core")}.
              {check.data.needs_catalogue && " It needs Chan’s catalogue."}
            </span>
          </p>
        )}
        <Fault error={check.error ?? launch.error} />
        <button className="primary large" disabled={launch.isPending}>
          <Sprout />
          Start the run
        </button>
      </div>
    </form>
  );
}
