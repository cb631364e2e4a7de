import type { Cardinality, Cell, JoinSide } from "./api/schemas";

export function count(value: number): string {
  return value.toLocaleString("en");
}

export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Only none is 0%, and only all is 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.01) return "<1%";
  return share < 1 && share > 0.99 ? ">99%" : `${Math.round(100 * share)}%`;
}

export function size(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

export function time(iso: string | null | undefined): string {
  return iso ? new Date(iso).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" }) : "";
}

export function cell(value: Cell | undefined): string {
  return value == null ? "" : String(value);
}

export function words(name: string): string {
  return name.replaceAll("_", " ");
}

export function lastPart(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function sideText(side: Pick<JoinSide, "resource" | "columns">): string {
  return `${lastPart(side.resource)}.${side.columns.length > 1 ? `(${side.columns.join(", ")})` : side.columns[0]}`;
}

export const cardinalityMarks: Record<Cardinality, string> = {
  one_one: "1 : 1",
  one_many: "1 : N",
  many_one: "N : 1",
  many_many: "N : M",
};

/** A grid's track that is wide enough for a column's title and its first values. */
export function trackFor(title: string, rows: Cell[][], position: number): string {
  const lengths = rows.slice(0, 100).map((row) => cell(row[position]).length);
  return `minmax(${3 + 0.56 * Math.min(36, Math.max(title.length, ...lengths))}rem, 1fr)`;
}
