import { useState } from "react";
import { useLocation } from "wouter";
import { apiRoot, saveView, send, withQuery } from "../../api/client";
import { useAll, useIsAtLeast } from "../../api/hooks";
import type { SavedFilter } from "../../api/schemas";
import { Answer, Button } from "../../ui/basics";
import { ActionButton, FormButton, Modal, nameField } from "../../ui/dialogs";
import type { QueryProps } from "./query";

function Filters({ resource, setQuery }: QueryProps) {
  const [isOpen, setOpen] = useState(false);
  const filters = useAll<SavedFilter>(isOpen ? `/resources/${resource.id}/filters` : null);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Saved filters</Button>
      {isOpen && (
        <Modal title="Saved filters" onClose={() => setOpen(false)}>
          <Answer query={filters} empty="None yet">
            {(items) => (
              <ul className="list">
                {items.map((filter) => (
                  <li key={filter.id}>
                    <button
                      type="button"
                      className="choice grow"
                      onClick={() => {
                        setQuery(filter.query);
                        setOpen(false);
                      }}
                    >
                      {filter.name}{" "}
                      <small>{filter.public ? `by ${filter.owner}` : "private"}</small>
                    </button>
                    <FormButton
                      label="Rename"
                      look="quiet"
                      title="Rename the filter"
                      submit="Save"
                      fields={[{ ...nameField, value: filter.name }]}
                      action={(values) => send("PATCH", `/filters/${filter.id}`, values)}
                    />
                    <ActionButton
                      look="quiet"
                      action={() => send("DELETE", `/filters/${filter.id}`)}
                    >
                      Delete
                    </ActionButton>
                  </li>
                ))}
              </ul>
            )}
          </Answer>
        </Modal>
      )}
    </>
  );
}

/** The ways to keep what is on the screen. */
export function Keep(props: QueryProps) {
  const {
    resource: { id },
    query,
  } = props;
  const [, navigate] = useLocation();
  const kinds = [
    "private filter",
    ...(useIsAtLeast("analyst") ? ["public filter", "view", "extract"] : []),
  ];
  const save = async (name?: string, kind = "", schema?: string) => {
    if (kind.endsWith("filter"))
      return send("POST", `/resources/${id}/filters`, {
        name,
        public: kind === "public filter",
        query,
      });
    const page = await saveView({
      name,
      schema,
      inputs: [{ resource: id }],
      query: { ...query, limit: 0 },
      stored: kind === "extract",
    });
    navigate(page);
  };
  return (
    <>
      <Filters {...props} />
      <span className="grow" />
      <FormButton
        label="Export"
        title="Export the visible columns"
        submit="Download"
        fields={[
          { name: "format", label: "Format", options: ["csv", "tsv", "psv", "xlsx", "parquet"] },
          { name: "rows", label: "Rows", options: ["all that match", "as shown"] },
        ]}
        action={async ({ format, rows }) =>
          window.location.assign(
            withQuery(`${apiRoot}/resources/${id}/rows`, {
              format,
              query: JSON.stringify({
                ...query,
                limit: rows === "as shown" ? (query.limit ?? 5000) : 0,
              }),
            }),
          )
        }
      />
      <FormButton
        label="Save as"
        title="Save these settings"
        submit="Save"
        fields={[
          nameField,
          {
            name: "kind",
            label: "As a",
            options: kinds,
            hint: "A view follows its source. An extract is stored, and a job refreshes it.",
          },
          {
            name: "schema",
            label: "Schema",
            hint: "Of a view or an extract. Empty for the default.",
          },
        ]}
        action={({ name, kind, schema }) => save(name, kind, schema)}
      />
    </>
  );
}
