import { lazy, Suspense, useState } from "react";
import { useParameters } from "../../api/hooks";
import type { Answer as Result, Cell, Query, ResourceDetails } from "../../api/schemas";
import { count, time } from "../../format";
import { Answer, Button, Failure, Loading, Notice, Select } from "../../ui/basics";
import { FormButton, lines, Modal } from "../../ui/dialogs";
import { Keep } from "./Keep";
import { Panel } from "./Panel";
import { behind, isNumeric, type QueryProps, quoted, summarizes, useAnswer } from "./query";
import { Rows } from "./Rows";

const Chart = lazy(() => import("./Chart"));

const buckets = ["day", "week", "month", "quarter", "year"];
const afterwards: Record<string, string> = {
  "nothing more": "",
  "running total": "Sum([Value]) OVER (AllPrevious([Axis.X]))",
  "moving average of 3": "Avg([Value]) OVER (LastPeriods(3, [Axis.X]))",
  "change from the period before": "[Value] - Sum([Value]) OVER (Previous([Axis.X]))",
  "change from the year before": "[Value] - Sum([Value]) OVER (PreviousYear([Axis.X]))",
  "share of the total": "[Value] / Sum([Value]) OVER (All([Axis.X]))",
};

function Summarize({ resource, query, setQuery }: QueryProps) {
  const keys = resource.columns.flatMap(({ name, type }) => [
    quoted(name),
    ...(type === "date" || type === "timestamp"
      ? buckets.map((bucket) => `${bucket}(${quoted(name)})`)
      : []),
  ]);
  const measures = resource.columns.flatMap(({ name, type }) =>
    [...(isNumeric(type) ? ["sum", "avg"] : []), "min", "max", "count", "count_distinct"].map(
      (each) => `${each}(${quoted(name)})`,
    ),
  );
  return (
    <FormButton
      label="Summarize"
      title="Summarize"
      submit="Apply"
      fields={[
        {
          name: "axis",
          label: "Group by",
          value: query.group_by?.[0],
          suggestions: keys,
          hint: "A column, month(day), or bin(price, 10).",
        },
        {
          name: "series",
          label: "And by",
          kind: "lines",
          value: query.group_by?.slice(1).join("\n"),
          hint: "One on each line. In a chart, these part the series.",
        },
        {
          name: "measure",
          label: "Measure",
          value: query.measures?.[0] ?? "count(*)",
          suggestions: ["count(*)", ...measures],
        },
        { name: "then", label: "Then its", options: Object.keys(afterwards) },
        {
          name: "more",
          label: "More measures",
          kind: "lines",
          value: query.measures?.slice(1).join("\n"),
        },
        {
          name: "having",
          label: "Only groups where",
          value: query.having,
          hint: "Such as count(*) > 10.",
        },
      ]}
      action={async ({ axis, series, measure, then = "", more, having }) =>
        setQuery({
          filter: query.filter,
          limit: query.limit,
          group_by: lines(`${axis}\n${series}`),
          measures: lines(
            `${measure}${afterwards[then] ? ` THEN ${afterwards[then]} as "${then}"` : ""}\n${more}`,
          ),
          having,
        })
      }
    />
  );
}

function Controls(props: QueryProps) {
  const { query, setQuery } = props;
  return (
    <form
      className="row toolbar"
      onSubmit={(event) => {
        event.preventDefault();
        setQuery({ ...query, filter: String(new FormData(event.currentTarget).get("filter")) });
      }}
    >
      <input
        key={query.filter}
        className="grow"
        name="filter"
        aria-label="Filter"
        placeholder="Filter, such as total > 5 and status = 'open'"
        defaultValue={query.filter}
      />
      <Button type="submit">Filter</Button>
      <Select
        label="Most rows"
        options={[...new Set([100, 5000, 50000, query.limit || 5000])].map(String)}
        none="All rows"
        value={query.limit === 0 ? "" : (query.limit ?? 5000)}
        onChange={({ target }) => setQuery({ ...query, limit: Number(target.value) })}
      />
      <label className="row">
        <input
          type="checkbox"
          checked={query.distinct ?? false}
          onChange={({ target }) => setQuery({ ...query, distinct: target.checked, order_by: [] })}
        />
        Distinct
      </label>
      <Button look="quiet" onClick={() => setQuery({})}>
        Reset
      </Button>
    </form>
  );
}

function Counts({ answer }: { answer: Result }) {
  return (
    <details>
      <summary>
        {count(answer.rows.length)} shown, {count(answer.matching_rows)} matching,{" "}
        {count(answer.total_rows)} in all{" "}
        <small>
          Read {time(answer.read_at)}. Dates are in {answer.time_zone}.
          {answer.sql && " Open for the SQL."}
        </small>
      </summary>
      {answer.sql && (
        <pre tabIndex={0} className="sent">
          {answer.sql}
        </pre>
      )}
    </details>
  );
}

function Detail({ id, query, onClose }: { id: string; query: Query; onClose: () => void }) {
  return (
    <Modal title="The rows behind it" onClose={onClose}>
      <div className="stack wide">
        <code>{query.filter}</code>
        <Answer query={useAnswer(id, query)}>
          {(answer) => (
            <>
              <Rows answer={answer} />
              <Counts answer={answer} />
            </>
          )}
        </Answer>
      </div>
    </Modal>
  );
}

function queryIn(text = "{}"): Query {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

export default function Explore({ resource }: { resource: ResourceDetails }) {
  const [parameters, setParameters] = useParameters();
  const query = queryIn(parameters.query);
  const props = {
    resource,
    query,
    setQuery: (next: Query) => setParameters({ query: JSON.stringify(next) }),
  };
  const { data: answer, error, isPlaceholderData } = useAnswer(resource.id, query, true);
  const [detail, setDetail] = useState<Query>();
  const [jump, setJump] = useState<{ name: string }>();
  const hasChart = Boolean(query.group_by?.length && query.measures?.length) && !isPlaceholderData;
  const drill = (row: Cell[]) => answer && setDetail(behind(query, answer, row));
  return (
    <div className="beside">
      <div className="stack tight explorer">
        <Controls {...props} />
        <div className="row">
          <Summarize {...props} />
          <Keep {...props} />
        </div>
        <Failure error={error} />
        {answer?.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
        {answer && hasChart && (
          <Suspense fallback={<Loading />}>
            <Chart answer={answer} keys={query.group_by?.length ?? 1} onPick={drill} />
          </Suspense>
        )}
        {answer && (
          <Rows
            answer={answer}
            order={query.order_by}
            jump={jump}
            onSort={(order_by) => props.setQuery({ ...query, order_by })}
            onOpen={summarizes(query) ? drill : undefined}
          />
        )}
        {answer ? <Counts answer={answer} /> : !error && <Loading />}
      </div>
      <Panel {...props} onJump={(name) => setJump({ name })} />
      {detail && <Detail id={resource.id} query={detail} onClose={() => setDetail(undefined)} />}
    </div>
  );
}
