import { ArrowDownWideNarrow, ArrowUpNarrowWide, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { LABELS } from "../labels/useLabelling";
import { Check, Input, Select } from "../parts/Fields";
import { useUrlState } from "../parts/useUrlState";
import { sentence } from "../wording";
import { MEASURES, type Measure } from "./listing";

export const LABEL_FILTERS = {
  "": "Any",
  ...Object.fromEntries(LABELS.map((label) => [label, sentence(label)])),
  none: "No label",
} as Record<string, string>;

function UrlSelect(props: {
  name: string;
  label: string;
  options: string[] | Record<string, string>;
  fallback?: string;
}) {
  const [value, choose] = useUrlState(props.name, props.fallback ?? "");
  return <Select label={props.label} options={props.options} value={value} onChange={choose} />;
}

function UrlCheck({ name, label }: { name: string; label: string }) {
  const [value, choose] = useUrlState(name, "");
  return <Check label={label} checked={value === "true"} onChange={(on) => choose(on ? "true" : "")} />;
}

function Range() {
  const [range, choose] = useUrlState("range", "");
  const [measure = "", low = "", high = ""] = range.split(":");
  return (
    <form
      key={range}
      className="row low"
      onSubmit={(event) => {
        event.preventDefault();
        const [name, ...bounds] = new FormData(event.currentTarget).values();
        choose(bounds.some(Boolean) ? [name, ...bounds].join(":") : "");
      }}
    >
      <label className="field">
        <span>Statistic</span>
        <select name="measure" defaultValue={measure || "speed"}>
          {Object.entries(MEASURES).map(([name, words]) => (
            <option key={name} value={name}>
              {words}
            </option>
          ))}
        </select>
      </label>
      <Input label="At least" name="low" type="number" step="any" defaultValue={low} />
      <Input label="At most" name="high" type="number" step="any" defaultValue={high} />
      <button>Apply</button>
    </form>
  );
}

export function Filters({ sort }: { sort: Measure }) {
  const [order, setOrder] = useUrlState("order", "desc");
  const [range] = useUrlState("range", "");
  const [more, setMore] = useState(range !== "");
  const orderWords = order === "asc" ? "Lowest first" : "Highest first";
  return (
    <div
      className={more ? "stack filters" : "stack filters brief"}
      role="search"
      aria-label="Sort and filter"
    >
      <div className="row low">
        <UrlSelect name="sort" label="Sort by" options={MEASURES} fallback={sort} />
        <button
          aria-label={orderWords}
          title={orderWords}
          onClick={() => setOrder(order === "asc" ? "desc" : "asc")}
        >
          {order === "asc" ? <ArrowUpNarrowWide /> : <ArrowDownWideNarrow />}
        </button>
        <UrlSelect
          name="behaviour"
          label="Behaviour"
          options={["", "gliding", "wandering", "rotating", "pulsing", "still", "dividing", "emitting"]}
        />
        <UrlSelect name="class" label="Class" options={["", "animal", "non-animal", "dead"]} />
        <UrlSelect name="label" label="Label" options={LABEL_FILTERS} />
        <button className="quiet" aria-expanded={more} onClick={() => setMore(!more)}>
          <SlidersHorizontal />
          More filters
        </button>
        <UrlCheck name="starred" label="Starred" />
        <UrlCheck name="fold" label="Fold near-duplicates" />
      </div>
      {more && <Range />}
    </div>
  );
}
