import { useState } from "react";
import type { Column } from "../../api/schemas";
import { cell, count } from "../../format";
import { Answer, Button, Card, Facts, Select } from "../../ui/basics";
import { allOf, equals, isNumeric, type QueryProps, quoted, summarizes, useAnswer } from "./query";

const figures = {
  Minimum: "min",
  Maximum: "max",
  Mean: "avg",
  Sum: "sum",
  "Standard deviation": "stddev",
  Variance: "variance",
};

function Details({ resource, query, setQuery, column }: QueryProps & { column: Column }) {
  const [limit, setLimit] = useState(1000);
  const name = quoted(column.name);
  const { filter } = query;
  const top = useAnswer(resource.id, {
    filter,
    group_by: [`${name} as value`],
    measures: ["count(*)"],
    order_by: ["2 desc"],
    limit,
  });
  const numbers = useAnswer(
    resource.id,
    isNumeric(column.type)
      ? { filter, measures: Object.values(figures).map((each) => `${each}(${name})`) }
      : null,
  ).data?.rows[0];
  return (
    <div className="stack tight">
      {numbers && (
        <Facts
          of={Object.fromEntries(
            Object.keys(figures).map((title, index) => [title, cell(numbers[index])]),
          )}
        />
      )}
      <div className="row">
        <span className="grow">The commonest</span>
        <Select
          label="Most values"
          options={["100", "1000", "10000"]}
          value={limit}
          onChange={({ target }) => setLimit(Number(target.value))}
        />
      </div>
      <Answer query={top}>
        {({ rows, types }) => (
          <div>
            {rows.map(([value, times], index) => (
              <button
                type="button"
                key={index}
                className="choice"
                onClick={() =>
                  setQuery({ ...query, filter: allOf(filter, equals(name, value, types[0])) })
                }
              >
                <span className="grow clip">{value === null ? <em>null</em> : cell(value)}</span>
                <small>{count(Number(times))}</small>
              </button>
            ))}
          </div>
        )}
      </Answer>
    </div>
  );
}

export function Panel({ onJump, ...props }: QueryProps & { onJump: (name: string) => void }) {
  const { resource, query, setQuery } = props;
  const [column, setColumn] = useState<Column>();
  const all = resource.columns.map(({ name }) => quoted(name));
  const shown = query.columns?.length ? query.columns : all;
  // A query that names no column shows them all.
  const isLastShown = (name: string) =>
    all.every((each) => shown.includes(each) === (each === name));
  const toggle = (name: string) =>
    setQuery({
      ...query,
      columns: all.filter((each) => shown.includes(each) !== (each === name)),
      order_by: query.order_by?.filter((key) => key !== name && key !== `${name} desc`),
    });
  return (
    <div className="panel">
      <Card
        title={column?.name ?? "Columns"}
        actions={
          column && (
            <Button look="quiet" onClick={() => setColumn(undefined)}>
              All columns
            </Button>
          )
        }
      >
        {column ? (
          <Details {...props} column={column} />
        ) : (
          <div>
            {resource.columns.map((each) => (
              <div className="row" key={each.name}>
                <input
                  type="checkbox"
                  aria-label={`Show ${each.name}`}
                  disabled={summarizes(query) || isLastShown(quoted(each.name))}
                  checked={shown.includes(quoted(each.name))}
                  onChange={() => toggle(quoted(each.name))}
                />
                <button
                  type="button"
                  className="choice grow"
                  onClick={() => {
                    onJump(each.name);
                    setColumn(each);
                  }}
                >
                  <span className="grow clip">{each.name}</span>
                  <small>{each.type}</small>
                </button>
              </div>
            ))}
          </div>
        )}
      </Card>
    </div>
  );
}
