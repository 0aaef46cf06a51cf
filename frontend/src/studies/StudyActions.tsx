import { useMutation } from "@tanstack/react-query";
import { Pause, Pencil, Play, Square, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { api, http, ofStudy } from "../api/client";
import { REFRESHING } from "../api/refresh";
import type { Study } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { Download } from "../parts/Download";
import { isActive } from "../runs/Status";
import { announce } from "../shell/Toast";

function DeleteDialog({ study, onClose }: { study: Study; onClose: () => void }) {
  const [, navigate] = useLocation();
  const deletion = api.useMutation("delete", "/api/studies/{study_id}", {
    onSuccess: () => navigate("/studies"),
  });
  return (
    <Dialog
      title="Delete the study?"
      action="Delete it"
      dangerous
      request={deletion}
      onClose={onClose}
      onConfirm={() => deletion.mutate(ofStudy(study.id))}
    >
      <p>
        Its report goes for good. Its runs stay, with their archives and labels, and any that are under way
        stop.
      </p>
    </Dialog>
  );
}

export function StudyActions({ study }: { study: Study }) {
  const [deleting, setDeleting] = useState(false);
  const steer = useMutation({
    ...REFRESHING,
    mutationFn: (action: "pause" | "resume" | "cancel") =>
      http.POST(`/api/studies/{study_id}/${action}`, ofStudy(study.id)),
    onError: announce,
  });
  const active = isActive(study);
  return (
    <div className="row run-actions">
      {study.finished < study.total && (
        <button onClick={() => steer.mutate(active ? "pause" : "resume")}>
          {active ? <Pause /> : <Play />}
          {active ? "Pause" : ["finished", "failed"].includes(study.status) ? "Try the rest again" : "Resume"}
        </button>
      )}
      {(active || study.status === "paused") && (
        <button className="quiet" onClick={() => steer.mutate("cancel")}>
          <Square />
          <span className="words">Cancel</span>
        </button>
      )}
      <Link className="button quiet" href={`/studies/new?change=${study.id}`}>
        <Pencil />
        <span className="words">Change</span>
      </Link>
      <button className="quiet" onClick={() => setDeleting(true)}>
        <Trash2 />
        <span className="words">Delete</span>
      </button>
      {study.finished > 0 && (
        <Download url={`/api/studies/${study.id}/report.zip`} name={`study-${study.id}.zip`}>
          Download
        </Download>
      )}
      {deleting && <DeleteDialog study={study} onClose={() => setDeleting(false)} />}
    </div>
  );
}
