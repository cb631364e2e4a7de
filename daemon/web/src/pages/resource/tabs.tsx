import { Link } from "wouter";
import { withQuery } from "../../api/client";
import { useAll, useGet, useParameters } from "../../api/hooks";
import type {
  Cell,
  History,
  Join,
  ListedResource,
  Reference,
  ResourceDetails,
  Rows,
  Version,
} from "../../api/schemas";
import { cardinalityMarks, cell, count, percent, sideText, time, trackFor } from "../../format";
import { JoinBadge, JoinDecision, JoinFacts } from "../../parts/JoinFacts";
import { ResourceLink } from "../../parts/labels";
import { Answer, Card, Empty, Estimate } from "../../ui/basics";
import { Grid, type GridColumn } from "../../ui/Grid";

const mostSampleColumns = 100;

export function SampleTab({ id }: { id: string }) {
  const query = useGet<Rows>(`/resources/${id}/sample?limit=100`);
  const columnsOf = ({ columns, rows }: Rows) =>
    columns.slice(0, mostSampleColumns).map((title, position): GridColumn<Cell[]> => ({
      title,
      width: trackFor(title, rows, position),
      cell: (row) =>
        row[position] === null ? (
          <em className="muted">null</em>
        ) : (
          <span className="clip" title={cell(row[position])}>
            {cell(row[position])}
          </span>
        ),
    }));
  return (
    <Answer query={query}>
      {(sample) =>
        sample.rows.length === 0 ? (
          <Empty title="It has no rows" />
        ) : (
          <>
            <Grid
              label="The first rows"
              items={sample.rows}
              columns={columnsOf(sample)}
              rowHeight={34}
            />
            <small>
              The first {sample.rows.length} rows
              {sample.columns.length > mostSampleColumns && ` and ${mostSampleColumns} columns`}.
            </small>
          </>
        )
      }
    </Answer>
  );
}

const joinColumns: GridColumn<Join>[] = [
  {
    title: "From",
    cell: ({ from }) => (
      <button type="button" className="link">
        {sideText(from)}
      </button>
    ),
  },
  { title: "To", cell: ({ to }) => <span className="clip">{sideText(to)}</span> },
  {
    title: "Rows",
    width: "4.5rem",
    cell: ({ stats }) => stats && cardinalityMarks[stats.cardinality],
  },
  {
    title: "Overlap",
    width: "5.5rem",
    isNumber: true,
    cell: ({ stats }) =>
      stats && <Estimate exact={stats.exact}>{percent(stats.overlap.from)}</Estimate>,
  },
  { title: "State", width: "7rem", cell: (join) => <JoinBadge join={join} /> },
];

export function JoinsTab({ resource }: { resource: ResourceDetails }) {
  const [parameters, change] = useParameters();
  const current = Number(parameters.join ?? 0);
  return (
    <Answer query={useAll<Join>(`/resources/${resource.id}/joins`)} empty="No joins were found">
      {(joins) => {
        const join = joins[current];
        const other = join && (join.to.resource_id === resource.id ? join.from : join.to);
        return (
          <div className="beside">
            <Grid
              label="Joins"
              items={joins}
              columns={joinColumns}
              current={current}
              onRowClick={(_join, index) => change({ join: String(index) }, true)}
            />
            {join && other && (
              <aside className="card panel stack" aria-label="The chosen join">
                <h2>
                  With <ResourceLink to={{ id: other.resource_id, name: other.resource }} />
                </h2>
                <JoinFacts join={join} />
                <JoinDecision join={join} />
                <Link href={withQuery("/map", { source: other.source, around: other.resource_id })}>
                  Show on the join map
                </Link>
              </aside>
            )}
          </div>
        );
      }}
    </Answer>
  );
}

const versionColumns: GridColumn<Version>[] = [
  { title: "Read at", width: "13rem", cell: (version) => time(version.time) },
  { title: "Rows", width: "7rem", isNumber: true, cell: ({ rows }) => count(rows) },
  {
    title: "Rejected",
    width: "7rem",
    isNumber: true,
    cell: (version) => count(version.rejected_rows),
  },
  { title: "Columns", width: "7rem", isNumber: true, cell: ({ columns }) => count(columns.length) },
  {
    title: "Changes to its columns",
    cell: (version) => (
      <span className="clip" title={version.schema_changes.join("\n")}>
        {version.schema_changes.join("; ")}
      </span>
    ),
  },
];

export function HistoryTab({ id }: { id: string }) {
  return (
    <Answer query={useGet<History>(`/resources/${id}/history`)}>
      {({ versions, first_seen }) =>
        versions.length === 0 ? (
          <Empty title="It has not been read yet" />
        ) : (
          <>
            <Grid label="Versions" items={versions} columns={versionColumns} />
            <small>First seen on {time(first_seen)}.</small>
          </>
        )
      }
    </Answer>
  );
}

function Links({ to }: { to: Reference[] }) {
  return (
    <ul className="list">
      {to.map((each) => (
        <li key={each.id}>
          <ResourceLink to={each} />
          <small>{each.source}</small>
        </li>
      ))}
    </ul>
  );
}

export function LineageTab({ resource }: { resource: ResourceDetails }) {
  const objects = useAll<ListedResource>(`/resources/${resource.id}/data-objects`);
  return (
    <div className="two-columns">
      <Card title="Made from">
        {resource.lineage.length > 0 ? (
          <Links to={resource.lineage} />
        ) : (
          <Empty title="It comes straight from its source" />
        )}
      </Card>
      <Card title="In data objects">
        <Answer query={objects} empty="It is in none yet">
          {(all) => <Links to={all} />}
        </Answer>
      </Card>
    </div>
  );
}
