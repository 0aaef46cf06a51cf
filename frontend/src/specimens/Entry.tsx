import { useLocation } from "wouter";
import { api } from "../api/client";
import type { Collection, Schemas } from "../api/types";
import { announce } from "../shell/Toast";
import { figure } from "../wording";
import { Plate } from "./Plate";

interface Props {
  collection: Collection;
  entry: Schemas["CollectionEntry"];
  caption?: string;
  pixels?: number;
}

function summary({ kernels }: Schemas["Rule"]): string {
  const [kernel] = kernels;
  return kernel && kernels.length === 1
    ? `μ ${figure(kernel.mu)} · σ ${figure(kernel.sigma)}`
    : `${kernels.length} kernels`;
}

/** A pattern of a collection. It becomes an individual, in the library, when it is opened. */
export function Entry({ collection, entry, caption = summary(entry.rule), pixels }: Props) {
  const [, navigate] = useLocation();
  const open = api.useMutation("post", "/api/collections/{collection}/library", {
    onSuccess: ({ items }) => navigate(`/individuals/${items[0]?.individual_id}`),
    onError: announce,
  });
  return (
    <article className="specimen">
      <button
        title="Add it to the library, and open it"
        aria-busy={open.isPending}
        onClick={() => open.mutate({ params: { path: { collection } }, body: { indices: [entry.index] } })}
      >
        <Plate subject={{ collection, index: entry.index }} pixels={pixels} />
        <span className="name">
          <span>{entry.name || entry.code || `No. ${entry.index + 1}`}</span>
        </span>
      </button>
      <p>{open.isPending ? "Opening…" : caption}</p>
    </article>
  );
}
