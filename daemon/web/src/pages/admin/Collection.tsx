import type { ReactNode } from "react";
import { send } from "../../api/client";
import { usePages } from "../../api/hooks";
import { Answer, Card, Empty } from "../../ui/basics";
import { type Field, FormButton, type Values } from "../../ui/dialogs";
import { Grid, type GridColumn } from "../../ui/Grid";

export function text<Item>(
  title: string,
  of: (item: Item) => string | null | undefined,
  width?: string,
): GridColumn<Item> {
  return {
    title,
    width,
    cell: (item) => (
      <span className="clip" title={of(item) ?? undefined}>
        {of(item)}
      </span>
    ),
  };
}

interface Props<Item> {
  noun: string;
  path: string;
  columns: GridColumn<Item>[];
  /** What names an item in its address. Without it, none can be deleted. */
  idOf?: (item: Item) => string;
  /** What deleting one does. */
  warning?: string;
  /** With fields, items can be added. Those with a `name` can be edited too. */
  fields?: (item?: Item) => Field[];
  bodyOf?: (values: Values, item?: Item) => object;
  editMethod?: string;
  isFixed?: (item: Item) => boolean;
  onAdded?: (item: Item) => void;
  actions?: (item: Item) => ReactNode;
  /** Above the list. */
  children?: ReactNode;
}

/** A list of the API's, with the ways to change it. */
export function Collection<Item>({
  noun,
  path,
  columns,
  idOf,
  warning,
  fields,
  bodyOf = (values) => values,
  editMethod = "PUT",
  isFixed,
  onAdded,
  actions,
  children,
}: Props<Item>) {
  const query = usePages<Item>(path);
  const controls = (item: Item) => {
    const address = idOf && !isFixed?.(item) && `${path}/${encodeURIComponent(idOf(item))}`;
    const own = fields?.(item) ?? [];
    return (
      <>
        {actions?.(item)}
        {address && own.some(({ name }) => name === "name") && (
          <FormButton
            look="quiet"
            label="Edit"
            title={`Edit ${idOf(item)}`}
            submit="Save"
            fields={own.filter(({ name }) => name !== "name")}
            action={(values) => send(editMethod, address, bodyOf(values, item))}
          />
        )}
        {address && (
          <FormButton
            look="quiet"
            label="Delete"
            title={`Delete this ${noun}?`}
            submit="Delete"
            isDanger
            action={() => send("DELETE", address)}
          >
            <p>{warning ?? "This cannot be undone."}</p>
          </FormButton>
        )}
      </>
    );
  };
  const all =
    idOf || actions
      ? [
          ...columns,
          {
            title: "Actions",
            width: idOf && actions ? "16rem" : "10.5rem",
            isNumber: true,
            cell: controls,
          },
        ]
      : columns;
  return (
    <>
      {(children || fields) && (
        <div className="row end">
          {children}
          {fields && (
            <FormButton
              look="primary"
              label={`Add a ${noun}`}
              title={`Add a ${noun}`}
              submit="Add"
              fields={fields()}
              action={(values) => send<Item>("POST", path, bodyOf(values)).then(onAdded)}
            />
          )}
        </div>
      )}
      <Answer query={query}>
        {(items) =>
          items.length > 0 ? (
            <Grid label={`Each ${noun}`} items={items} columns={all} more={query.more} />
          ) : (
            <Card>
              <Empty title={`There is no ${noun} yet`} />
            </Card>
          )
        }
      </Answer>
    </>
  );
}
