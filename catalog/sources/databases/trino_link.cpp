#include <Poco/InflatingStream.h>
#include <Poco/Net/HTTPBasicCredentials.h>
#include <Poco/Net/HTTPClientSession.h>
#include <Poco/Net/HTTPRequest.h>
#include <Poco/Net/HTTPResponse.h>
#include <Poco/StreamCopier.h>
#include <Poco/URI.h>
#include <algorithm>
#include <format>
#include <thread>

#include <Poco/Base64Decoder.h>
#include <Poco/NumberParser.h>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <sstream>
#include <utility>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/links.h"
#include "catalog/sources/http_session.h"
#include "catalog/values/instant.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

namespace net = Poco::Net;

constexpr auto patience = std::chrono::minutes(2);  // With a gateway that says to try again.

// From `2024-01-01 10:00:00.000 Europe/Paris`.
std::string in_utc(std::string_view text) try {
  const std::size_t space = text.rfind(' ');
  const Scalar local = parse_instant(text.substr(0, space));
  if (parse_instant(text).kind != Kind::text || local.kind != Kind::timestamp)
    return std::string(text);
  const std::chrono::local_seconds seconds{std::chrono::seconds(
      static_cast<std::int64_t>(floor_divide<nanos_per_second>(local.digits)))};
  const auto offset =
      std::chrono::locate_zone(text.substr(space + 1))->get_info(seconds).first.offset;
  return spell({.digits = local.digits - Int128{offset.count()} * nanos_per_second},
               {ColumnType::timestamp, true});
} catch (const std::runtime_error&) {
  return std::string(text);
}

std::chrono::seconds pause_asked_by(const net::HTTPResponse& response) {
  unsigned seconds = 0;
  return std::chrono::seconds(
      Poco::NumberParser::tryParseUnsigned(response.get("Retry-After", ""), seconds) ? seconds : 0);
}

class TrinoLink final : public Link {
 public:
  TrinoLink(const Url& url, std::string user)
      : url_(url), user_(std::move(user)), password_(url.password()) {
    const bool has_tls = url.flag("ssl") || url.port == 443;
    if (password_ && !has_tls)
      throw Failure("Trino takes a password only over TLS; add ssl=true to the URL");
    if (std::ranges::any_of(user_, [](unsigned char c) { return c < ' '; }))
      throw Failure("a user's name cannot hold control characters");
    Poco::URI origin;
    origin.setScheme(has_tls ? "https" : "http");
    origin.setHost(url.host);
    origin.setPort(url.port != 0 ? url.port : has_tls ? 443 : 8080);
    session_ = session_for(origin);
    session_->setKeepAlive(true);
    session_->setTimeout(Poco::Timespan(10, 0), Poco::Timespan(60, 0), Poco::Timespan(120, 0));
  }

  std::unique_ptr<Result> query(const std::string& sql) override {
    return std::make_unique<Pages>(*this, sql);
  }

  void change(std::span<const std::string> statements) override {
    for (const std::string& statement : statements) rows(statement);
  }

 private:
  // A statement goes on for as long as its next page is asked for. A page may have no rows, and an
  // error may come after many that had.
  class Pages final : public Result {
   public:
    Pages(TrinoLink& link, const std::string& sql)
        : link_(link), end_(std::chrono::steady_clock::now() + link.time_limit) {
      try {
        take(link.call("POST", "/v1/statement", sql));
        while (!page_.contains("columns") && turn()) {
        }
      } catch (...) {
        cancel();
        throw;
      }
      if (!page_.contains("columns")) return;
      for (const boost::json::value& column : page_.at("columns").as_array()) {
        types_.emplace_back(column.at("type").as_string());
        columns.emplace_back(std::string(column.at("name").as_string()),
                             type_in_trino(types_.back()));
      }
      texts_.resize(columns.size());
    }

    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;
    ~Pages() override { cancel(); }

    bool next(Row& row) override {
      while (rows_.empty()) {
        if (!turn()) return false;
      }
      for (std::size_t index = 0; index < row.size(); ++index) {
        const boost::json::value& value = rows_.front().at(index);
        row[index] = value.is_null() ? std::nullopt : std::optional(text_of(value, index));
      }
      rows_ = rows_.subspan(1);
      return true;
    }

   private:
    std::string_view text_of(const boost::json::value& value, std::size_t index) {
      std::string& text = texts_[index];
      if (value.is_double())
        return text = spell({.kind = Kind::real, .real = value.get_double()}, {ColumnType::float_});
      if (!value.is_string()) return text = boost::json::serialize(value);
      const std::string_view given = value.get_string();
      if (types_[index].starts_with("char"))
        return given.substr(0, given.find_last_not_of(' ') + 1);
      if (columns[index].type == ColumnType::timestamp && types_[index].ends_with("zone"))
        return text = in_utc(given);
      if (columns[index].type != ColumnType::binary) return given;
      std::istringstream encoded{std::string(given)};
      Poco::Base64Decoder decoder(encoded);
      return text.assign(std::istreambuf_iterator<char>(decoder), {});
    }

    bool turn() {
      if (link_.stop.stop_requested()) throw Cancelled();
      if (next_.empty()) return false;
      if (std::chrono::steady_clock::now() > end_)
        throw Failure("the query took longer than its time limit");
      take(link_.call("GET", next_));
      return true;
    }

