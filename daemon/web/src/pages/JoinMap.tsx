import { Link } from "wouter";
import { withQuery } from "../api/client";
import { useAll, useIsAtLeast, useNames, useParameters } from "../api/hooks";
import type { Join } from "../api/schemas";
import { counted, lastPart, sideText } from "../format";
import { type Box, Diagram, type Line } from "../parts/Diagram";
import { ExportButton } from "../parts/ExportButton";
import { JoinDecision, JoinFacts, standingOf } from "../parts/JoinFacts";
import { ResourceLink } from "../parts/labels";
import { ResourcePicker } from "../parts/ResourcePicker";
import { Answer, Button, Empty, PageHead, Select } from "../ui/basics";

/** Above this, the map shows a neighbourhood. */
const mostTables = 80;
const mostNeighbours = 40;

function keyOf(join: Join): string {
  return (
    join.id ??
    [join.from, join.to].map((side) => [side.resource_id, ...side.columns].join(".")).join("=")
  );
}

function endsOf(join: Join): [string, string] {
  return [join.from.resource_id, join.to.resource_id];
}

function neighboursIn(joins: Join[]): Map<string, string[]> {
  const neighbours = new Map<string, string[]>();
  for (const [a, b] of joins.map(endsOf)) {
    for (const [one, other] of [
      [a, b],
      [b, a],
    ] as const) {
      if (!neighbours.has(one)) neighbours.set(one, []);
      neighbours.get(one)?.push(other);
    }
  }
  return neighbours;
}

/** The table, its neighbours, and theirs while there is room. */
function neighbourhood(neighbours: Map<string, string[]>, centre: string): Set<string> {
  const first = new Set([centre, ...(neighbours.get(centre) ?? [])]);
  const second = new Set([...first, ...[...first].flatMap((id) => neighbours.get(id) ?? [])]);
  return second.size <= mostNeighbours / 2 ? second : new Set([...first].slice(0, mostNeighbours));
}

function TablePanel({ id, joins }: { id: string; joins: Join[] }) {
  const [, change] = useParameters();
  const own = joins.filter((join) => endsOf(join).includes(id));
  const side = own.flatMap((join) => [join.from, join.to]).find((each) => each.resource_id === id);
  return (
    <>
      <h2>
        <ResourceLink to={{ id, name: side?.resource ?? "This table" }} />
      </h2>
      <div>
        {own.slice(0, 200).map((join) => (
          <button
            key={keyOf(join)}
            type="button"
            className="choice wraps"
            onClick={() => change({ join: keyOf(join) })}
          >
            {sideText(join.from)} → {sideText(join.to)}
          </button>
        ))}
      </div>
      <div className="row wrap">
        <Button onClick={() => change({ around: id })}>Show its neighbourhood</Button>
        {useIsAtLeast("analyst") && (
          <Link className="button primary" href={`/objects/new?base=${id}`}>
            Build a data object
          </Link>
        )}
      </div>
    </>
  );
}

function TableList({ boxes, neighbours }: { boxes: Box[]; neighbours: Map<string, string[]> }) {
  const [, change] = useParameters();
  return (
    <div>
      <h3>Click a table or a join</h3>
      {boxes
        .toSorted((a, b) => a.title.localeCompare(b.title))
        .map(({ id, title }) => (
          <button key={id} type="button" className="choice" onClick={() => change({ table: id })}>
            <span className="clip grow">{title}</span>
            <small aria-hidden>{neighbours.get(id)?.length}</small>
          </button>
        ))}
    </div>
  );
}

