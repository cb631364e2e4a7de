import {
  keepPreviousData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { useSearchParams } from "wouter";
import { getAll, type List, send, withQuery } from "./client";
import type { Me, RoleKind } from "./schemas";

/** A null path asks for nothing. With `keep`, the last answer stays until the next has come. */
export function useGet<Answer>(path: string | null, keep = false) {
  return useQuery({
    queryKey: [path],
    queryFn: () => send<Answer>("GET", path ?? ""),
    enabled: path !== null,
    placeholderData: keep ? keepPreviousData : undefined,
  });
}

export function useAll<Item>(path: string | null) {
  return useQuery({
    queryKey: [path, "all"],
    queryFn: () => getAll<Item>(path ?? ""),
    enabled: path !== null,
  });
}

/** Empty until the list has come. */
export function useNames(path: string): string[] {
  return useAll<{ name: string }>(path).data?.map(({ name }) => name) ?? [];
}

/** A list that is fetched as far as it is looked at. */
export function usePages<Item>(path: string, limit = 200) {
  const query = useInfiniteQuery({
    queryKey: [path, "pages"],
    queryFn: ({ pageParam }) =>
      send<List<Item>>("GET", withQuery(path, { limit, cursor: pageParam })),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
  const data = useMemo(() => query.data?.pages.flatMap((page) => page.items), [query.data]);
  const more =
    query.hasNextPage && !query.isFetching ? () => void query.fetchNextPage() : undefined;
  return { data, error: query.error, more };
}

/** A change, after which everything on the screen is read again. */
export function useChange<Input = void, Result = unknown>(
  change: (input: Input) => Promise<Result>,
) {
  const client = useQueryClient();
  return useMutation({ mutationFn: change, onSettled: () => client.invalidateQueries() });
}

const kinds: RoleKind[] = ["guest", "analyst", "steward", "administrator"];

/** Only for leaving out controls that cannot work. The daemon decides. */
export function useIsAtLeast(kind: RoleKind): boolean {
  return kinds.indexOf(useGet<Me>("/me").data?.kind ?? "guest") >= kinds.indexOf(kind);
}

/** The parameters of the address, and a way to change some. An empty value removes one. */
export function useParameters(): [
  Record<string, string>,
  (changes: Record<string, string>, replace?: boolean) => void,
] {
  const [parameters, setParameters] = useSearchParams();
  const values = Object.fromEntries(parameters);
  return [
    values,
    (changes, replace = false) =>
      setParameters(
        Object.entries({ ...values, ...changes }).filter(([, value]) => value),
        { replace },
      ),
  ];
}

export function useSettled<Value>(value: Value, milliseconds = 120): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
