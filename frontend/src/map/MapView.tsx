import { Focus, Minus, Plus } from "lucide-react";
import { useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { api, ofIndividual, ofRun } from "../api/client";
import type { ArchiveMap } from "../api/types";
import { Segments } from "../parts/Fields";
import { Tag } from "../parts/Page";
import { Loaded } from "../parts/States";
import { useSize } from "../parts/useSize";
import { useUrlState } from "../parts/useUrlState";
import { SelectionBar } from "../specimens/SelectionBar";
import { Specimen } from "../specimens/Specimen";
import { counted, figure, sentence } from "../wording";
import { colour, COLOURINGS, RAMP, type Colouring, type Colours } from "./colouring";
import { MapCanvas } from "./MapCanvas";
import "./map.css";

function Legend({ legend, by }: Pick<Colours, "legend"> & { by: Colouring }) {
  if ("names" in legend) {
    return Object.entries(legend.names).map(([name, hue]) => (
      <Tag key={name} hue={hue}>
        {sentence(name)}
      </Tag>
    ));
  }
  return (
    <>
      {by === "age" ? "Born in generation" : sentence(by)} {figure(legend.low)}
      <span className="ramp" style={{ background: `linear-gradient(90deg, ${RAMP.join()})` }} />
      {figure(legend.high)}
    </>
  );
}

function Picked({ id }: { id: number }) {
  const individual = api.useQuery("get", "/api/individuals/{individual_id}", ofIndividual(id));
  return <Loaded query={individual}>{(card) => <Specimen card={card} />}</Loaded>;
}

function Chart({ map }: { map: ArchiveMap }) {
  const [by, setBy] = useUrlState<Colouring>("colour", map.speed.some(Boolean) ? "speed" : "class");
  const [pickedText, setPicked] = useUrlState("picked", "");
  const picked = Number(pickedText) || null;
  const [selection, setSelection] = useState<number[]>([]);
  const colours = useMemo(() => colour(map, COLOURINGS.includes(by) ? by : "class"), [map, by]);
  const [canvas, { width, height }] = useSize<HTMLCanvasElement>();
  const view = useRef<MapCanvas>(null);

  useEffect(() => {
    const made = canvas.current && new MapCanvas(canvas.current);
    view.current = made;
    return () => made?.close();
  }, [canvas]);
  useEffect(
    () => view.current?.show({ map, colours, picked, width, height }),
    [map, colours, picked, width, height],
  );

  const pick = (x: number, y: number) => setPicked(String(view.current?.idNear(x, y) ?? ""));
  const press = (event: KeyboardEvent) => {
    const action = {
      ArrowLeft: () => view.current?.panBy(60, 0),
      ArrowRight: () => view.current?.panBy(-60, 0),
      ArrowUp: () => view.current?.panBy(0, 60),
      ArrowDown: () => view.current?.panBy(0, -60),
      "+": () => view.current?.zoomBy(1.5),
      "=": () => view.current?.zoomBy(1.5),
      "-": () => view.current?.zoomBy(1 / 1.5),
      Enter: () => pick(width / 2, height / 2),
      Escape: () => setPicked(""),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };

  return (
    <div className="stack">
      <div className="row apart">
        <Segments label="Colour by" options={COLOURINGS} value={by} onChange={setBy} />
        <div className="row small faint">
          <span id="map-help">
            Drag or use the arrows to pan, scroll or + and − to zoom, click or Enter to look.
          </span>
          <button className="quiet" onClick={() => setSelection(view.current?.idsInView() ?? [])}>
            Select all in view
          </button>
        </div>
      </div>
      <SelectionBar ids={selection} onClear={() => setSelection([])} />
      <div className="map">
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label={`Map of ${counted(map.ids.length, "elite")}`}
          aria-describedby="map-help"
          onKeyDown={press}
          onClick={({ nativeEvent }) => pick(nativeEvent.offsetX, nativeEvent.offsetY)}
        />
        <div className="picked" aria-live="polite">
          {picked && <Picked id={picked} />}
        </div>
        <div className="zoom stack tight">
          <button aria-label="Zoom in" onClick={() => view.current?.zoomBy(2)}>
            <Plus />
          </button>
          <button aria-label="Zoom out" onClick={() => view.current?.zoomBy(0.5)}>
            <Minus />
          </button>
          <button aria-label="Show the whole map" onClick={() => view.current?.reset()}>
            <Focus />
          </button>
        </div>
        <p className="key row small">
          <Legend legend={colours.legend} by={by} />
        </p>
      </div>
    </div>
  );
}

export function MapView({ run, empty }: { run: number; empty: ReactNode }) {
  const map = api.useQuery("get", "/api/runs/{run_id}/map", ofRun(run), { structuralSharing: false });
  return <Loaded query={map}>{(data) => (data.ids.length ? <Chart map={data} /> : empty)}</Loaded>;
}
