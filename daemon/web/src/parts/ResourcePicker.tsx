import { Combobox, ComboboxItem, ComboboxPopover, ComboboxProvider } from "@ariakit/react";
import { useState } from "react";
import { type List, withQuery } from "../api/client";
import { useGet, useSettled } from "../api/hooks";
import type { ListedResource } from "../api/schemas";

/** Finds a table as one types. */
export function ResourcePicker({
  label,
  anyKind,
  onPick,
}: {
  label: string;
  anyKind?: boolean;
  onPick: (resource: ListedResource) => void;
}) {
  const [text, setText] = useState("");
  const q = useSettled(text.trim());
  const found = useGet<List<ListedResource>>(
    withQuery(q ? "/search" : "/resources", { q, limit: 12 }),
    true,
  );
  const tables =
    found.data?.items.filter((each) => anyKind || each.kind === "table" || each.kind === "view") ??
    [];
  return (
    <ComboboxProvider value={text} setValue={setText}>
      <Combobox aria-label={label} placeholder={label} autoSelect />
      <ComboboxPopover className="popover" gutter={4} sameWidth unmountOnHide aria-label={label}>
        {tables.map((table) => (
          <ComboboxItem
            key={table.id}
            hideOnClick
            focusOnHover
            onClick={() => {
              setText("");
              onPick(table);
            }}
          >
            {table.name} <small>{table.source}</small>
          </ComboboxItem>
        ))}
        {tables.length === 0 && <ComboboxItem disabled>No table matches</ComboboxItem>}
      </ComboboxPopover>
    </ComboboxProvider>
  );
}
