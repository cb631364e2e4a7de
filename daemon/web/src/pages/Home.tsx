import { Link, useLocation } from "wouter";
import { type List, send, withQuery } from "../api/client";
import { useAll, useGet, useIsAtLeast } from "../api/hooks";
import type { FacetCount, Facets, Finding, Source, Tag } from "../api/schemas";
import { count, counted, time, words } from "../format";
import { JobProgress, useUnfinishedJobs } from "../parts/jobs";
import { ResourceLink } from "../parts/labels";
import { SourceForm } from "../parts/SourceForm";
import { Answer, Badge, Card, Empty, PageHead } from "../ui/basics";
import { ActionButton } from "../ui/dialogs";

function countOf(counts: FacetCount[], value: string): number {
  return counts.find((each) => each.value === value)?.count ?? 0;
}

function Sources({ sources, facets }: { sources: Source[]; facets: Facets }) {
  return (
    <Card title="Sources" actions={useIsAtLeast("administrator") && <SourceForm />}>
      <ul className="list">
        {sources.map(({ name, error }) => (
          <li key={name}>
            <Link href={withQuery("/search", { source: name })}>{name}</Link>
            {error && (
              <Badge tone="high" title={error}>
                unreachable
              </Badge>
            )}
            <span className="muted grow">{counted(countOf(facets.source, name), "resource")}</span>
            <Link href={withQuery("/map", { source: name })}>See its joins</Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function SensitiveData({ facets }: { facets: Facets }) {
  const tags = useAll<Tag>("/tags").data ?? [];
  const levels = ["high", "medium", "low"].map((level) => ({
    level,
    found: tags.filter((tag) => tag.sensitivity === level && countOf(facets.tag, tag.name) > 0),
  }));
  return (
    <Card title="Sensitive data">
      {levels.every(({ found }) => found.length === 0) && <Empty title="None has been found" />}
      <ul className="list">
        {levels
          .filter(({ found }) => found.length > 0)
          .map(({ level, found }) => (
            <li key={level}>
              <span className="level muted">{level}</span>
              <span className="row wrap">
                {found.map(({ name }) => (
                  <Link
                    key={name}
                    className={`badge ${level}`}
                    href={withQuery("/search", { tag: name })}
                  >
                    {words(name)} · {count(countOf(facets.tag, name))}
                  </Link>
                ))}
              </span>
            </li>
          ))}
      </ul>
    </Card>
  );
}

function Findings() {
  const query = useGet<List<Finding>>("/findings?limit=8");
  const mayAcknowledge = useIsAtLeast("analyst");
  return (
    <Card title="Recent findings">
      <Answer query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="Nothing has changed">
              <p>When a later crawl finds new columns, fewer rows or broken keys, it shows here.</p>
            </Empty>
          ) : (
            <ul className="list">
              {items.map((finding) => (
                <li key={finding.id}>
                  <span className="grow">
                    {finding.resource ? (
                      <ResourceLink
                        to={{ id: finding.resource, name: finding.resource_name ?? "" }}
                      />
                    ) : (
                      finding.source
                    )}
                    : {finding.message}
                    <br />
                    <small>{time(finding.created_at)}</small>
                  </span>
                  {mayAcknowledge && (
                    <ActionButton
                      look="quiet"
                      action={() => send("POST", `/findings/${finding.id}/acknowledge`)}
                    >
                      Acknowledge
                    </ActionButton>
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Answer>
    </Card>
  );
}

function Figures({ facets }: { facets: Facets }) {
  const objects = countOf(facets.kind, "data_object");
  const figures: [number, string, string][] = [
    [facets.total - objects, "Tables and views", "/search"],
    [countOf(facets.sensitivity, "high"), "With highly sensitive data", "/search?sensitivity=high"],
    [objects, "Data objects", "/objects"],
  ];
  return (
    <div className="figures">
      {figures.map(([value, title, href]) => (
        <Link key={href} className="card" href={href}>
          <strong>{count(value)}</strong>
          {title}
        </Link>
      ))}
    </div>
  );
}

function NoSources() {
  const mayAdd = useIsAtLeast("administrator");
  return (
    <Card>
      <Empty title="The catalog is empty">
        <p>
          {mayAdd
            ? "Add a folder, a bucket or a database. Dovetail profiles each table, tags personal data and finds the joins."
            : "Ask an administrator to add a source, or to give you a role."}
        </p>
        {mayAdd && <SourceForm />}
      </Empty>
    </Card>
  );
}

export function Home() {
  const [, navigate] = useLocation();
  const sources = useAll<Source>("/sources");
  const facets = useGet<Facets>("/facets");
  const jobs = useUnfinishedJobs();
  return (
    <div className="page">
      <PageHead title="Home" />
      <input
        type="search"
        className="big"
        aria-label="Search"
        placeholder="Search tables, columns, descriptions and tags"
        onChange={({ target }) => navigate(withQuery("/search", { q: target.value }))}
      />
      {jobs.length > 0 && (
        <Card title="Running jobs">
          <div className="stack">
            {jobs.map((job) => (
              <JobProgress key={job.id} job={job} />
            ))}
          </div>
        </Card>
      )}
      <Answer query={sources}>
        {(all) =>
          all.length === 0 ? (
            <NoSources />
          ) : (
            <Answer query={facets}>
              {(counts) => (
                <>
                  <Figures facets={counts} />
                  <div className="two-columns">
                    <Sources sources={all} facets={counts} />
                    <SensitiveData facets={counts} />
                  </div>
                  <Findings />
                </>
              )}
            </Answer>
          )
        }
      </Answer>
    </div>
  );
}