    void take(const std::string& body) {
      boost::json::parse_options options;
      options.numbers = boost::json::number_precision::precise;
      options.max_depth = 128;
      boost::system::error_code error;
      boost::json::value page = boost::json::parse(body, error, {}, options);
      if (error || !page.is_object()) throw Failure("it does not answer as Trino does");
      page_ = std::move(page.get_object());
      // The path alone, so that credentials go to no other host.
      next_ = page_.contains("nextUri")
                  ? Poco::URI(page_.at("nextUri").as_string().c_str()).getPathAndQuery()
                  : "";
      const boost::json::value* data = page_.if_contains("data");
      rows_ = data != nullptr && data->is_array()
                  ? std::span<const boost::json::value>(data->get_array())
                  : std::span<const boost::json::value>();
      if (const boost::json::value* failure = page_.if_contains("error")) fail(*failure);
    }

    // Most messages may quote a value.
    [[noreturn]] static void fail(const boost::json::value& error) {
      const std::string name(error.at("errorName").as_string());
      const bool is_safe = name.ends_with("_NOT_FOUND") || name.ends_with("ALREADY_EXISTS") ||
                           name == "PERMISSION_DENIED" || name == "NOT_SUPPORTED" ||
                           name == "TYPE_MISMATCH";
      const std::string message =
          "Trino says: " + (is_safe ? std::string(error.at("message").as_string()) : name);
      if (name.starts_with("SERVER_") || name.starts_with("REMOTE_") ||
          name.starts_with("PAGE_TRANSPORT") || name == "NO_NODES_AVAILABLE")
        throw Passing(message);
      throw Failure(message);
    }

    void cancel() noexcept try {
      net::HTTPResponse ignored;
      if (!next_.empty()) link_.exchange("DELETE", std::exchange(next_, ""), "", ignored);
    } catch (...) {
      return;  // Trino drops a statement that nobody asks about.
    }

    TrinoLink& link_;
    std::chrono::steady_clock::time_point end_;
    boost::json::object page_;
    std::span<const boost::json::value> rows_;
    std::string next_;
    std::vector<std::string> types_;
    std::vector<std::string> texts_;
  };

  std::string exchange(const std::string& method, const std::string& path, const std::string& body,
                       net::HTTPResponse& response) {
    net::HTTPRequest request(method, path, net::HTTPMessage::HTTP_1_1);
    request.set("X-Trino-User", user_);
    request.set("X-Trino-Source", "dovetail");
    request.set("X-Trino-Time-Zone", "UTC");
    request.set("X-Trino-Client-Capabilities", "PARAMETRIC_DATETIME");
    request.set("Accept-Encoding", "gzip");
    if (password_) net::HTTPBasicCredentials(url_.user, *password_).authenticate(request);
    if (method == "POST") request.setContentLength64(std::ssize(body));
    session_->sendRequest(request) << body;
    std::istream& in = session_->receiveResponse(response);
    std::string answer;
    if (response.get("Content-Encoding", "") == "gzip") {
      Poco::InflatingInputStream unpacked(in, Poco::InflatingStreamBuf::STREAM_GZIP);
      Poco::StreamCopier::copyToString(unpacked, answer);
    } else {
      Poco::StreamCopier::copyToString(in, answer);
    }
    in.ignore(std::numeric_limits<std::streamsize>::max());
    if (in.bad() || (response.hasContentLength() && !response.has("Content-Encoding") &&
                     std::ssize(answer) != response.getContentLength64()))
      throw Poco::IOException();
    return answer;
  }

  // The same page may be asked for again, so a lost connection is tried once more.
  std::string call(const std::string& method, const std::string& path,
                   const std::string& body = {}) {
    const auto end = std::chrono::steady_clock::now() + patience;
    std::chrono::steady_clock::time_point not_before;
    for (int losses = 0; !stop.stop_requested();
         std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
      if (std::chrono::steady_clock::now() < not_before) continue;
      net::HTTPResponse response;
      try {
        std::string answer = exchange(method, path, body, response);
        if (response.getStatus() == net::HTTPResponse::HTTP_OK) return answer;
      } catch (const Poco::Exception& error) {
        session_->reset();
        if (method == "POST" || ++losses > 2)
          throw Passing("cannot be reached: " + valid_utf8(error.displayText()));
        continue;
      }
      const int status = response.getStatus();
      const std::string message = std::format("Trino answers with the status {}", status);
      if (status != 429 && (status < 502 || status > 504)) throw Failure(message);
      not_before = std::chrono::steady_clock::now() + pause_asked_by(response);
      if (not_before > end) throw Passing(message);
    }
    throw Cancelled();
  }

  Url url_;
  std::string user_;
  std::optional<std::string> password_;
  std::unique_ptr<net::HTTPClientSession> session_;
};

}  // namespace

std::unique_ptr<Link> link_to_trino(const Url& url, const std::string& user) {
  return std::make_unique<TrinoLink>(url, user);
}

ColumnType type_in_trino(std::string_view native) {
  using enum ColumnType;
  static const std::map<std::string_view, ColumnType> types{
      {"boolean", boolean}, {"tinyint", integer},     {"smallint", integer},
      {"integer", integer}, {"bigint", integer},      {"decimal", decimal},
      {"real", float_},     {"double", float_},       {"date", date},
      {"time", time},       {"timestamp", timestamp}, {"varbinary", binary},
      {"json", json},       {"array", json},          {"map", json},
      {"row", json}};
  const auto found = types.find(native.substr(0, native.find_first_of("( ")));
  return found == types.end() || (found->second == time && native.ends_with("zone"))
             ? text
             : found->second;
}

}  // namespace dovetail::catalog
