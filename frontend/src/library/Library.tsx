import { useState } from "react";
import { Link } from "wouter";
import { api, FIXED } from "../api/client";
import type { Collection } from "../api/types";
import { Input } from "../parts/Fields";
import { Heading, Tabs } from "../parts/Page";
import { Empty, Loaded } from "../parts/States";
import { Drawer } from "../specimens/Drawer";
import { Entry } from "../specimens/Entry";
import { Gallery } from "../specimens/Gallery";
import { AddPatterns } from "./AddPatterns";

function Shelf({ collection }: { collection: Collection }) {
  const entries = api.useQuery(
    "get",
    "/api/collections/{collection}",
    { params: { path: { collection } } },
    FIXED,
  );
  const [sought, setSought] = useState("");
  return (
    <Loaded query={entries}>
      {(all) => {
        const found = all.filter(({ name, code }) =>
          `${name} ${code}`.toLowerCase().includes(sought.toLowerCase()),
        );
        return (
          <div className="stack">
            <div className="row apart low">
              <Input
                label="Name or code"
                type="search"
                value={sought}
                onChange={({ target }) => setSought(target.value)}
              />
              <p className="faint small">Opening one adds it to your library.</p>
            </div>
            {found.length === 0 && (
              <Empty title="Nothing matches">No name or code here has those letters.</Empty>
            )}
            <Drawer items={found}>
              {(entry) => <Entry key={entry.index} collection={collection} entry={entry} />}
            </Drawer>
          </div>
        );
      }}
    </Loaded>
  );
}

export function Library({ view }: { view?: string }) {
  return (
    <div className="stack">
      <Heading
        title="Library"
        lede="Patterns that you brought, changed or set aside. Select some to breed from them."
      />
      <Tabs
        label="Shelves"
        links={{
          Yours: "/library",
          "Add patterns": "/library/add",
          "Leniarium’s finds": "/library/starters",
          "Chan’s catalogue": "/library/catalogue",
        }}
      />
      {view === "add" && <AddPatterns />}
      {(view === "starters" || view === "catalogue") && <Shelf key={view} collection={view} />}
      {!view && (
        <Gallery
          source="library"
          empty={
            <Empty title="Your library is empty">
              <Link href="/library/add">Paste or upload patterns</Link>, or select animals in a run and add
              them.
            </Empty>
          }
        />
      )}
    </div>
  );
}
