import { apiRoot, isUnfinished, send, withQuery } from "../../api/client";
import { useGet, useNames, useParameters } from "../../api/hooks";
import type { Job, Schedule } from "../../api/schemas";
import { time, words } from "../../format";
import { JobProgress, JobStatus } from "../../parts/jobs";
import { ResourceLink } from "../../parts/labels";
import { Answer, Button, Facts, Notice, Select } from "../../ui/basics";
import { ActionButton, CloseRow, filled, Modal, timeZoneField } from "../../ui/dialogs";
import type { GridColumn } from "../../ui/Grid";
import { Collection, text } from "./Collection";

const subject: GridColumn<Job | Schedule> = {
  title: "Of",
  cell: ({ source, resource }) =>
    resource ? <ResourceLink to={{ id: resource, name: `A resource of ${source}` }} /> : source,
};

export function Schedules() {
  const sources = useNames("/sources");
  return (
    <Collection<Schedule>
      noun="schedule"
      path="/schedules"
      idOf={({ id }) => id}
      bodyOf={filled}
      columns={[
        subject,
        text("When", ({ schedule }) => schedule),
        text("Time zone", (each) => each.time_zone),
        text("Next run", (each) => time(each.next_run)),
      ]}
      fields={() => [
        { name: "source", label: "Source", options: sources },
        {
          name: "schedule",
          label: "When",
          required: true,
          hint: "An interval such as 6h, or a cron line such as 0 3 * * *.",
        },
        timeZoneField,
      ]}
    />
  );
}

function JobLog({ id, onClose }: { id: string; onClose: () => void }) {
  return (
    <Modal title="Job" onClose={onClose}>
      <Answer query={useGet<Job>(`/jobs/${id}`)}>
        {(job) => (
          <>
            <JobProgress job={job} />
            <Facts
              of={{
                Status: <JobStatus job={job} />,
                Started: time(job.started_at),
                Finished: time(job.finished_at),
                "Rows read": job.progress?.rows_read.toLocaleString("en"),
                Retries: job.retries,
              }}
            />
            {job.error && <Notice tone="error">{job.error}</Notice>}
            <pre>{job.log?.join("\n") || "Its log is empty."}</pre>
            {job.type === "export" && job.status === "success" && (
              <a href={`${apiRoot}/jobs/${id}/file`}>Download its file</a>
            )}
          </>
        )}
      </Answer>
      <CloseRow />
    </Modal>
  );
}

export function Jobs() {
  const [{ status = "", type = "", job: chosen }, change] = useParameters();
  return (
    <Collection<Job>
      noun="job"
      path={withQuery("/jobs", { status, type })}
      columns={[
        text("Type", (job) => words(job.type), "9rem"),
        subject,
        { title: "Status", width: "7rem", cell: (job) => <JobStatus job={job} /> },
        text("Queued", (job) => time(job.created_at), "12rem"),
        text("Error", ({ error }) => error),
      ]}
      actions={(job) => (
        <>
          {isUnfinished(job) && (
            <ActionButton look="quiet" action={() => send("POST", `/jobs/${job.id}/cancel`)}>
              Cancel
            </ActionButton>
          )}
          <Button look="quiet" onClick={() => change({ job: job.id })}>
            Log
          </Button>
        </>
      )}
    >
      <Select
        label="Status"
        none="Any status"
        options={["pending", "running", "success", "error", "cancelled"]}
        value={status}
        onChange={({ target }) => change({ status: target.value })}
      />
      <Select
        label="Type"
        none="Any type"
        options={[
          "crawl",
          "profile",
          "tag",
          "infer_joins",
          "refresh_join",
          "generate_view",
          "export",
        ]}
        value={type}
        onChange={({ target }) => change({ type: target.value })}
      />
      {chosen && <JobLog id={chosen} onClose={() => change({ job: "" })} />}
    </Collection>
  );
}
