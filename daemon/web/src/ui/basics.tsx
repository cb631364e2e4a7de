import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link, useLocation } from "wouter";

export function Button({
  look,
  ...rest
}: ComponentProps<"button"> & { look?: "primary" | "danger" | "quiet" }) {
  return <button type="button" className={`button ${look ?? ""}`} {...rest} />;
}

export function IconButton({ label, ...rest }: ComponentProps<"button"> & { label: string }) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest} />
  );
}

export function Badge({ tone, ...rest }: ComponentProps<"span"> & { tone?: string }) {
  return <span className={`badge ${tone ?? ""}`} {...rest} />;
}

export function Card({
  title,
  actions,
  children,
}: {
  title?: string;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="card" aria-label={title}>
      {title && (
        <header>
          <h2>{title}</h2>
          {actions}
        </header>
      )}
      {children}
    </section>
  );
}

export function PageHead({
  title,
  above,
  badges,
  children,
}: {
  title: string;
  above?: ReactNode;
  badges?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <header className="page-head">
      <title>{`${title} · Dovetail`}</title>
      <div>
        {above && <div className="muted">{above}</div>}
        <div className="row">
          <h1>{title}</h1>
          {badges}
        </div>
      </div>
      <div className="row">{children}</div>
    </header>
  );
}

const icons = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notice({
  tone = "info",
  children,
}: {
  tone?: keyof typeof icons;
  children: ReactNode;
}) {
  const Icon = icons[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function Failure({ error }: { error: Error | null }) {
  return error && <Notice tone="error">{error.message}</Notice>;
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading" role="status">
      Loading…
    </div>
  );
}

/** Shows the answer to a query, or that it is loading, is an empty list, or has failed. */
export function Answer<Data>({
  query,
  empty,
  children,
}: {
  query: { data: Data | undefined; error: Error | null };
  empty?: string;
  children: (data: Data) => ReactNode;
}) {
  if (query.error) return <Failure error={query.error} />;
  if (query.data === undefined) return <Loading />;
  return empty && Array.isArray(query.data) && query.data.length === 0 ? (
    <Empty title={empty} />
  ) : (
    children(query.data)
  );
}

/** Links that look like tabs, since each view has its own address. */
export function Tabs({ links }: { links: [title: string, href: string][] }) {
  const [location] = useLocation();
  return (
    <nav className="tabs" aria-label="Views">
      {links.map(([title, href]) => (
        <Link key={href} href={href} aria-current={href === location ? "page" : undefined}>
          {title}
        </Link>
      ))}
    </nav>
  );
}

export function Bar({ share, tone }: { share: number; tone?: string }) {
  return (
    <span className={`bar ${tone ?? ""}`} aria-hidden>
      <span style={{ width: `${share > 0 ? Math.max(2, 100 * share) : 0}%` }} />
    </span>
  );
}

export function Estimate({ exact, children }: { exact: boolean; children: ReactNode }) {
  return exact ? children : <span title="An estimate">≈ {children}</span>;
}

/** Those without a value are left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }) {
  const given = Object.entries(of).filter(
    ([, value]) => value != null && value !== "" && value !== false,
  );
  return (
    <dl className="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Select({
  label,
  options,
  ...rest
}: ComponentProps<"select"> & { label: string; options: readonly string[]; none?: string }) {
  const { none, ...attributes } = rest;
  return (
    <select aria-label={label} {...attributes}>
      {none !== undefined && <option value="">{none}</option>}
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}
