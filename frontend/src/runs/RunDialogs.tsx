import { useState } from "react";
import { useLocation, useRoute } from "wouter";
import { api, ofRun, queries } from "../api/client";
import { REFRESHING } from "../api/refresh";
import type { Run } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { saveAs } from "../parts/Download";
import { Input, Select } from "../parts/Fields";
import { Loaded } from "../parts/States";
import { LABEL_FILTERS } from "../specimens/Filters";
import { counted, figure } from "../wording";
import { titleOf } from "./Status";

interface Props {
  run: Run;
  onClose: () => void;
}

export function RenameDialog({ run, onClose }: Props) {
  const rename = api.useMutation("patch", "/api/runs/{run_id}", { ...REFRESHING, onSuccess: onClose });
  return (
    <Dialog
      title="Rename the run"
      action="Save"
      request={rename}
      onClose={onClose}
      onConfirm={(form) => rename.mutate({ ...ofRun(run.id), body: { name: String(form.get("name")) } })}
    >
      <Input label="Name" name="name" defaultValue={run.name} />
    </Dialog>
  );
}

export function ExtendDialog({ run, onClose }: Props) {
  const extend = api.useMutation("post", "/api/runs/{run_id}/extend", { ...REFRESHING, onSuccess: onClose });
  const limits = (["generations", "minutes"] as const).filter((limit) => run.settings[limit] != null);
  return (
    <Dialog
      title="Search for longer"
      action="Extend the run"
      request={extend}
      onClose={onClose}
      onConfirm={(form) =>
        extend.mutate({
          ...ofRun(run.id),
          body: Object.fromEntries(limits.map((limit) => [limit, Number(form.get(limit))])),
        })
      }
    >
      <p className="faint">
        {limits.length ? "The run goes on from where it is, with its archive." : "This run has no limit."}
      </p>
      {limits.map((limit) => (
        <Input
          key={limit}
          label={`More ${limit}`}
          name={limit}
          type="number"
          min={0}
          step={limit === "minutes" ? "any" : 1}
          required
          defaultValue={Number(run.settings[limit])}
        />
      ))}
    </Dialog>
  );
}

export function CancelDialog({ run, onClose }: Props) {
  const cancel = api.useMutation("post", "/api/runs/{run_id}/cancel", { ...REFRESHING, onSuccess: onClose });
  return (
    <Dialog
      title="Cancel the run?"
      action="Cancel the run"
      dangerous
      request={cancel}
      onClose={onClose}
      onConfirm={() => cancel.mutate(ofRun(run.id))}
    >
      <p>The search ends here. Its archive and labels stay, and you can extend it later to search on.</p>
    </Dialog>
  );
}

export function DeleteDialog({ run, onClose }: Props) {
  const [, navigate] = useLocation();
  const loss = api.useQuery("get", "/api/runs/{run_id}/deletion", ofRun(run.id), { gcTime: 0 });
  const remove = api.useMutation("delete", "/api/runs/{run_id}", {
    onSuccess: () => {
      navigate("/runs");
      queries.removeQueries({ predicate: ({ queryKey }) => String(queryKey[1]).startsWith("/api/runs") });
    },
  });
  return (
    <Dialog
      title={`Delete ${titleOf(run)}?`}
      action="Delete for good"
      dangerous
      request={{ error: remove.error, isPending: remove.isPending || !loss.data }}
      onClose={onClose}
      onConfirm={() => remove.mutate(ofRun(run.id))}
    >
      <Loaded query={loss}>
        {({ individuals, labels, annotated }) => {
          const lost = Object.entries(labels).filter(([, count]) => count > 0);
          return (
            <>
              <p>
                This deletes {counted(individuals, "individual")}
                {annotated > 0 && `, ${figure(annotated)} of them with a name, a note or a star`}. Those in
                the library stay.
              </p>
              <p>
                <b>
                  {lost.length
                    ? `These labels go with it: ${lost.map(([label, count]) => `${figure(count)} ${label}`).join(", ")}.`
                    : "No labels go with it."}
                </b>
              </p>
            </>
          );
        }}
      </Loaded>
    </Dialog>
  );
}

const FORMATS = {
  lenia: "JSON, for Chan’s program",
  npz: "NumPy arrays (.npz)",
  csv: "A table (.csv)",
  run: "The whole run, to import elsewhere",
};

const LISTS = { archive: "The elites", marked: "All that you marked, elite or not" };

export function DownloadDialog({ run, onClose }: Props) {
  const [format, setFormat] = useState<keyof typeof FORMATS>("lenia");
  const [label, setLabel] = useState("");
  const [onMarked] = useRoute("/runs/:id/marked");
  const [among, setAmong] = useState<keyof typeof LISTS>(onMarked ? "marked" : "archive");
  const query = new URLSearchParams({ format, among, ...(label && { label }) });
  return (
    <Dialog
      title="Download"
      action="Save the file"
      onClose={onClose}
      onConfirm={() => {
        saveAs(`/api/runs/${run.id}/${format === "run" ? "export" : `elites?${query}`}`);
        onClose();
      }}
    >
      <Select label="Format" options={FORMATS} value={format} onChange={setFormat} />
      {format === "run" ? (
        <p className="faint">One file holds its settings, archive, labels and lineage.</p>
      ) : (
        <>
          <Select label="Which" options={LISTS} value={among} onChange={setAmong} />
          <Select label="Only those labelled" options={LABEL_FILTERS} value={label} onChange={setLabel} />
        </>
      )}
    </Dialog>
  );
}
