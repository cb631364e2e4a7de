#include "daemon/jobs/scratch.h"

#include <algorithm>
#include <fstream>
#include "catalog/model/ids.h"
#include "catalog/store/encoding.h"
#include "catalog/values/keys.h"
#include "profiler/statistics/archive.h"

namespace dovetail::daemon {
namespace {

namespace fs = std::filesystem;
using catalog::id_text;

// Raise this when the profiler's state or a reader changes.
constexpr int state_version = 4;

// Each part of a checkpoint's file is its size, its hash and its bytes.
void write_part(std::ostream& out, std::string_view bytes) {
  const std::array<std::uint64_t, 2> head{bytes.size(), catalog::bytes_key(bytes)};
  out.write(reinterpret_cast<const char*>(head.data()), sizeof head) << bytes;
}

std::string read_part(std::istream& in, std::uint64_t file_bytes) {
  std::array<std::uint64_t, 2> head{};
  if (!in.read(reinterpret_cast<char*>(head.data()), sizeof head) || head[0] > file_bytes)
    throw profiler::UnfitState();
  std::string bytes(head[0], '\0');
  if (!in.read(bytes.data(), std::ssize(bytes)) || catalog::bytes_key(bytes) != head[1])
    throw profiler::UnfitState();
  return bytes;
}

std::string version() { return DOVETAIL_VERSION " " + std::to_string(state_version); }

template <class Id>
std::vector<Id> ids_in(const fs::path& folder) {
  std::vector<Id> ids;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (const auto id = catalog::parse_id<Id>(entry.path().filename().native())) ids.push_back(*id);
  }
  return ids;
}

}  // namespace

Scratch::Scratch(const fs::path& folder, std::uint64_t most_checkpoint_bytes)
    : checkpoints_(folder / "checkpoints"),
      notes_(folder / "reading"),
      exports_(folder / "exports"),
      copies_(fs::absolute(folder) / "copies"),
      most_bytes_(most_checkpoint_bytes) {
  for (const fs::path& part : {checkpoints_, notes_, exports_, copies_})
    fs::create_directories(part);
  fs::permissions(folder, fs::perms::owner_all);
}

std::optional<Checkpoint> Scratch::load(access::ResourceId id) const try {
  std::error_code ignored;
  const std::uint64_t size = fs::file_size(checkpoints_ / id_text(id), ignored);
  std::ifstream in(checkpoints_ / id_text(id), std::ios::binary);
  if (!in || read_part(in, size) != version()) return std::nullopt;
  Checkpoint checkpoint;
  catalog::decode(read_part(in, size), checkpoint.covered);
  catalog::decode(read_part(in, size), checkpoint.reading);
  checkpoint.state = {std::stoull(read_part(in, size)), read_part(in, size)};
  checkpoint.state.columns.resize(std::stoull(read_part(in, size)));
  for (std::string& column : checkpoint.state.columns) column = read_part(in, size);
  return checkpoint;
} catch (const profiler::UnfitState&) {
  return std::nullopt;
}

void Scratch::save(access::ResourceId id, Checkpoint checkpoint) const {
  // A new file, so that after a power cut no part of the old one can pass for its own.
  forget(id);
  std::ofstream out(checkpoints_ / id_text(id), std::ios::binary);
  profiler::PassState& state = checkpoint.state;
  for (const std::string& part :
       {version(), catalog::encode(checkpoint.covered), catalog::encode(checkpoint.reading),
        std::to_string(state.rows), state.budget, std::to_string(state.columns.size())})
    write_part(out, part);
  for (std::string& column : state.columns) write_part(out, std::exchange(column, {}));
  out.close();
  if (!out) forget(id);
}

void Scratch::forget(access::ResourceId id) const {
  std::error_code ignored;
  fs::remove(checkpoints_ / id_text(id), ignored);
}

void Scratch::trim() const {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(checkpoints_, ignored))
    files.emplace_back(entry.last_write_time(ignored), entry);
  std::ranges::sort(files, std::greater());
  for (std::uint64_t bytes = 0; const auto& [time, file] : files) {
    const std::uint64_t size = fs::file_size(file, ignored);
    if (ignored) continue;
    bytes += size;
    if (bytes > most_bytes_) fs::remove(file, ignored);
  }
}

std::shared_ptr<void> Scratch::note_reading(access::ResourceId id) const {
  const std::ofstream note(notes_ / id_text(id));
  return {nullptr, [file = notes_ / id_text(id)](void*) {
            std::error_code ignored;
            fs::remove(file, ignored);
          }};
}

std::vector<access::ResourceId> Scratch::take_notes() const {
  const auto ids = ids_in<access::ResourceId>(notes_);
  for (const access::ResourceId id : ids) fs::remove(notes_ / id_text(id));
  return ids;
}

fs::path Scratch::export_file(catalog::JobId id) const { return exports_ / id_text(id); }

std::vector<catalog::JobId> Scratch::exports() const { return ids_in<catalog::JobId>(exports_); }

fs::path Scratch::copies_folder(access::ResourceId object) const {
  return copies_ / id_text(object);
}

std::vector<access::ResourceId> Scratch::objects_with_copies() const {
  return ids_in<access::ResourceId>(copies_);
}

}  // namespace dovetail::daemon
