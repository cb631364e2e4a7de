#include "daemon/jobs/derive.h"

#include <boost/scope/scope_fail.hpp>
#include <chrono>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/store/derivations.h"
#include "catalog/store/derived_tags.h"
#include "catalog/store/history.h"
#include "catalog/store/lineage.h"
#include "catalog/store/recipes.h"
#include "daemon/jobs/attempt.h"
#include "daemon/jobs/outcomes.h"
#include "joins/shaping/datasets.h"
#include "joins/shaping/inquiry.h"
#include "joins/shaping/refresh.h"
#include "profiler/statistics/push_down.h"

namespace dovetail::daemon {
namespace {

namespace fs = std::filesystem;
using access::ResourceId;
using catalog::Database;

profiler::Profiled profile_view(joins::Inquiry& inquiry, const profiler::PassOptions& pass) {
  if (inquiry.server() == nullptr || !inquiry.server()->pushes_down())
    return profiler::profile(*inquiry.reader(), pass);
  std::vector<catalog::DeclaredColumn> fields;
  for (const auto [field, column] : std::views::zip(inquiry.fields(), inquiry.columns()))
    fields.push_back({field.name, column.type.type});
  profiler::Profiled profiled =
      profiler::profile_in_database(*inquiry.server(), inquiry.sql(), fields, pass);
  for (auto [profile, column] : std::views::zip(profiled.profile.columns, inquiry.columns()))
    profile.name = column.name;
  profiled.profile.keys.clear();
  return profiled;
}

class Derivation {
 public:
  Derivation(Workshop& workshop, ResourceId id, catalog::Derived derived,
             const profiler::PassOptions& pass)
      : workshop_(workshop), id_(id), derived_(std::move(derived)), pass_(pass) {}

  void run(bool is_incremental) {
    const catalog::Derivation& definition = derived_.definition;
    const catalog::Recipe inputs = workshop_.store.read([&](Database& database) {
      return load_recipe(database, joins::input_ids(definition), "");
    });
    const catalog::Dataset rows = appended(joins::Datasets(inputs).inputs_of(definition));
    const std::vector<catalog::Term> columns = compile(definition.query, rows).columns;
    if (!definition.is_stored) {
      joins::Inquiry inquiry(inputs, rows, definition.query, workshop_.engine, pass_.stop);
      save(profile_view(inquiry, pass_), columns, std::nullopt);
      return;
    }
    const fs::path folder = workshop_.scratch.copies_folder(id_);
    const fs::path file =
        folder /
        std::format("{}.parquet", std::chrono::system_clock::now().time_since_epoch().count());
    fs::create_directories(folder);
    const boost::scope::scope_fail remove_file([&] { std::remove(file.c_str()); });
    const auto extract =
        joins::refresh(definition, inputs, is_incremental ? derived_.extract : std::nullopt, file,
                       workshop_.engine, pass_.stop);
    save(profiler::profile(*catalog::connect(extract.folder)->open(extract.file, {}), pass_),
         columns, extract);
  }

 private:
  void save(profiler::Profiled profiled, std::span<const catalog::Term> columns,
            const std::optional<catalog::Extract>& extract) {
    for (auto [profile, column] : std::views::zip(profiled.profile.columns, columns))
      profile.type = column.type.type;
    catalog::ProfileRecord record =
        tag_and_record(std::move(profiled), pass_.threads, workshop_.store, id_);
    workshop_.store.write([&](Database& database) {
      const auto now = find_derivation(database, id_);
      if (!now || now->definition != derived_.definition)
        throw catalog::Conflict("it was changed while the job ran");
      add_version(database, id_, std::to_string(std::hash<std::string>()(record.profile)),
                  record.summary, workshop_.settings.history);
      save_origins(database, id_, derived_.definition, columns);
      save_profile(database, id_, find_readable(database, id_).value().entry.fingerprint,
                   std::move(record));
      catalog::derive_tags(database, std::span(&id_, 1));
      if (extract) save_extract(database, id_, *extract);
      if (extract) outdate_derived(database, id_);
    });
    remove_files_but(extract ? extract->file : "");
  }

  void remove_files_but(const std::string& kept) const {
    std::error_code ignored;
    for (const auto& file : fs::directory_iterator(workshop_.scratch.copies_folder(id_), ignored)) {
      if (file.path().filename() != kept) fs::remove(file, ignored);
    }
  }

  Workshop& workshop_;
  ResourceId id_;
  catalog::Derived derived_;
  const profiler::PassOptions& pass_;
};

}  // namespace

void derive(Workshop& workshop, const catalog::Task& task, const profiler::PassOptions& pass) {
  const ResourceId id = task.resource.value();
  const auto [derived, is_current] = workshop.store.read([&](Database& database) {
    return std::pair(find_derivation(database, id),
                     find_readable(database, id).value_or(catalog::Readable()).current);
  });
  if (!derived || (task.incremental && is_current && derived->definition.watermark.empty())) return;
  const auto error =
      attempt([&] { Derivation(workshop, id, *derived, pass).run(task.incremental); });
  if (!error) return;
  workshop.store.write([&](Database& database) { save_failure(database, id, *error); });
  throw catalog::Failure(*error);
}

}  // namespace dovetail::daemon
