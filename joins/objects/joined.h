#pragma once

#include <functional>
#include <span>
#include <vector>
#include "catalog/model/data_object.h"
#include "catalog/model/resource.h"
#include "catalog/query/plan.h"
#include "catalog/query/table.h"

namespace dovetail::joins {

// The two sides of a join's condition, part by part.
struct JoinKeys {
  std::vector<catalog::Expression> from;
  std::vector<catalog::Expression> to;

  void append(const JoinKeys& more);
  [[nodiscard]] catalog::Expression condition() const;
};

// For messages: "the join of orders.customer_id to customers.id".
std::string label_of(const catalog::MemberJoin& join);

// The columns of all members, each under a name of its own.
using ListColumns = std::function<std::vector<catalog::Column>(access::ResourceId)>;
std::vector<catalog::ObjectColumn> object_columns(const catalog::JoinGraph& graph,
                                                  const ListColumns& list_columns);

// A data object with its members' profiles, both of which must outlive it. Everything here throws
// catalog::Conflict if a key column has gone, or has a type that no longer matches.
struct Joined {
  using NameTable = std::function<catalog::TableName(access::ResourceId)>;

  const catalog::JoinGraph& graph;
  const catalog::Tables& tables;

  [[nodiscard]] const catalog::Table& table(std::string_view alias) const;

  [[nodiscard]] std::vector<catalog::ObjectColumn> columns() const;

  [[nodiscard]] JoinKeys keys(const catalog::MemberJoin& join) const;

  // The joins, giving `fields` under their names. The tables that it names have the columns of the
  // profiles, as their catalog::SqlType.
  [[nodiscard]] catalog::Plan plan(std::span<const catalog::ObjectColumn> fields,
                                   const NameTable& name_table) const;

  // The same, where all members are tables of one database.
  [[nodiscard]] catalog::Plan plan_in_database(std::span<const catalog::ObjectColumn> fields) const;
};

}  // namespace dovetail::joins
