import type { Run } from "../api/types";
import { Tag } from "../parts/Page";
import { hueOf } from "../specimens/hues";
import { sentence } from "../wording";

export function titleOf(run: Run): string {
  return run.name || `Run ${run.id}`;
}

export function isActive(run: { status: string }): boolean {
  return run.status === "queued" || run.status === "running";
}

export function Status({ run }: { run: { status: string } }) {
  return <Tag hue={hueOf(run.status)}>{sentence(run.status)}</Tag>;
}
