import { apiRoot, isUnfinished, send, withQuery } from "../../api/client";
import { useAll, useGet, useIsAtLeast, useParameters } from "../../api/hooks";
import type { Folder, Job, Schedule, Source, Tag, TagDomain } from "../../api/schemas";
import { counted, time, words } from "../../format";
import { JobProgress, JobStatus } from "../../parts/jobs";
import { ResourceLink } from "../../parts/labels";
import { SourceForm } from "../../parts/SourceForm";
import { Answer, Badge, Button, Facts, Notice, Select } from "../../ui/basics";
import { ActionButton, type Field, filled, lines, Modal } from "../../ui/dialogs";
import { Collection, text } from "./Collection";

function useSourceNames(): string[] {
  return useAll<Source>("/sources").data?.map(({ name }) => name) ?? [];
}

export function Sources() {
  const [parameters, change] = useParameters();
  const chosen = useAll<Source>("/sources").data?.find(({ name }) => name === parameters.skipped);
  const close = () => change({ skipped: "" });
  return (
    <Collection<Source>
      noun="source"
      path="/sources"
      idOf={({ name }) => name}
      warning="Its profiles are erased. Its files stay, and so does what people wrote."
      columns={[
        text("Name", ({ name }) => name),
        text("Path", ({ path }) => path, "2fr"),
        {
          title: "State",
          width: "8rem",
          cell: ({ error, complete }) => (
            <Badge tone={complete ? "good" : "high"} title={error}>
              {error ? "unreachable" : complete ? "complete" : "incomplete"}
            </Badge>
          ),
        },
        {
          title: "Skipped",
          width: "7rem",
          cell: ({ name, skipped }) =>
            skipped.length > 0 && (
              <button type="button" className="link" onClick={() => change({ skipped: name })}>
                {counted(skipped.length, "file")}
              </button>
            ),
        },
      ]}
      actions={(source) => (
        <>
          <ActionButton
            look="quiet"
            action={() => send("POST", "/jobs", { type: "crawl", source: source.name })}
          >
            Crawl
          </ActionButton>
          <SourceForm source={source} />
        </>
      )}
    >
      <SourceForm />
      {chosen && (
        <Modal title={`Skipped in ${chosen.name}`} onClose={close}>
          <ul className="reasons">
            {chosen.skipped.slice(0, 1000).map(({ path, reason }) => (
              <li key={path}>
                {path}: {reason}
              </li>
            ))}
          </ul>
          <div className="row end">
            <Button onClick={close}>Close</Button>
          </div>
        </Modal>
      )}
    </Collection>
  );
}

export function Schedules() {
  const sources = useSourceNames();
  return (
    <Collection<Schedule>
      noun="schedule"
      path="/schedules"
      idOf={({ id }) => id}
      bodyOf={filled}
      columns={[
        {
          title: "Of",
          cell: ({ source, resource }) =>
            resource ? (
              <ResourceLink to={{ id: resource, name: `A resource of ${source}` }} />
            ) : (
              source
            ),
        },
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
        { name: "time_zone", label: "Time zone", suggestions: Intl.supportedValuesOf("timeZone") },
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
      <div className="row end">
        <Button onClick={onClose}>Close</Button>
      </div>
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
        {
          title: "Of",
          cell: ({ source, resource }) =>
            resource ? (
              <ResourceLink to={{ id: resource, name: `A resource of ${source}` }} />
            ) : (
              source
            ),
        },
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

export const nameField: Field = { name: "name", label: "Name", required: true };

export function Tags() {
  const domains = useAll<TagDomain>("/tag-domains").data?.map(({ name }) => name) ?? [];
  const isSteward = useIsAtLeast("steward");
  const fields = (tag?: Tag): Field[] => [
    nameField,
    { name: "domain", label: "Domain", options: domains, value: tag?.domain },
    {
      name: "sensitivity",
      label: "Sensitivity",
      options: ["none", "low", "medium", "high"],
      value: tag?.sensitivity,
    },
    { name: "description", label: "Description", value: tag?.description },
    {
      name: "pattern",
      label: "Pattern",
      value: tag?.pattern,
      hint: "A regular expression that whole values fit.",
    },
    {
      name: "words",
      label: "Or words",
      kind: "lines",
      value: tag?.words?.join("\n"),
      hint: "One on each line. With neither, people attach the tag themselves.",
    },
  ];
  return (
    <Collection<Tag>
      noun="tag"
      path="/tags"
      idOf={isSteward ? ({ name }) => name : undefined}
      isFixed={({ kind }) => kind === "built_in"}
      fields={isSteward ? fields : undefined}
      warning="It is removed from every column that has it."
      bodyOf={(values, tag) => ({
        min_length: tag?.min_length,
        max_length: tag?.max_length,
        ...filled(values),
        words: values.words ? lines(values.words) : undefined,
      })}
      columns={[
        text("Name", ({ name }) => name),
        text("Domain", ({ domain }) => domain, "8rem"),
        {
          title: "Sensitivity",
          width: "7rem",
          cell: ({ sensitivity }) => <Badge tone={sensitivity}>{sensitivity}</Badge>,
        },
        text("Kind", ({ kind }) => words(kind), "7rem"),
        text("Description", ({ description }) => description, "2fr"),
      ]}
    />
  );
}

export function Domains() {
  return (
    <Collection<TagDomain>
      noun="domain"
      path="/tag-domains"
      idOf={({ name }) => name}
      columns={[
        text("Name", ({ name }) => name),
        text("Description", ({ description }) => description, "3fr"),
      ]}
      fields={(domain) => [
        nameField,
        { name: "description", label: "Description", value: domain?.description },
      ]}
    />
  );
}

export function Folders() {
  const sources = useSourceNames();
  return (
    <Collection<Folder>
      noun="folder"
      path="/folders"
      idOf={({ name }) => name}
      bodyOf={(values) => ({
        ...filled(values),
        include: lines(values.include),
        exclude: lines(values.exclude),
      })}
      columns={[
        text("Name", ({ name }) => name),
        text("Within", ({ parent }) => parent),
        text("Include", ({ include }) => include.join(", ")),
        text("Exclude", ({ exclude }) => exclude.join(", ")),
      ]}
      fields={(folder) => [
        nameField,
        { name: "source", label: "Source", options: sources, value: folder?.source },
        {
          name: "parent",
          label: "Parent folder",
          value: folder?.parent === folder?.source ? "" : folder?.parent,
        },
        {
          name: "include",
          label: "Include",
          kind: "lines",
          value: folder?.include.join("\n"),
          hint: "A pattern on each line, such as sales/**.",
        },
        { name: "exclude", label: "Exclude", kind: "lines", value: folder?.exclude.join("\n") },
      ]}
    />
  );
}
