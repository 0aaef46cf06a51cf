/** What a view shows instead of its content: loading, empty or failed. */

import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Failure } from "../api/types";

export function Loading({ children = "Loading…" }: { children?: ReactNode }) {
  return (
    <div className="vacant busy" role="status">
      <p>{children}</p>
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="vacant">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Notice({ children }: { children: ReactNode }) {
  return (
    <div className="notice" role="status">
      <Info />
      <div>{children}</div>
    </div>
  );
}

export function Fault({ error }: { error: Failure | null }) {
  if (!error) return null;
  return (
    <div className="notice" role="alert">
      <TriangleAlert />
      <div>{error instanceof Error ? error.message : error.detail}</div>
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Failure | null; refetch: () => unknown };
  waiting?: string;
  children: (data: Data) => ReactNode;
}

/** Data that has arrived stays on the page when a refresh of it fails. */
export function Loaded<Data>({ query, waiting, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading>{waiting}</Loading>;
  return (
    <div className="stack">
      <Fault error={query.error} />
      <div>
        <button type="button" onClick={() => query.refetch()}>
          Try again
        </button>
      </div>
    </div>
  );
}
