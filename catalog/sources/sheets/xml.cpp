#include "catalog/sources/sheets/xml.h"

#include <expat.h>
#include <format>
#include "catalog/model/failure.h"
#include "catalog/sources/input/text.h"

namespace dovetail::catalog::sheets {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

}  // namespace

std::string_view XmlHandler::Attributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == name) return pair[1];
  }
  return {};
}

// No exception may pass through the parser, which is C.
template <class Call>
void XmlHandler::guarded(void* handler, const Call& call) {
  auto& self = *static_cast<XmlHandler*>(handler);
  try {
    if (!self.error_) call(self);
  } catch (...) {
    self.error_ = std::current_exception();
    XML_StopParser(self.parser_.get(), XML_FALSE);
  }
}

XmlHandler::XmlHandler(Stream stream)
    : stream_(std::move(stream)), parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
  XML_SetUserData(parser_.get(), this);
  XML_SetElementHandler(
      parser_.get(),
      [](void* handler, const char* name, const char** pairs) {
        guarded(handler, [&](XmlHandler& self) {
          if (++self.depth_ > 100) throw Failure("it is damaged: its XML nests too deep");
          self.on_start(local_name(name), Attributes(pairs));
        });
      },
      [](void* handler, const char* name) {
        guarded(handler, [&](XmlHandler& self) {
          --self.depth_;
          self.on_end(local_name(name));
        });
      });
  XML_SetCharacterDataHandler(parser_.get(), [](void* handler, const char* text, int size) {
    guarded(handler, [&](XmlHandler& self) {
      if (self.text_ != nullptr && self.text_->append(text, size).size() > max_record_bytes)
        throw Failure("a cell is longer than the limit of 32 MiB");
    });
  });
}

bool XmlHandler::parse_more() {
  if (!stream_) return false;
  const std::string_view piece = stream_();
  const auto status =
      XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), piece.empty() ? 1 : 0);
  if (error_) std::rethrow_exception(error_);
  if (status != XML_STATUS_OK)
    throw Failure(
        std::format("it is damaged: {}", XML_ErrorString(XML_GetErrorCode(parser_.get()))));
  if (piece.empty()) stream_ = nullptr;
  return true;
}

void each_element(Stream stream,
                  const std::function<void(std::string_view, XmlHandler::Attributes)>& visit) {
  struct Visitor final : XmlHandler {
    Visitor(Stream xml, decltype(visit) call) : XmlHandler(std::move(xml)), show(call) {}
    void on_start(std::string_view name, Attributes attributes) override {
      if (++elements > 1'000'000)
        throw Failure("a list of its sheets or styles is longer than the limit of a million");
      show(name, attributes);
    }
    decltype(visit) show;
    int elements = 0;
  };
  for (Visitor visitor(std::move(stream), visit); visitor.parse_more();) {
  }
}

}  // namespace dovetail::catalog::sheets
