import { useEffect, useMemo, useRef, useState } from "react";
import type { Answer, Cell } from "../../api/schemas";
import { cell, trackFor } from "../../format";
import { Button, Empty } from "../../ui/basics";
import { Grid, type GridColumn } from "../../ui/Grid";
import { isNumeric, quoted } from "./query";

type Place = [row: number, column: number];

/** As a spreadsheet takes it from the clipboard, with no text as a formula. */
function copy(rows: Cell[][]): void {
  const field = (value: Cell) => {
    const text =
      typeof value === "string" && /^[=+\-@\t\r]/.test(value) ? `'${value}` : cell(value);
    return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  void navigator.clipboard.writeText(rows.map((row) => row.map(field).join("\t")).join("\n"));
}

function sorted({ rows, columns, types }: Answer, order: string[]): Cell[][] {
  const keys = order.map((key) => ({
    sign: key.endsWith(" desc") ? -1 : 1,
    index: columns.map(quoted).indexOf(key.replace(/ desc$/, "")),
  }));
  const compare = (a: Cell[], b: Cell[]) => {
    for (const { sign, index } of keys) {
      const [x, y] = [a[index], b[index]];
      if (x === y) continue;
      if (x == null || y == null) return x == null ? 1 : -1;
      return sign * (isNumeric(types[index]) ? Number(x) - Number(y) : x < y ? -1 : 1);
    }
    return 0;
  };
  return keys.length > 0 ? [...rows].sort(compare) : rows;
}

function turned(order: string[], key: string, keepsOthers: boolean): string[] {
  const others = keepsOthers ? order.filter((each) => each !== key && each !== `${key} desc`) : [];
  return order.includes(`${key} desc`)
    ? others
    : [...others, order.includes(key) ? `${key} desc` : key];
}

interface Props {
  answer: Answer;
  order?: string[];
  jump?: { name: string };
  /** Sorts all rows. Without it, only those that were fetched can be sorted. */
  onSort?: (order: string[]) => void;
  onOpen?: (row: Cell[]) => void;
}

export function Rows({ answer, order = [], jump, onSort, onOpen }: Props) {
  const [local, setLocal] = useState<string[] | undefined>(onSort ? undefined : []);
  const [corners, setCorners] = useState<[Place, Place]>();
  const heads = useRef(new Map<string, HTMLElement | null>());
  useEffect(() => {
    heads.current.get(jump?.name ?? "")?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [jump]);
  const rows = useMemo(() => sorted(answer, local ?? []), [answer, local]);
  const span = (axis: 0 | 1): [number, number] =>
    corners
      ? [
          Math.min(corners[0][axis], corners[1][axis]),
          Math.max(corners[0][axis], corners[1][axis]) + 1,
        ]
      : [0, 0];
  const holds = (axis: 0 | 1, index: number) => index >= span(axis)[0] && index < span(axis)[1];
  const active = local ?? order;

  const columns = answer.columns.map((title, position): GridColumn<Cell[]> => ({
    title,
    isNumber: isNumeric(answer.types[position]),
    width: trackFor(title, answer.rows, position),
    head: (
      <button
        type="button"
        className="sorter clip"
        title="Sort. With Shift, by several columns."
        ref={(element) => void heads.current.set(title, element)}
        onClick={({ shiftKey }) =>
          (local ? setLocal : onSort)?.(turned(active, quoted(title), shiftKey))
        }
      >
        {title}
        {active.includes(quoted(title)) ? " ↑" : active.includes(`${quoted(title)} desc`) && " ↓"}
      </button>
    ),
    cell: (row, index) => (
      <span
        className={`clip grow ${holds(0, index) && holds(1, position) ? "picked" : ""}`}
        title={cell(row[position])}
        onClick={({ shiftKey }) =>
          setCorners([shiftKey && corners ? corners[0] : [index, position], [index, position]])
        }
      >
        {row[position] === null ? <em className="muted">null</em> : cell(row[position]) || "\u00a0"}
      </span>
    ),
  }));
  if (rows.length === 0) return <Empty title="No row matches" />;
  const picked = (some: Cell[][]) => some.map((row) => row.slice(...span(1)));
  return (
    <>
      <Grid label="Rows" items={rows} columns={columns} rowHeight={32} />
      <div className="row">
        <Button
          look="quiet"
          disabled={!corners}
          onClick={() => copy(picked(rows.slice(...span(0))))}
        >
          Copy the selection
        </Button>
        <Button
          look="quiet"
          disabled={!corners}
          onClick={() => copy(picked([answer.columns, ...rows]))}
        >
          Copy its column
        </Button>
        <Button look="quiet" onClick={() => copy([answer.columns, ...rows])}>
          Copy all
        </Button>
        {onOpen && (
          <Button look="quiet" disabled={!corners} onClick={() => onOpen(rows[span(0)[0]] ?? [])}>
            Rows behind it
          </Button>
        )}
        <span className="grow" />
        {onSort && (
          <label className="row">
            <input
              type="checkbox"
              checked={local !== undefined}
              onChange={({ target }) => setLocal(target.checked ? [] : undefined)}
            />
            Sort only these rows
          </label>
        )}
      </div>
    </>
  );
}
