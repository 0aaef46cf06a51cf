import { keepPreviousData, useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { bodyOf, http } from "../api/client";
import type { Card, Listing } from "../api/types";
import { Empty, Loaded } from "../parts/States";
import { announce } from "../shell/Toast";
import { counted, figure } from "../wording";
import { Drawer } from "./Drawer";
import { Filters } from "./Filters";
import { FILTERS, filtersOf, listingOf } from "./listing";
import { SelectionBar } from "./SelectionBar";
import { nameOf, Specimen } from "./Specimen";

export type Source = "library" | { run: number; among: "archive" | "rejected" | "marked" };

const MOST_SELECTED = 5000;

function fetchCards(source: Source, query: Listing, signal?: AbortSignal) {
  if (source === "library") return bodyOf(http.GET("/api/library", { params: { query }, signal }));
  const params = { path: { run_id: source.run }, query };
  return bodyOf(http.GET(`/api/runs/{run_id}/${source.among}`, { params, signal }));
}

function useCards(source: Source, listing: Listing) {
  return useInfiniteQuery({
    queryKey: ["cards", source, listing],
    queryFn: ({ pageParam, signal }) =>
      fetchCards(
        source,
        { ...listing, cursor: pageParam || undefined, limit: pageParam ? 500 : 120 },
        signal,
      ),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    select: ({ pages }) => ({ cards: pages.flatMap((page) => page.items), total: pages[0]?.total ?? 0 }),
  });
}

/** `empty` is shown when there is nothing, whatever the filters. */
export function Gallery({ source, empty }: { source: Source; empty: ReactNode }) {
  const [parameters, setParameters] = useSearchParams();
  const among = source === "library" ? source : source.among;
  const sort = among === "archive" ? "fitness" : "id";
  const listing = listingOf(parameters, sort);
  const query = useCards(source, listing);
  const [selection, setSelection] = useState<ReadonlySet<number>>(new Set());
  const selectAll = useMutation({
    mutationFn: () => fetchCards(source, { ...listing, limit: MOST_SELECTED }),
    onSuccess: ({ items }) => setSelection(new Set(items.map((card) => card.individual_id))),
    onError: announce,
  });
  const filtered = FILTERS.some((name) => parameters.has(name));
  const folded = parameters.has("fold");

  const toggle = (id: number) => {
    const next = new Set(selection);
    if (!next.delete(id)) next.add(id);
    setSelection(next);
  };
  const specimen = (card: Card) => (
    <Specimen key={card.individual_id} card={card}>
      <label className="pick">
        <input
          type="checkbox"
          aria-label={`Select ${nameOf(card)}`}
          checked={selection.has(card.individual_id)}
          onChange={() => toggle(card.individual_id)}
        />
      </label>
      {(card.form_size ?? 1) > 1 && (
        <Link className="fold" href={`?form=${card.individual_id}`} title="Show the whole form">
          ×{card.form_size}
        </Link>
      )}
    </Specimen>
  );

  if (query.data?.total === 0 && !filtered && !query.isPlaceholderData) return empty;
  return (
    <div className="stack">
      <div className="row apart low">
        <Filters sort={sort} />
        <div className="row small faint">
          {query.data && <span>{counted(query.data.total, folded ? "form" : "individual")}</span>}
          {parameters.has("form") && <span>in the form of No. {parameters.get("form")}</span>}
          {parameters.has("disagreeing") && <span>whose label and class disagree</span>}
          {filtered && (
            <button className="quiet" onClick={() => setParameters({})}>
              Clear filters
            </button>
          )}
          <button className="quiet" disabled={!query.data?.total} onClick={() => selectAll.mutate()}>
            {(query.data?.total ?? 0) > MOST_SELECTED
              ? `Select the first ${figure(MOST_SELECTED)}`
              : "Select all"}
          </button>
        </div>
      </div>
      <SelectionBar
        ids={[...selection]}
        forms={folded ? { ...filtersOf(parameters), among } : undefined}
        inLibrary={source === "library"}
        onClear={() => setSelection(new Set())}
      />
      <Loaded query={query}>
        {({ cards }) =>
          cards.length === 0 ? (
            <Empty title="Nothing matches">No individual here passes these filters.</Empty>
          ) : (
            <Drawer
              items={cards}
              onNearEnd={
                query.hasNextPage && !query.isFetching && !query.isError ? query.fetchNextPage : undefined
              }
            >
              {specimen}
            </Drawer>
          )
        }
      </Loaded>
    </div>
  );
}
