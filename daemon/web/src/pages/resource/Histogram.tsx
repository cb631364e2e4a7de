import { Bar, BarChart, ResponsiveContainer, Tooltip, XAxis } from "recharts";
import type { Bin } from "../../api/schemas";
import { cell } from "../../format";

export default function Histogram({ bins }: { bins: Bin[] }) {
  const data = bins.map((bin) => ({
    rows: bin.count,
    range: `${cell(bin.from)} to ${cell(bin.to)}`,
  }));
  return (
    <figure className="histogram">
      <ResponsiveContainer height={96}>
        <BarChart data={data} barCategoryGap={1} margin={{}} title="Histogram">
          <XAxis dataKey="range" hide />
          <Tooltip isAnimationActive={false} />
          <Bar dataKey="rows" isAnimationActive={false} fill="var(--accent)" />
        </BarChart>
      </ResponsiveContainer>
      <figcaption>
        <small>{cell(bins[0]?.from)}</small>
        <small>{cell(bins.at(-1)?.to)}</small>
      </figcaption>
    </figure>
  );
}
