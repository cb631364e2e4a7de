import { Link } from "wouter";
import { useIsAtLeast, usePages } from "../../api/hooks";
import type { ListedResource } from "../../api/schemas";
import { ResourceBadges, rowsCell } from "../../parts/labels";
import { Answer, Card, Empty, PageHead } from "../../ui/basics";
import { Grid, type GridColumn } from "../../ui/Grid";

const columns: GridColumn<ListedResource>[] = [
  { title: "Name", cell: ({ id, name }) => <Link href={`/objects/${id}`}>{name}</Link> },
  {
    title: "Description",
    width: "2fr",
    cell: ({ description }) => <span className="clip">{description}</span>,
  },
  {
    title: "Rows",
    width: "8rem",
    isNumber: true,
    cell: rowsCell,
  },
  { title: "Marks", cell: (each) => <ResourceBadges resource={each} /> },
];

export function Objects() {
  const query = usePages<ListedResource>("/data-objects");
  return (
    <div className="page fills">
      <PageHead title="Data objects">
        {useIsAtLeast("analyst") && (
          <Link className="button primary" href="/objects/new">
            New data object
          </Link>
        )}
      </PageHead>
      <Answer query={query}>
        {(items) =>
          items.length > 0 ? (
            <Grid label="Data objects" items={items} columns={columns} more={query.more} />
          ) : (
            <Card>
              <Empty title="There are none yet">
                <p>
                  A data object is a set of tables and the joins between them. Start from one table,
                  click the joins that you want, and get the SQL for a view.
                </p>
              </Empty>
            </Card>
          )
        }
      </Answer>
    </div>
  );
}
