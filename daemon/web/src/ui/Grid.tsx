import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";

export interface GridColumn<Item> {
  title: string;
  cell: (item: Item, index: number) => ReactNode;
  /** A track of a CSS grid. */
  width?: string;
  isNumber?: boolean;
  /** In place of the title. */
  head?: ReactNode;
}

interface Props<Item> {
  label: string;
  items: Item[];
  columns: GridColumn<Item>[];
  rowHeight?: number;
  /** The row that is marked, and kept in view. */
  current?: number;
  onRowClick?: (item: Item, index: number) => void;
  /** Called near the end. */
  more?: () => void;
}

/** A table of any length, of which only the rows in view are drawn. */
export function Grid<Item>({
  label,
  items,
  columns,
  rowHeight = 40,
  current,
  onRowClick,
  more,
}: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    scrollPaddingEnd: 40,
  });
  const rows = virtual.getVirtualItems();
  const isNearEnd = (rows.at(-1)?.index ?? 0) > items.length - 60;
  useEffect(() => {
    if (isNearEnd) more?.();
  }, [isNearEnd, more]);
  useEffect(() => {
    if (current !== undefined && current >= 0) virtual.scrollToIndex(current);
  }, [current, virtual]);
  const gridTemplateColumns = columns
    .map((column) => column.width ?? "minmax(6rem, 1fr)")
    .join(" ");
  const alignment = (column: GridColumn<Item>) => (column.isNumber ? "number" : undefined);

  return (
    <div
      className="grid"
      ref={scroller}
      role="table"
      aria-label={label}
      aria-rowcount={items.length + 1}
      tabIndex={0}
    >
      <div role="row" className="grid-head" style={{ gridTemplateColumns }}>
        {columns.map((column, position) => (
          <div role="columnheader" key={position} className={alignment(column)}>
            {column.head ?? column.title}
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ height: virtual.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            <div
              role="row"
              key={index}
              aria-rowindex={index + 2}
              aria-current={index === current || undefined}
              onClick={() => onRowClick?.(item, index)}
              style={{
                gridTemplateColumns,
                height: rowHeight,
                transform: `translateY(${start}px)`,
              }}
            >
              {columns.map((column, position) => (
                <div role="cell" key={position} className={alignment(column)}>
                  {column.cell(item, index)}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
