import { ChevronDown, ChevronRight } from "lucide-react";
import { withQuery } from "../api/client";
import { useGet, usePages, useParameters, useSettled } from "../api/hooks";
import type { FacetCount, Facets, ListedResource } from "../api/schemas";
import { count, counted, size, words } from "../format";
import { ResourceBadges, ResourceLink, rowsCell } from "../parts/labels";
import { Answer, PageHead } from "../ui/basics";
import { Grid, type GridColumn } from "../ui/Grid";

const mostChoices = 200;

const columns: GridColumn<ListedResource>[] = [
  {
    title: "Name",
    width: "minmax(12rem, 2fr)",
    cell: (each) => (
      <>
        <ResourceLink to={each} />
        <span className="muted clip">{each.description}</span>
      </>
    ),
  },
  {
    title: "Source",
    width: "minmax(5rem, 0.6fr)",
    cell: (each) => <span className="clip">{each.source}</span>,
  },
  {
    title: "Format",
    width: "6.5rem",
    cell: (each) => (each.kind === "table" ? each.format : words(each.kind)),
  },
  {
    title: "Rows",
    width: "6rem",
    isNumber: true,
    cell: rowsCell,
  },
  {
    title: "Size",
    width: "5.5rem",
    isNumber: true,
    cell: ({ bytes }) => (bytes ? size(bytes) : ""),
  },
  {
    title: "Marks",
    width: "minmax(9.5rem, 1fr)",
    cell: (each) => <ResourceBadges resource={each} />,
  },
];

const sorts = {
  "": "Best match",
  name: "Name",
  "-rows": "Most rows",
  "-size": "Largest",
  "-columns": "Most columns",
};

function Facet({ name, counts }: { name: string; counts: FacetCount[] }) {
  const [parameters, change] = useParameters();
  if (counts.length === 0) return null;
  return (
    <section>
      <h2>{name === "folder" ? "virtual folder" : name}</h2>
      {counts
        .toSorted((a, b) => b.count - a.count)
        .slice(0, mostChoices)
        .map(({ value, count: found }) => (
          <button
            key={value}
            type="button"
            className="choice"
            aria-pressed={parameters[name] === value}
            onClick={() => change({ [name]: parameters[name] === value ? "" : value })}
          >
            <span className="clip grow">{words(value)}</span>
            <small>{count(found)}</small>
          </button>
        ))}
    </section>
  );
}

/** A source, or a path in it. Only the branch that leads to the chosen one is open. */
function Branch({
  source,
  path,
  parent,
  found,
}: {
  source: string;
  path: string;
  parent: string;
  found: number;
}) {
  const [parameters, change] = useParameters();
  const chosenPath = parameters.path ?? "";
  const isOpen = parameters.source === source && chosenPath.startsWith(path);
  const isChosen = isOpen && chosenPath === path;
  const below =
    useGet<Facets>(isOpen ? withQuery("/facets", { source, path }) : null).data?.path ?? [];
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <li>
      <button
        type="button"
        className="choice"
        aria-pressed={isChosen}
        onClick={() =>
          change(isChosen ? { source: path && source, path: parent } : { source, path })
        }
      >
        <Chevron />
        <span className="clip grow">{path ? path.slice(parent.length, -1) : source}</span>
        <small>{count(found)}</small>
      </button>
      {isOpen && below.length > 0 && (
        <ul>
          {below.slice(0, mostChoices).map((each) => (
            <Branch
              key={each.value}
              source={source}
              path={each.value}
              parent={path}
              found={each.count}
            />
          ))}
        </ul>
      )}
    </li>
  );
}

export function Search() {
  const [parameters, change] = useParameters();
  const { sort, ...rest } = parameters;
  const filter = { ...rest, q: useSettled(parameters.q?.trim()) };
  const found = usePages<ListedResource>(
    withQuery(filter.q ? "/search" : "/resources", { ...filter, sort }),
    500,
  );
  const facets = useGet<Facets>(withQuery("/facets", filter), true).data;
  const sources = useGet<Facets>("/facets").data?.source ?? [];
  return (
    <div className="page fills">
      <PageHead
        title="Catalog"
        badges={
          facets && (
            <span className="muted" role="status">
              {counted(facets.total, "resource")}
            </span>
          )
        }
      />
      <div className="row">
        <input
          type="search"
          className="big"
          autoFocus
          aria-label="Search"
          placeholder="Search tables, columns, descriptions and tags"
          value={parameters.q ?? ""}
          onChange={({ target }) => change({ q: target.value }, true)}
        />
        <select
          aria-label="Sort by"
          value={sort ?? ""}
          onChange={({ target }) => change({ sort: target.value })}
        >
          {Object.entries(sorts).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
      </div>
      <div className="beside left">
        <aside className="facets" aria-label="Filters">
          <section>
            <h2>Folders</h2>
            <ul>
              {sources.map((each) => (
                <Branch key={each.value} source={each.value} path="" parent="" found={each.count} />
              ))}
            </ul>
          </section>
          {facets &&
            (["sensitivity", "kind", "folder", "tag"] as const).map((name) => (
              <Facet key={name} name={name} counts={facets[name]} />
            ))}
        </aside>
        <Answer query={found} empty="Nothing matches">
          {(items) => <Grid label="Resources" items={items} columns={columns} more={found.more} />}
        </Answer>
      </div>
    </div>
  );
}