function MapOf({ joins }: { joins: Join[] }) {
  const [parameters, change] = useParameters();
  const neighbours = neighboursIn(joins);
  const busiest = () =>
    [...neighbours].reduce((best, each) => (each[1].length > best[1].length ? each : best))[0];
  const centre = parameters.around ?? (neighbours.size > mostTables ? busiest() : undefined);
  const shown = centre ? neighbourhood(neighbours, centre) : new Set(neighbours.keys());
  const drawn = joins.filter((join) => endsOf(join).every((id) => shown.has(id)));
  const chosen = joins.find((join) => keyOf(join) === parameters.join);
  const table = chosen ? undefined : (parameters.table ?? centre);
  const isLit = (join: Join) => join === chosen || endsOf(join).includes(parameters.table ?? "");
  const sides = new Map(
    drawn.flatMap((join) => [join.from, join.to]).map((side) => [side.resource_id, side]),
  );
  const boxes = [...sides].map(([id, { resource, source }]): Box => ({
    id,
    title: lastPart(resource),
    note: source === parameters.source || !parameters.source ? undefined : source,
    look: id === table ? "focus" : "",
  }));
  const lines = drawn.map((join): Line => ({
    id: keyOf(join),
    from: join.from.resource_id,
    to: join.to.resource_id,
    cardinality: join.stats?.cardinality,
    label: `${sideText(join.from)} to ${sideText(join.to)}`,
    look: `${standingOf(join)} ${isLit(join) ? "lit" : ""}`,
  }));
  return (
    <>
      <div className="row legend">
        <span className="grow">
          {centre
            ? `${counted(boxes.length, "table")} of ${neighbours.size} that have joins`
            : `${counted(boxes.length, "table")}, ${counted(lines.length, "join")}`}{" "}
          {parameters.around && neighbours.size <= mostTables && (
            <Button look="quiet" onClick={() => change({ around: "" })}>
              Show all
            </Button>
          )}
        </span>
        {["suggested", "accepted", "declared"].map((standing) => (
          <span key={standing} className={`key ${standing}`}>
            {standing}
          </span>
        ))}
        <span>A fork marks the side with many rows</span>
      </div>
      <div className="beside">
        {boxes.length === 0 ? (
          <Empty title="That table has no joins here" />
        ) : (
          <Diagram
            boxes={boxes}
            lines={lines}
            onBox={(id) => change({ table: id, join: "" })}
            onLine={(id) => change({ join: id, table: "" })}
          />
        )}
        <aside className="card panel stack" aria-label="What is chosen">
          {(chosen ?? parameters.table) && (
            <div>
              <Button look="quiet" onClick={() => change({ table: "", join: "" })}>
                ← Back
              </Button>
            </div>
          )}
          {chosen && (
            <>
              <h2>
                {sideText(chosen.from)} → {sideText(chosen.to)}
              </h2>
              <JoinFacts join={chosen} />
              <JoinDecision join={chosen} />
            </>
          )}
          {table && <TablePanel id={table} joins={joins} />}
          {!chosen && !table && <TableList boxes={boxes} neighbours={neighbours} />}
        </aside>
      </div>
    </>
  );
}

export default function JoinMap() {
  const [parameters, change] = useParameters();
  const sources = useNames("/sources");
  const query = useAll<Join>(withQuery("/joins", { source: parameters.source }));
  const isWanted = (join: Join) =>
    join.state !== "rejected" &&
    (Boolean(parameters.overlaps) || (join.kind ?? "foreign_key") === "foreign_key");
  const afresh = { around: "", table: "", join: "" };
  return (
    <div className="page fills">
      <PageHead title="Join map">
        <label className="row">
          <input
            type="checkbox"
            checked={Boolean(parameters.overlaps)}
            onChange={({ target }) => change({ overlaps: target.checked ? "yes" : "" })}
          />
          Overlaps too
        </label>
        <Select
          label="Source"
          none="All sources"
          options={sources}
          value={parameters.source ?? ""}
          onChange={({ target }) => change({ ...afresh, source: target.value })}
        />
        <ResourcePicker
          label="Go to a table"
          onPick={({ id, source }) => change({ ...afresh, source, around: id })}
        />
        <ExportButton source={parameters.source} />
      </PageHead>
      <Answer
        query={{ data: query.data?.filter(isWanted), error: query.error }}
        empty="No joins have been found here"
      >
        {(joins) => <MapOf joins={joins} />}
      </Answer>
    </div>
  );
}
