#include "catalog/store/migrations.h"

#include <array>
#include <format>
#include "catalog/model/failure.h"

namespace dovetail::catalog {
namespace {

constexpr const char* format_1 = R"(
  -- What crawls found.
  CREATE TABLE sources (
    name TEXT PRIMARY KEY,
    location TEXT NOT NULL UNIQUE,
    writable INTEGER NOT NULL DEFAULT 0,
  options BLOB NOT NULL DEFAULT x'00',
  removed INTEGER NOT NULL DEFAULT 0,
  last_listed TEXT NOT NULL DEFAULT '',
  complete INTEGER NOT NULL DEFAULT 1,
    error TEXT
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE skipped (
    source TEXT NOT NULL REFERENCES sources,
    locator TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (source, locator)
  ) STRICT, WITHOUT ROWID;

  -- Of the files that may belong to a collection.
CREATE TABLE file_schemas (
  source TEXT NOT NULL REFERENCES sources,
  locator TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  signature TEXT NOT NULL,
  PRIMARY KEY (source, locator)
) STRICT, WITHOUT ROWID;

CREATE TABLE resources (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL REFERENCES sources,
    locator TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL DEFAULT 'table',
    format TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,  -- As last listed; of a data object, its graph.
  profiled_fingerprint TEXT,  -- Empty once something that it is derived from has changed.
    header_in_doubt INTEGER NOT NULL DEFAULT 0,
  comment TEXT NOT NULL DEFAULT '',
  mounted INTEGER NOT NULL DEFAULT 0,
  files INTEGER NOT NULL DEFAULT 0,
  is_snapshots INTEGER NOT NULL DEFAULT 0,
  details BLOB NOT NULL DEFAULT x'00',
  crashes INTEGER NOT NULL DEFAULT 0,  -- Of the process, while it read this content.
  rows INTEGER,
  columns INTEGER NOT NULL DEFAULT 0,
  first_seen TEXT NOT NULL DEFAULT (strftime('%FT%H:%M:%fZ')),
  last_read TEXT,
  missing INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    status TEXT GENERATED ALWAYS AS (CASE
      WHEN missing THEN 'missing'
      WHEN error IS NOT NULL THEN 'failed'
      WHEN profiled_fingerprint IS NULL THEN 'pending'
      ELSE 'ok' END)
  ) STRICT;
  CREATE INDEX resources_by_name ON resources (source, name);

CREATE TABLE collections (
  resource INTEGER PRIMARY KEY REFERENCES resources,
  parts BLOB NOT NULL
) STRICT;

-- The last change to each resource, so that what is held in memory can catch up.
CREATE TABLE changed (
  revision INTEGER PRIMARY KEY AUTOINCREMENT,
  resource INTEGER NOT NULL UNIQUE
) STRICT;
CREATE TRIGGER resource_added AFTER INSERT ON resources BEGIN
  DELETE FROM changed WHERE resource = new.id;
  INSERT INTO changed (resource) VALUES (new.id);
END;
CREATE TRIGGER resource_changed AFTER UPDATE ON resources BEGIN
  DELETE FROM changed WHERE resource = new.id;
  INSERT INTO changed (resource) VALUES (new.id);
END;
CREATE TRIGGER resource_deleted AFTER DELETE ON resources BEGIN
  DELETE FROM changed WHERE resource = old.id;
  INSERT INTO changed (resource) VALUES (old.id);
END;

  -- What was inferred. All of it can be made again from the sources.
  CREATE TABLE columns (
    resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
    name TEXT NOT NULL,
    position INTEGER NOT NULL,
    type TEXT NOT NULL,
    PRIMARY KEY (resource, name)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE profiles (
    resource INTEGER PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
    profile BLOB NOT NULL  -- See encoding.h for every blob.
  ) STRICT;

  CREATE TABLE key_sketches (
    resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
    position INTEGER NOT NULL,
    outline BLOB NOT NULL,  -- The column's profile without its lists.
    sketch BLOB NOT NULL,
    PRIMARY KEY (resource, position)
  ) STRICT;

  CREATE TABLE suggested_tags (
    resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
    column_name TEXT NOT NULL,
    tag TEXT NOT NULL,
    sensitivity TEXT NOT NULL,
    confidence REAL NOT NULL,
    reason TEXT NOT NULL,
    origin TEXT NOT NULL,  -- 'profile', 'definition' or 'join'.
    PRIMARY KEY (resource, column_name, tag)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX suggested_tags_from_joins ON suggested_tags (resource) WHERE origin = 'join';

  CREATE TABLE suggested_joins (
    id INTEGER PRIMARY KEY,
    from_resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
    to_resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
    suggestion BLOB NOT NULL
  ) STRICT;
  CREATE INDEX suggested_joins_by_from ON suggested_joins (from_resource);
  CREATE INDEX suggested_joins_by_to ON suggested_joins (to_resource);

  -- Resources that changed since joins were last inferred.
  CREATE TABLE awaiting_joins (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT,
  resource INTEGER NOT NULL UNIQUE REFERENCES resources ON DELETE CASCADE
) STRICT;

CREATE TABLE history (
  sequence INTEGER PRIMARY KEY,
  resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
  time TEXT NOT NULL DEFAULT (strftime('%FT%H:%M:%fZ')),
  fingerprint TEXT NOT NULL,
  summary BLOB NOT NULL
) STRICT;
CREATE INDEX history_by_resource ON history (resource, sequence, time);

CREATE TABLE findings (
  sequence INTEGER PRIMARY KEY,
  id INTEGER NOT NULL UNIQUE DEFAULT (random()),
  identity INTEGER NOT NULL UNIQUE,  -- Of what it is about, and its basis.
  kind TEXT NOT NULL,
  message TEXT NOT NULL,
  column_name TEXT NOT NULL,
  former_column TEXT NOT NULL,
  source TEXT NOT NULL REFERENCES sources,
  resource INTEGER REFERENCES resources ON DELETE CASCADE,
  other INTEGER REFERENCES resources,
  created_at TEXT NOT NULL DEFAULT (strftime('%FT%H:%M:%fZ')),
  acknowledged_by TEXT,
  sent INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX findings_by_resource ON findings (resource);
CREATE INDEX findings_unsent ON findings (sequence) WHERE NOT sent;

CREATE TABLE join_measures (
  resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
  basis BLOB NOT NULL,  -- What was joined, and how.
  exact INTEGER NOT NULL,
  measure BLOB NOT NULL,
  PRIMARY KEY (resource, basis)
) STRICT, WITHOUT ROWID;

CREATE VIRTUAL TABLE search USING fts5(
  name, columns, description, tags, doubtful_columns, content = '', contentless_delete = 1,
    tokenize = 'unicode61 remove_diacritics 2 tokenchars _');

  -- What people said. No crawl writes here.
  CREATE TABLE descriptions (
    resource INTEGER PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
    description TEXT NOT NULL
  ) STRICT;

  CREATE TABLE column_descriptions (
  resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
  column_name TEXT NOT NULL,
  description TEXT NOT NULL,
  PRIMARY KEY (resource, column_name)
) STRICT, WITHOUT ROWID;

CREATE TABLE stewardship (
  resource INTEGER PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
  owner TEXT NOT NULL,
  standing TEXT NOT NULL
) STRICT;

CREATE TABLE overrides (
  resource INTEGER PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
  overrides BLOB NOT NULL
) STRICT;

CREATE TABLE tag_domains (name TEXT PRIMARY KEY, description TEXT NOT NULL) STRICT;
CREATE TABLE tag_definitions (name TEXT PRIMARY KEY, definition BLOB NOT NULL) STRICT;

-- The column's name is empty for a tag on the resource itself.
CREATE TABLE tag_decisions (
  resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
  column_name TEXT NOT NULL,
  tag TEXT NOT NULL,
  sensitivity TEXT NOT NULL,
  state TEXT NOT NULL,
  PRIMARY KEY (resource, column_name, tag)
) STRICT, WITHOUT ROWID;

CREATE TABLE join_decisions (
  id INTEGER PRIMARY KEY,
  from_resource INTEGER NOT NULL REFERENCES resources,
  to_resource INTEGER NOT NULL REFERENCES resources,
  decided BLOB NOT NULL,
  orphans INTEGER NOT NULL DEFAULT 0  -- When they were last counted.
) STRICT;
CREATE INDEX join_decisions_by_from ON join_decisions (from_resource);
CREATE INDEX join_decisions_by_to ON join_decisions (to_resource);

CREATE TABLE data_objects (
  resource INTEGER PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
  version INTEGER NOT NULL,
  owner TEXT REFERENCES users ON DELETE SET NULL,
  definition BLOB NOT NULL
) STRICT;

CREATE TABLE derivations (
  resource INTEGER PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
  schema TEXT NOT NULL,
  is_valid INTEGER NOT NULL,
  owner TEXT REFERENCES users ON DELETE SET NULL,
  definition BLOB NOT NULL,
  extract BLOB NOT NULL DEFAULT x'00'
) STRICT;

CREATE TABLE saved_filters (
  id INTEGER PRIMARY KEY,
  resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
  name TEXT NOT NULL,
  owner TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  is_public INTEGER NOT NULL,
  query BLOB NOT NULL
) STRICT;
CREATE INDEX saved_filters_by_resource ON saved_filters (resource);

CREATE TABLE publications (
  resource INTEGER PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
  name TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX publications_by_name ON publications (name);

CREATE TABLE dimensions (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  resource INTEGER NOT NULL REFERENCES resources,
  inherits INTEGER NOT NULL,
  version INTEGER NOT NULL,
  size INTEGER NOT NULL,
  hierarchies BLOB NOT NULL
) STRICT;

-- All that its values came from, whatever its resource has been changed to since.
CREATE TABLE dimension_origins (
  dimension INTEGER NOT NULL REFERENCES dimensions ON DELETE CASCADE,
  resource INTEGER NOT NULL REFERENCES resources,
  PRIMARY KEY (dimension, resource)
) STRICT, WITHOUT ROWID;

-- What data objects, derivations, and the views that we created, are made from.
CREATE TABLE members (
  resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
  member INTEGER NOT NULL REFERENCES resources,
  PRIMARY KEY (resource, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_member ON members (member);

CREATE TABLE column_origins (
  resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
  column_name TEXT NOT NULL,
  member INTEGER NOT NULL REFERENCES resources,
  member_column TEXT NOT NULL,
  PRIMARY KEY (resource, column_name, member, member_column)
) STRICT, WITHOUT ROWID;

CREATE TABLE view_files (
  resource INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
  file TEXT NOT NULL,
  PRIMARY KEY (resource, file)
) STRICT, WITHOUT ROWID;

CREATE VIEW own_tags AS
  SELECT resource, column_name, tag, sensitivity, confidence, 'suggested' AS state, reason
  FROM suggested_tags AS s WHERE NOT EXISTS (
    SELECT 1 FROM tag_decisions AS d
    WHERE (d.resource, d.column_name, d.tag) = (s.resource, s.column_name, s.tag))
  UNION ALL
  SELECT d.resource, column_name, tag, sensitivity, state = 'accepted', state, 'a person decided'
  FROM tag_decisions AS d WHERE column_name = ''
    OR EXISTS (SELECT 1 FROM columns AS c WHERE (c.resource, name) = (d.resource, column_name));

-- A column has its own tags, and those of the columns that it comes from.
CREATE VIEW column_tags AS
  SELECT * FROM own_tags
  UNION ALL
  SELECT o.resource, o.column_name, tag, sensitivity, confidence, state,
         'the column that it comes from has it'
  FROM column_origins AS o
  CROSS JOIN own_tags AS t ON t.resource = member AND t.column_name = member_column
  WHERE state != 'rejected';

-- Work and access.
  CREATE TABLE jobs (
    sequence INTEGER PRIMARY KEY,
    id INTEGER NOT NULL UNIQUE DEFAULT (random()),
    type TEXT NOT NULL,
    source TEXT NOT NULL REFERENCES sources,
    resource INTEGER REFERENCES resources ON DELETE CASCADE,
    incremental INTEGER NOT NULL,
  details BLOB NOT NULL,
  user TEXT,
  result INTEGER,
  cancelling INTEGER NOT NULL DEFAULT 0,
  scheduled INTEGER NOT NULL DEFAULT 0,
  attempts INTEGER NOT NULL DEFAULT 0,
  crashes INTEGER NOT NULL DEFAULT 0,
  not_before REAL NOT NULL DEFAULT 0,
  report BLOB,
    status TEXT NOT NULL DEFAULT 'pending',
    error TEXT,
    created_at TEXT NOT NULL DEFAULT (strftime('%FT%H:%M:%fZ')),
    started_at TEXT,
    finished_at TEXT
  ) STRICT;
  CREATE INDEX jobs_by_status ON jobs (status, resource);
CREATE INDEX jobs_by_resource ON jobs (resource);

  CREATE TABLE schedules (
  id INTEGER PRIMARY KEY,
  source TEXT NOT NULL REFERENCES sources,
  resource INTEGER REFERENCES resources ON DELETE CASCADE,
  user TEXT REFERENCES users ON DELETE CASCADE,
  timing TEXT NOT NULL,
  time_zone TEXT NOT NULL,
  next_run INTEGER NOT NULL,
  last_job INTEGER
) STRICT;

-- The first two grow with each change to what they name. `checked` is how much of `changed` has
-- been looked at for findings.
CREATE TABLE revisions (
  rules INTEGER NOT NULL,
  folders INTEGER NOT NULL,
  checked INTEGER NOT NULL
) STRICT;
INSERT INTO revisions VALUES (0, 0, 0);

CREATE TABLE folders (name TEXT PRIMARY KEY, definition BLOB NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE roles (name TEXT PRIMARY KEY, definition BLOB NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE users (
  name TEXT PRIMARY KEY,
  native_identity TEXT NOT NULL,
  disabled INTEGER NOT NULL,
  password_hash TEXT
) STRICT, WITHOUT ROWID;

CREATE TABLE user_roles (
  user TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  role TEXT NOT NULL REFERENCES roles,
  PRIMARY KEY (user, role)
) STRICT, WITHOUT ROWID;
CREATE INDEX user_roles_by_role ON user_roles (role);

CREATE TABLE tokens (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  user TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  label TEXT NOT NULL,
  is_session INTEGER NOT NULL,
  created_at TEXT NOT NULL DEFAULT (strftime('%FT%H:%M:%fZ')),
  expires_at TEXT
) STRICT;
CREATE INDEX tokens_by_user ON tokens (user);

CREATE TABLE access_requests (
  id INTEGER PRIMARY KEY,
  user TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  resource INTEGER NOT NULL REFERENCES resources,
  reason TEXT NOT NULL,
  state TEXT NOT NULL DEFAULT 'pending',
  decided_by TEXT,
  created_at TEXT NOT NULL DEFAULT (strftime('%FT%H:%M:%fZ')),
  UNIQUE (user, resource)
) STRICT;

CREATE TABLE audit (
  id INTEGER PRIMARY KEY,
  time TEXT NOT NULL DEFAULT (strftime('%FT%H:%M:%fZ')),
  kind TEXT NOT NULL,
  user TEXT NOT NULL,
  action TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;
CREATE TRIGGER audit_unchanged BEFORE UPDATE ON audit BEGIN
  SELECT raise(ABORT, 'the audit log is append-only');
END;
CREATE TRIGGER audit_whole BEFORE DELETE ON audit BEGIN
  SELECT raise(ABORT, 'the audit log is append-only');
END;
)";

// Step N turns format N into N + 1. Add steps at the end, and never edit one that was released.
constexpr std::array steps = {format_1};

}  // namespace

void migrate(Database& database) {
  const auto format = database.value<std::size_t>("PRAGMA user_version").value_or(0);
  if (format > steps.size()) {
    throw Failure(std::format(
        "the catalog has format {}, and this version reads up to {}; use a newer dovetail, or "
        "another --state",
        format, steps.size()));
  }
  for (std::size_t step = format; step < steps.size(); ++step) {
    database.script(steps.at(step));
    database.script(std::format("PRAGMA user_version = {}", step + 1));
  }
}

}  // namespace dovetail::catalog
