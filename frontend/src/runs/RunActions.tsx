import { Copy, Download, FastForward, Pause, Pencil, Play, Square, Trash2 } from "lucide-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { http, ofRun } from "../api/client";
import { REFRESHING } from "../api/refresh";
import type { Run } from "../api/types";
import { isOver } from "../api/useRunEvents";
import { announce } from "../shell/Toast";
import { CancelDialog, DeleteDialog, DownloadDialog, ExtendDialog, RenameDialog } from "./RunDialogs";
import { isActive } from "./Status";

const DIALOGS = {
  Rename: RenameDialog,
  Extend: ExtendDialog,
  Cancel: CancelDialog,
  Delete: DeleteDialog,
  Download: DownloadDialog,
};

export function RunActions({ run }: { run: Run }) {
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const steer = useMutation({
    ...REFRESHING,
    mutationFn: (action: "pause" | "resume") => http.POST(`/api/runs/{run_id}/${action}`, ofRun(run.id)),
    onError: announce,
  });
  const Open = open && DIALOGS[open];
  const opener = (name: keyof typeof DIALOGS, Icon: typeof Pencil, look = "quiet") => (
    <button className={look} onClick={() => setOpen(name)}>
      <Icon />
      <span className="words">{name}</span>
    </button>
  );
  return (
    <div className="row run-actions">
      {(!isOver(run) || run.status === "failed") && (
        <button onClick={() => steer.mutate(isActive(run) ? "pause" : "resume")}>
          {isActive(run) ? <Pause /> : <Play />}
          {isActive(run) ? "Pause" : "Resume"}
        </button>
      )}
      {!isOver(run) && opener("Cancel", Square)}
      {opener("Extend", FastForward)}
      {opener("Rename", Pencil)}
      <Link className="button quiet" href={`/launch?clone=${run.id}`}>
        <Copy />
        <span className="words">Clone</span>
      </Link>
      {opener("Delete", Trash2)}
      {opener("Download", Download, "primary")}
      {Open && <Open run={run} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
