import type {
  DataObject,
  Join,
  JoinGraph,
  JoinSide,
  MemberJoin,
  MemberKey,
} from "../../api/schemas";
import { lastPart, sideText } from "../../format";

/** A join with its statistics: as it was suggested, or as it was saved. */
export type Measured = Join | DataObject["joins"][number];

/** Each alias with its resource, from the base on. */
export function membersOf(graph: JoinGraph): Map<string, string> {
  const keys = graph.joins.flatMap((join) => [join.from, join.to]);
  return new Map([
    [graph.base_alias, graph.base],
    ...keys.map((key): [string, string] => [key.alias, key.resource]),
  ]);
}

export function freeAlias(graph: JoinGraph | null, name: string): string {
  const taken = new Set(
    [...(graph ? membersOf(graph).keys() : [])].map((alias) => alias.toLowerCase()),
  );
  const stem = lastPart(name).replaceAll(/[^\p{L}\p{N}]+/gu, "_");
  let alias = stem;
  for (let number = 2; taken.has(alias.toLowerCase()); ++number) alias = `${stem}_${number}`;
  return alias;
}

export function withJoin(graph: JoinGraph, join: MemberJoin): JoinGraph {
  return { ...graph, joins: [...graph.joins, join] };
}

/** Also without the members that only that join tied to the base. */
export function withoutJoin(graph: JoinGraph, position: number): JoinGraph {
  const joins = graph.joins.toSpliced(position, 1);
  const reached = new Set([graph.base_alias]);
  for (const alias of reached) {
    for (const { from, to } of joins)
      if (from.alias === alias || to.alias === alias) reached.add(from.alias).add(to.alias);
  }
  return { ...graph, joins: joins.filter(({ from }) => reached.has(from.alias)) };
}

function isSide(key: MemberKey, side: JoinSide): boolean {
  return (
    key.resource === side.resource_id &&
    JSON.stringify(key.columns) === JSON.stringify(side.columns)
  );
}

export function isSameJoin(ours: MemberJoin, known: Join): boolean {
  return isSide(ours.from, known.from) && isSide(ours.to, known.to);
}

/** A suggested join, as it would be added to a member. */
export interface Offer {
  join: Join;
  other: JoinSide;
  added: MemberJoin;
  /** Each row of the member finds several. */
  multiplies: boolean;
}

export function offersFor(graph: JoinGraph, alias: string, joins: Join[]): Offer[] {
  const resource = membersOf(graph).get(alias);
  const own = graph.joins.filter(({ from, to }) => from.alias === alias || to.alias === alias);
  return joins
    .filter((join) => join.state !== "rejected" && !own.some((each) => isSameJoin(each, join)))

    .map((join): Offer => {
      const isChild = join.from.resource_id === resource;
      const other = isChild ? join.to : join.from;
      const keyOf = (side: JoinSide): MemberKey => ({
        resource: side.resource_id,
        columns: side.columns,
        alias: side === other ? freeAlias(graph, other.resource) : alias,
      });
      const multiplies = join.stats?.cardinality.split("_")[isChild ? 1 : 0] === "many";
      return {
        join,
        other,
        multiplies,
        added: { from: keyOf(join.from), to: keyOf(join.to), type: "left" },
      };
    })
    .toSorted(
      (a, b) =>
        Number(a.multiplies) - Number(b.multiplies) ||
        (b.join.confidence ?? 0) - (a.join.confidence ?? 0),
    );
}

export function titleOf({ from, to }: MemberJoin): string {
  return [from, to].map(({ alias, columns }) => sideText({ resource: alias, columns })).join(" = ");
}
