import { useState } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Legend,
  Line,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import type { Answer, Cell } from "../../api/schemas";
import { cell } from "../../format";
import { Select } from "../../ui/basics";

const colours = [
  "var(--accent)",
  "var(--amber)",
  "var(--blue)",
  "var(--red)",
  "var(--muted)",
  "var(--text)",
];
const mostPoints = 1000;

interface Point {
  label: string;
  rows: Map<string, Cell[]>;
}

/** The first key is the axis, the others part the series, and the column after them is drawn. */
export default function Chart({
  answer,
  keys,
  onPick,
}: {
  answer: Answer;
  keys: number;
  onPick: (row: Cell[]) => void;
}) {
  const [kind, setKind] = useState("bars");
  const points = new Map<string, Point>();
  const series = new Set<string>();
  for (const row of answer.rows) {
    const label = cell(row[0] ?? "null");
    const name =
      row
        .slice(1, keys)
        .map((value) => cell(value ?? "null"))
        .join(", ") || cell(answer.columns[keys]);
    series.add(name);
    points.set(label, { label, rows: (points.get(label)?.rows ?? new Map()).set(name, row) });
  }
  const data = [...points.values()].slice(0, mostPoints);
  const marks = [...series].slice(0, colours.length).map((name, index) => {
    const pick = (position?: number) => {
      const row = data[position ?? -1]?.rows.get(name);
      if (row) onPick(row);
    };
    const common = {
      name,
      isAnimationActive: false,
      dataKey: (point: Point) => point.rows.get(name)?.[keys],
    };
    return kind === "bars" ? (
      <Bar
        key={name}
        {...common}
        fill={colours[index]}
        cursor="pointer"
        onClick={(_, position) => pick(position)}
      />
    ) : (
      <Line
        key={name}
        {...common}
        stroke={colours[index]}
        activeDot={false}
        dot={({ cx, cy, index: position }) => (
          <circle
            key={position}
            cx={cx}
            cy={cy}
            r={cy == null ? 0 : 4}
            fill={colours[index]}
            cursor="pointer"
            onClick={() => pick(position)}
          />
        )}
      />
    );
  });
  return (
    <figure className="chart">
      <ResponsiveContainer height={190}>
        <ComposedChart data={data} title="Chart">
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis dataKey="label" stroke="var(--muted)" />
          <YAxis stroke="var(--muted)" width={76} />
          <Tooltip isAnimationActive={false} />
          {series.size > 1 && <Legend />}
          {marks}
        </ComposedChart>
      </ResponsiveContainer>
      <figcaption className="row">
        <small className="grow">
          Click a mark for its rows.
          {(series.size > colours.length || points.size > mostPoints) &&
            ` Only the first ${colours.length} series and ${mostPoints} points are drawn.`}
        </small>
        <Select
          label="Kind of chart"
          options={["bars", "lines"]}
          value={kind}
          onChange={({ target }) => setKind(target.value)}
        />
      </figcaption>
    </figure>
  );
}
