import { least, quantile } from "d3-array";
import { select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent } from "d3-zoom";
import type { ArchiveMap } from "../api/types";
import type { Colours } from "./colouring";
import { spaced, type Spot } from "./spacing";
import { Thumbnails } from "./Thumbnails";

const LEAST_REACH = 1.2; // map units from the middle to an edge, which leaves a young archive room to grow
const CROWD = 600; // with more than this in view, thumbnails wait for a closer look
const CLOSE = 3; // the zoom from which there are always thumbnails
const MOST_THUMBNAILS = 250;
const TURN = 2 * Math.PI;

export interface Scene {
  map: ArchiveMap;
  colours: Colours;
  picked: number | null;
  width: number;
  height: number;
}

/** The middle of nearly all the values, and how far they reach to either side. */
function span(values: number[]) {
  const [low, high] = [quantile(values, 0.002) ?? 0, quantile(values, 0.998) ?? 0];
  return { middle: (low + high) / 2, reach: Math.max(LEAST_REACH, 0.6 * (high - low)) };
}

/** Draws the archive, and knows what lies under the pointer. */
export class MapCanvas {
  private scene?: Scene;
  /** What fills the canvas before any zoom. New arrivals do not change it, so the map holds still. */
  private framing = { layout: NaN, x: span([]), y: span([]) };
  private transform = zoomIdentity;
  private frame = 0;
  private inView: Spot[] = [];
  private pictured: Spot[] = [];
  private readonly thumbnails = new Thumbnails(() => this.redraw());
  private readonly zoom = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([0.3, 400])
    .on("zoom", (event: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      this.transform = event.transform;
      this.redraw();
    });

  constructor(private readonly canvas: HTMLCanvasElement) {
    select(canvas).call(this.zoom).on("dblclick.zoom", null);
  }

  close() {
    select(this.canvas).on(".zoom", null);
    this.thumbnails.want([]);
    this.scene = undefined;
  }

  show(scene: Scene) {
    this.scene = scene;
    if (scene.map.layout !== this.framing.layout) this.fit(scene.map);
    this.redraw();
  }

  zoomBy(factor: number) {
    this.zoom.scaleBy(select(this.canvas), factor);
  }

  panBy(x: number, y: number) {
    this.zoom.translateBy(select(this.canvas), x / this.transform.k, y / this.transform.k);
  }

  reset() {
    if (this.scene) this.fit(this.scene.map);
    this.zoom.transform(select(this.canvas), zoomIdentity);
  }

  idsInView(): number[] {
    return this.inView.flatMap(({ row }) => this.scene?.map.ids[row] ?? []);
  }

  /** The thumbnail at this point, or else the nearest dot. */
  idNear(x: number, y: number): number | undefined {
    const distance = (spot: Spot) => Math.hypot(spot.x - x, spot.y - y);
    const spot = this.pictured.find((one) => distance(one) < this.radius) ?? least(this.inView, distance);
    return spot && this.scene?.map.ids[spot.row];
  }

  /** Of a thumbnail. */
  private get radius(): number {
    return Math.min(44, Math.min(26, this.canvas.clientWidth / 20) * this.transform.k ** 0.3);
  }

  private fit({ layout, x, y }: ArchiveMap) {
    this.framing = { layout, x: span(x), y: span(y) };
  }

  private redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.scene) this.draw(this.scene);
    });
  }

  private draw(scene: Scene) {
    const { map, width, height } = scene;
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    const [wide, high] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (this.canvas.width !== wide || this.canvas.height !== high)
      Object.assign(this.canvas, { width: wide, height: high });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);

    const { x: across, y: up } = this.framing;
    const unit = Math.min(width / across.reach, height / up.reach) / 2;
    const spots = map.ids.map((_, row) => ({
      row,
      x: this.transform.applyX(width / 2 + ((map.x[row] ?? 0) - across.middle) * unit),
      y: this.transform.applyY(height / 2 - ((map.y[row] ?? 0) - up.middle) * unit),
    }));
    const seen = ({ x, y }: Spot) => x >= 0 && y >= 0 && x <= width && y <= height;
    this.inView = spots.filter(seen);
    const roomy = this.inView.length <= CROWD || this.transform.k >= CLOSE;
    this.pictured = roomy ? spaced(this.inView, 2 * this.radius + 4, MOST_THUMBNAILS) : [];
    this.thumbnails.want(this.pictured.flatMap(({ row }) => map.ids[row] ?? []));

    this.drawGraticule(pen, scene, unit);
    this.drawDots(pen, scene, (row) => (spots[row] && seen(spots[row]) ? spots[row] : undefined));
    this.canvas.dataset.dots = String(this.inView.length);
    this.canvas.dataset.thumbnails = String(this.drawThumbnails(pen, scene));
    const picked = spots[map.ids.indexOf(scene.picked ?? NaN)];
    if (picked) ring(pen, picked, this.pictured.includes(picked) ? this.radius + 4 : 8, "#fff", 2);
  }

  private drawGraticule(pen: CanvasRenderingContext2D, { width, height }: Scene, unit: number) {
    const [x, y] = this.transform.apply([width / 2, height / 2]);
    pen.fillStyle = "#1a2040";
    pen.fillRect(0, y, width, 1);
    pen.fillRect(x, 0, 1, height);
    for (const radius of [1, 2, 3, 4]) ring(pen, { x, y }, radius * unit * this.transform.k, "#1a2040", 1);
  }

  private drawDots(pen: CanvasRenderingContext2D, scene: Scene, spotOf: (row: number) => Spot | undefined) {
    // Squares are several times quicker to fill than discs, and look the same when they are this small.
    const count = this.inView.length;
    const side = count > 15_000 ? 1.5 : 2.5;
    for (const [colour, rows] of scene.colours.batches) {
      pen.fillStyle = colour;
      for (const row of rows) {
        const spot = spotOf(row);
        if (!spot) continue;
        if (count > 1500) pen.fillRect(spot.x - side / 2, spot.y - side / 2, side, side);
        else {
          pen.beginPath();
          pen.arc(spot.x, spot.y, 2.5, 0, TURN);
          pen.fill();
        }
      }
    }
  }

  private drawThumbnails(pen: CanvasRenderingContext2D, { map, colours }: Scene): number {
    const radius = this.radius;
    let drawn = 0;
    for (const spot of this.pictured) {
      const image = this.thumbnails.get(map.ids[spot.row] ?? NaN);
      if (!image) continue;
      pen.save();
      pen.beginPath();
      pen.arc(spot.x, spot.y, radius, 0, TURN);
      pen.clip();
      pen.drawImage(image, spot.x - radius, spot.y - radius, 2 * radius, 2 * radius);
      pen.restore();
      ring(pen, spot, radius, colours.colours[spot.row] ?? "", 1.25);
      drawn++;
    }
    return drawn;
  }
}

function ring(
  pen: CanvasRenderingContext2D,
  at: Omit<Spot, "row">,
  radius: number,
  colour: string,
  width: number,
) {
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, TURN);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
