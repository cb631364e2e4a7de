import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { send } from "../../api/client";
import type { Answer, Cell, ColumnType, Query, ResourceDetails } from "../../api/schemas";

export interface QueryProps {
  resource: ResourceDetails;
  query: Query;
  setQuery: (query: Query) => void;
}

export function useAnswer(id: string, query: Query | null, keep = false) {
  return useQuery({
    queryKey: [id, "query", query],
    queryFn: () => send<Answer>("POST", `/resources/${id}/query`, query),
    enabled: query !== null,
    placeholderData: keep ? keepPreviousData : undefined,
  });
}

export function isNumeric(type?: ColumnType): boolean {
  return type === "integer" || type === "decimal" || type === "float";
}

export function quoted(name: string): string {
  return /^[a-z]\w*$/i.test(name) && !/^(case|not|null|none|true|false|distinct|when)$/i.test(name)
    ? name
    : `"${name.replaceAll('"', '""')}"`;
}

export function summarizes(query: Query): boolean {
  return Boolean(query.group_by?.length || query.measures?.length);
}

/** The condition that an expression, which may end in AS NAME, has this value. */
export function equals(expression: string, value: Cell | undefined, type?: ColumnType): string {
  const bare = expression.replace(/\s+as\s+(\w+|"[^"]*"|\[[^\]]*\])\s*$/i, "");
  const subject = /^\w+(\([^()]*\))?$|^"[^"]*"$/.test(bare) ? bare : `(${bare})`;
  if (value == null) return `${subject} is null`;
  return `${subject} = ${isNumeric(type) || type === "boolean" ? value : `'${String(value).replaceAll("'", "''")}'`}`;
}

export function allOf(...conditions: (string | undefined)[]): string {
  const given = conditions.filter(Boolean);
  return given
    .map((each) => (given.length > 1 && /\bor\b/i.test(each ?? "") ? `(${each})` : each))
    .join(" and ");
}

/** The query for the rows behind one row of a summary. */
export function behind(query: Query, answer: Answer, row: Cell[]): Query {
  const keys = (query.group_by ?? []).map((key, index) =>
    equals(key, row[index], answer.types[index]),
  );
  return { filter: allOf(query.filter, ...keys) };
}
