#include <arrow/util/uri.h>
#include <sqlite3.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <format>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/links.h"
#include "catalog/sources/fingerprint.h"
#include "catalog/values/scalar.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

using Connection = std::unique_ptr<sqlite3, decltype(&sqlite3_close)>;
using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

// Even a reader would make the two files of a write-ahead log. Where there are none, nobody has the
// database open.
bool is_closed_with_log(const std::string& file) {
  std::error_code ignored;
  if (std::filesystem::exists(file + "-wal", ignored)) return false;
  const std::string header = sqlite_header(file);
  return !header.empty() && header[18] == 2;
}

class SqliteLink final : public Link {
 public:
  explicit SqliteLink(std::string file) : file_(std::move(file)) {}

  std::unique_ptr<Result> query(const std::string& sql) override {
    // A connection that takes the file for immutable notices no change.
    if (!reading_ || (immutable_as_ && immutable_as_ != version())) {
      immutable_as_ = is_closed_with_log(file_) ? std::optional(version()) : std::nullopt;
      reading_ = open(immutable_as_ ? "immutable=1" : "mode=ro", SQLITE_OPEN_READONLY);
    }
    end_ = std::chrono::steady_clock::now() + time_limit;
    return std::make_unique<Rows>(*this, sql);
  }

  void change(std::span<const std::string> statements) override {
    const Connection writing = open("mode=rw", SQLITE_OPEN_READWRITE);
    const auto run = [&](const std::string& sql) {
      check(writing.get(), sqlite3_exec(writing.get(), sql.c_str(), nullptr, nullptr, nullptr));
    };
    run("BEGIN IMMEDIATE");
    std::ranges::for_each(statements, run);
    run("COMMIT");
  }

 private:
  class Rows final : public Result {
   public:
    Rows(SqliteLink& link, const std::string& sql) : link_(link) {
      sqlite3_stmt* prepared = nullptr;
      link.check(link.reading_.get(),
                 sqlite3_prepare_v2(link.reading_.get(), sql.c_str(), -1, &prepared, nullptr));
      statement_.reset(prepared);
      for (int index = 0; index < sqlite3_column_count(prepared); ++index) {
        const char* declared = sqlite3_column_decltype(prepared, index);
        columns.emplace_back(sqlite3_column_name(prepared, index),
                             type_in_sqlite(declared != nullptr ? declared : ""));
      }
      texts_.resize(columns.size());
    }

    bool next(Row& row) override {
      const int status = sqlite3_step(statement_.get());
      if (status == SQLITE_DONE) return false;
      if (status != SQLITE_ROW) link_.check(link_.reading_.get(), status);
      for (int index = 0; index < std::ssize(row); ++index) row[index] = value_at(index);
      return true;
    }

   private:
    // Any column may hold any type in any row.
    std::optional<std::string_view> value_at(int index) {
      sqlite3_stmt* statement = statement_.get();
      const int kind = sqlite3_column_type(statement, index);
      const std::optional<ColumnType> type = columns[index].type;
      if (kind == SQLITE_NULL) return std::nullopt;
      if (kind == SQLITE_FLOAT)
        return texts_[index] = std::format("{}", sqlite3_column_double(statement, index));
      // Text is asked for as such, since the file may keep it in UTF-16.
      const auto* bytes =
          static_cast<const char*>(kind == SQLITE_BLOB ? sqlite3_column_blob(statement, index)
                                                       : sqlite3_column_text(statement, index));
      const std::string_view text(bytes != nullptr ? bytes : "",
                                  sqlite3_column_bytes(statement, index));
      if (type == ColumnType::boolean && (text == "0" || text == "1"))
        return text == "1" ? "true" : "false";
      if (kind == SQLITE_INTEGER || type == ColumnType::binary ||
          (kind == SQLITE_TEXT && is_utf8(text)))
        return text;
      return texts_[index] =
                 spell(text, kind == SQLITE_BLOB ? ColumnType::binary : ColumnType::text);
    }

    SqliteLink& link_;
    Statement statement_{nullptr, sqlite3_finalize};
    std::vector<std::string> texts_;
  };

  [[nodiscard]] std::string version() const {
    return file_fingerprint(file_) + log_fingerprint(file_);
  }

  Connection open(std::string_view mode, int flags) {
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(std::format("file:{}?{}", arrow::util::UriEscape(file_), mode).c_str(),
                        &opened, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    Connection connection(opened, sqlite3_close);
    check(opened, status);
    sqlite3_busy_timeout(opened, 5000);
    // Many views have texts in double quotes. Our own SQL qualifies each column, so that none of
    // them is taken for one.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_DQS_DML, 1, nullptr);
    // A file's views and defaults are not ours to trust.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_progress_handler(
        opened, 10'000,
        [](void* link) { return static_cast<int>(static_cast<SqliteLink*>(link)->must_stop()); },
        this);
    return connection;
  }

  [[nodiscard]] bool must_stop() const {
    return stop.stop_requested() || std::chrono::steady_clock::now() > end_;
  }

  void check(sqlite3* connection, int status) const {
    if (status == SQLITE_OK) return;
    if (stop.stop_requested()) throw Cancelled();
    if (status == SQLITE_INTERRUPT) throw Failure("the query took longer than its time limit");
    if (status == SQLITE_BUSY) throw Passing("it is locked");
    // Other messages may quote a value.
    const std::string_view message = sqlite3_errmsg(connection);
    throw Failure("SQLite says: " +
                  valid_utf8(message.starts_with("no such ") || message.ends_with(" already exists")
                                 ? message
                                 : sqlite3_errstr(status)));
  }

  std::string file_;
  Connection reading_{nullptr, sqlite3_close};
  std::optional<std::string> immutable_as_;
  std::chrono::steady_clock::time_point end_ = std::chrono::steady_clock::time_point::max();
};

}  // namespace

std::string sqlite_header(const std::string& file) {
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(std::format("file:{}?immutable=1", arrow::util::UriEscape(file)).c_str(),
                      &opened, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
  const Connection connection(opened, sqlite3_close);
  sqlite3_file* handle = nullptr;
  if (status == SQLITE_OK)
    sqlite3_file_control(opened, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&handle));
  std::array<char, 20> header{};
  const bool is_read =
      handle != nullptr && handle->pMethods != nullptr &&
      handle->pMethods->xRead(handle, header.data(), header.size(), 0) == SQLITE_OK;
  return is_read ? std::string(header.data(), header.size()) : "";
}

std::unique_ptr<Link> link_to_sqlite(const std::string& file) {
  return std::make_unique<SqliteLink>(file);
}

std::optional<ColumnType> type_in_sqlite(std::string_view declared) {
  using enum ColumnType;
  // The first that its name holds.
  constexpr std::array<std::pair<std::string_view, ColumnType>, 14> words{{{"int", integer},
                                                                           {"char", text},
                                                                           {"clob", text},
                                                                           {"text", text},
                                                                           {"blob", binary},
                                                                           {"real", float_},
                                                                           {"floa", float_},
                                                                           {"doub", float_},
                                                                           {"bool", boolean},
                                                                           {"dec", decimal},
                                                                           {"datetime", timestamp},
                                                                           {"timestamp", timestamp},
                                                                           {"date", date},
                                                                           {"json", json}}};
  const std::string name = boost::to_lower_copy(std::string(declared));
  const auto* found =
      std::ranges::find_if(words, [&](const auto& word) { return name.contains(word.first); });
  return found != words.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace dovetail::catalog
