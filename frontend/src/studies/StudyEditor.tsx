import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { FlaskConical, Upload } from "lucide-react";
import { useState, type ChangeEvent } from "react";
import { useLocation } from "wouter";
import { api, bodyOf, http, ofStudy, rawBody } from "../api/client";
import { REFRESHING } from "../api/refresh";
import type { Plan } from "../api/types";
import { FileButton, Input, Select, TextArea } from "../parts/Fields";
import { Heading, Section } from "../parts/Page";
import { Fault, Loaded } from "../parts/States";
import { useSettled } from "../parts/useSettled";
import { useUrlState } from "../parts/useUrlState";
import { counted, duration } from "../wording";
import { draftOf, FIRST_PLAN, planOf, titleOf, type Draft } from "./draft";
import { MethodFields } from "./MethodFields";
import "../launch/launch.css";
import "./studies.css";

/** With an `id`, it changes that study. */
function StudyForm({ plan, id }: { plan: Plan; id?: number }) {
  const [, navigate] = useLocation();
  const [draft, setDraft] = useState(() => draftOf(plan));
  const settled = planOf(useSettled(draft, 250));
  const check = api.useQuery(
    "post",
    "/api/studies/check",
    { body: settled },
    { placeholderData: keepPreviousData },
  );
  const open = useMutation({
    mutationFn: (file: File) => {
      const query = { name: file.name.replace(/\.toml$/i, "").slice(0, 200) };
      return bodyOf(http.POST("/api/studies/read", { ...rawBody(file), params: { query } }));
    },
    onSuccess: (read) => setDraft(draftOf(read)),
  });
  const launch = useMutation({
    ...REFRESHING,
    mutationFn: (body: Plan) =>
      bodyOf(
        id
          ? http.PUT("/api/studies/{study_id}", { ...ofStudy(id), body })
          : http.POST("/api/studies", { body }),
      ),
    onSuccess: (study) => navigate(`/studies/${study.id}`),
  });
  const text = (field: Exclude<keyof Draft, "methods">) => ({
    value: draft[field],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setDraft({ ...draft, [field]: target.value }),
  });
  const names = Object.fromEntries(
    draft.methods.map((method) => [titleOf(method), `${titleOf(method)} with each`]),
  );
  return (
    <div className="stack loose">
      <Heading
        title={id ? "Change the study" : "Plan a study"}
        lede={
          id
            ? "A run whose settings and seed stay the same is kept, and is not run again."
            : "Each method runs once with each seed. Swap one part to learn what it does."
        }
      >
        <FileButton onFile={open.mutate}>
          <Upload />
          Open a study file
        </FileButton>
      </Heading>
      <Fault error={open.error} />
      <form
        className="launch"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          launch.mutate(planOf(draft));
        }}
      >
        <div className="stack loose">
          <Section look="ruled" title="Methods">
            <MethodFields methods={draft.methods} onChange={(methods) => setDraft({ ...draft, methods })} />
          </Section>
          <Section look="ruled" title="For all of them">
            <div className="columns shared">
              <Input label="Seeds" help="How many, or a list such as 4, 8, 15." {...text("seeds")} />
              <Input
                label="Generations"
                type="number"
                help="With neither limit, presets keep theirs."
                {...text("generations")}
              />
              <Input
                label="Minutes"
                type="number"
                step="any"
                help="Alone, it gives every run equal time."
                {...text("minutes")}
              />
              <Input
                label="Snapshots"
                type="number"
                placeholder="8"
                help="Points on each run’s curves."
                {...text("snapshots")}
              />
              <Select
                label="Pairs to test"
                help="Fewer pairs need fewer seeds."
                value={draft.baseline}
                options={{ "": "Every pair", ...names }}
                onChange={(baseline) => setDraft({ ...draft, baseline })}
              />
            </div>
            <TextArea
              label="Changes to every method"
              className="code"
              placeholder="population = 200"
              help="A setting a line. The launch page lists them all."
              rows={3}
              spellCheck={false}
              {...text("overrides")}
            />
          </Section>
        </div>
        <div className="card stack summary">
          <Input label="Name" placeholder={settled.name} {...text("name")} />
          <TextArea label="Question" placeholder="Optional" {...text("description")} />
          {check.data && (
            <p role="status">
              <span className="estimate">
                {counted(check.data.runs, "run")}, about {duration(check.data.estimate_seconds)}
              </span>
              <span className="faint small">
                On {counted(check.data.cores, "core")}, and then the census.
                {check.data.timed && " Timed runs go one at a time."}
              </span>
            </p>
          )}
          <Fault error={check.error ?? launch.error} />
          <button className="primary large" disabled={launch.isPending}>
            <FlaskConical />
            {id ? "Save and go on" : "Start the study"}
          </button>
        </div>
      </form>
    </div>
  );
}

function Revision({ id }: { id: number }) {
  const study = api.useQuery("get", "/api/studies/{study_id}", ofStudy(id));
  return <Loaded query={study}>{({ plan }) => <StudyForm plan={plan} id={id} />}</Loaded>;
}

export function StudyEditor() {
  const [change] = useUrlState("change", "");
  return change ? <Revision key={change} id={Number(change)} /> : <StudyForm plan={FIRST_PLAN} />;
}
