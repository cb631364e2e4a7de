import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { isUnfinished, type List, send } from "../api/client";
import type { Job } from "../api/schemas";
import { count, counted, words } from "../format";
import { Badge, Bar } from "../ui/basics";

export function useUnfinishedJobs(): Job[] {
  const query = useQuery({
    queryKey: ["unfinished jobs"],
    queryFn: async () =>
      (await send<List<Job>>("GET", "/jobs?limit=50")).items.filter(isUnfinished),
    refetchInterval: ({ state }) => (state.data?.length ? 700 : 5000),
  });
  return query.data ?? [];
}

/** Reads everything on the screen again whenever a job ends. */
export function useRefreshAfterJobs(jobs: Job[]): void {
  const client = useQueryClient();
  const ids = jobs.map((job) => job.id).join();
  const before = useRef("");
  useEffect(() => {
    if (before.current.split(",").some((id) => !ids.includes(id))) void client.invalidateQueries();
    before.current = ids;
  }, [ids, client]);
}

const tones = { pending: "", running: "low", success: "good", error: "high", cancelled: "medium" };

export function JobStatus({ job }: { job: Job }) {
  return <Badge tone={tones[job.status]}>{job.status}</Badge>;
}

export function JobProgress({ job }: { job: Job }) {
  const { progress } = job;
  return (
    <div className="share">
      <span>
        {words(job.type)} of {job.source}
      </span>
      <span className="muted">
        {progress
          ? `${progress.stage} · ${count(progress.resources_done)} of ${counted(progress.resources_total, "resource")}`
          : job.status}
      </span>
      <Bar share={progress?.bytes_total ? progress.bytes_done / progress.bytes_total : 0} />
    </div>
  );
}
