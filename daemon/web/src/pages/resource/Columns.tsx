import { KeyRound } from "lucide-react";
import { useMemo } from "react";
import { useParameters } from "../../api/hooks";
import type { Column, ColumnProfile, Profile, ResourceDetails } from "../../api/schemas";
import { count, percent } from "../../format";
import { LockMark, TagBadge } from "../../parts/labels";
import { Bar, Empty, Estimate } from "../../ui/basics";
import { Grid, type GridColumn } from "../../ui/Grid";
import { ColumnDetails } from "./ColumnDetails";

/** The histogram or the top values, at a glance. */
function Sparkline({ figures }: { figures: ColumnProfile }) {
  const repeated = figures.uniqueness === "repeats" ? figures.top_values : [];
  const counts = (figures.distribution?.histogram ?? repeated)
    .slice(0, 24)
    .map((each) => each.count);
  const most = Math.max(1, ...counts);
  return (
    <span className="sparkline" aria-hidden>
      {counts.map((each, index) => (
        <span key={index} style={{ height: `${(100 * each) / most}%` }} />
      ))}
    </span>
  );
}

function gridColumns(
  resource: ResourceDetails,
  byName: Map<string, ColumnProfile>,
  profile?: Profile,
): GridColumn<Column>[] {
  const figure = (draw: (figures: ColumnProfile) => React.ReactNode) => (column: Column) => {
    const figures = byName.get(column.name);
    return figures ? draw(figures) : resource.access !== "data" && <LockMark />;
  };
  return [
    {
      title: "Column",
      width: "minmax(8rem, 1.2fr)",
      cell: ({ name }) => (
        <>
          <button type="button" className="link" title={name}>
            {name}
          </button>
          {profile?.keys?.some((key) => key.columns.includes(name)) && (
            <span title="Its values are unique">
              <KeyRound className="muted" />
            </span>
          )}
        </>
      ),
    },
    { title: "Type", width: "5.6rem", cell: ({ type }) => <span className="muted">{type}</span> },
    {
      title: "Tags",
      cell: ({ tags }) =>
        tags
          .filter((tag) => tag.state !== "rejected")
          .map((tag) => <TagBadge key={tag.name} tag={tag} />),
    },
    {
      title: "Nulls",
      width: "6rem",
      isNumber: true,
      cell: figure(({ nulls, filled }) => (
        <>
          {percent(nulls / (nulls + filled || 1))}
          <Bar tone="warm" share={nulls / (nulls + filled || 1)} />
        </>
      )),
    },
    {
      title: "Distinct",
      width: "8rem",
      isNumber: true,
      cell: figure(({ distinct, selectivity }) => (
        <>
          <Estimate exact={distinct.exact}>{count(distinct.value)}</Estimate>
          <Bar share={selectivity} />
        </>
      )),
    },
    {
      title: "Values",
      width: "5.5rem",
      cell: figure((figures) => <Sparkline figures={figures} />),
    },
  ];
}

export function Columns({ resource, profile }: { resource: ResourceDetails; profile?: Profile }) {
  const [parameters, change] = useParameters();
  const byName = useMemo(
    () => new Map(profile?.columns.map((each) => [each.name, each])),
    [profile],
  );
  const shown = resource.columns.filter(({ name }) =>
    name.toLowerCase().includes(parameters.find?.toLowerCase() ?? ""),
  );
  const current = Math.max(
    0,
    shown.findIndex(({ name }) => name === parameters.column),
  );
  const chosen = shown[current];
  if (resource.columns.length === 0) return <Empty title="It has not been read yet" />;
  return (
    <div className="beside">
      <div className="stack fills">
        {resource.columns.length > 15 && (
          <input
            type="search"
            aria-label="Find a column"
            placeholder="Find a column"
            value={parameters.find ?? ""}
            onChange={({ target }) => change({ find: target.value }, true)}
          />
        )}
        <Grid
          label="Columns"
          items={shown}
          columns={gridColumns(resource, byName, profile)}
          current={current}
          onRowClick={({ name }) => change({ column: name }, true)}
        />
      </div>
      {chosen ? (
        <ColumnDetails resource={resource} column={chosen} figures={byName.get(chosen.name)} />
      ) : (
        <Empty title="No column matches" />
      )}
    </div>
  );
}
