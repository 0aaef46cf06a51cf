import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useLayoutEffect, useState, type ReactNode } from "react";
import { useSize } from "../parts/useSize";

const GAP = 16;
const CAPTION = 62; // pixels under each plate, up to the next row

interface Props<Item> {
  items: readonly Item[];
  /** Called while the view is near the last item. */
  onNearEnd?: () => void;
  children: (item: Item) => ReactNode;
}

/** A grid of any length. Only the rows near the window exist. */
export function Drawer<Item>({ items, onNearEnd, children }: Props<Item>) {
  const [ref, { width }] = useSize<HTMLDivElement>();
  const [top, setTop] = useState(0);
  const columns = Math.max(2, Math.floor((width + GAP) / (150 + GAP)));
  const rowHeight = Math.round((width + GAP) / columns) - GAP + CAPTION;
  const count = width ? Math.ceil(items.length / columns) : 0;
  const rows = useWindowVirtualizer({ count, estimateSize: () => rowHeight, overscan: 1, scrollMargin: top });

  useLayoutEffect(() => rows.measure(), [rows, rowHeight]);
  useLayoutEffect(() => {
    // Whatever grows above the grid also grows the body.
    const observer = new ResizeObserver(() => setTop(ref.current?.offsetTop ?? 0));
    observer.observe(document.body);
    return () => observer.disconnect();
  }, [ref]);

  const shown = rows.getVirtualItems();
  const nearEnd = (shown.at(-1)?.index ?? -Infinity) >= count - 6;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);

  const [first, last] = [shown[0]?.index ?? 0, shown.at(-1)?.index ?? -1];
  return (
    <div
      ref={ref}
      className="drawer"
      style={{
        height: count * rowHeight,
        paddingTop: first * rowHeight,
        gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
        gridAutoRows: rowHeight,
        columnGap: GAP,
      }}
    >
      {items.slice(first * columns, (last + 1) * columns).map(children)}
    </div>
  );
}
