#pragma once

#include <sys/stat.h>

#include <string>

namespace dovetail::catalog {

// Changes when the file's content may have. It also changes with the permissions, so a file that
// failed for them is tried again.
std::string file_fingerprint(const struct ::stat& status);

// Throws Failure if the file is gone.
std::string file_fingerprint(const std::string& path);

// Of the write-ahead log of a SQLite file, where changes wait. Empty if there is none.
std::string log_fingerprint(const std::string& path);

}  // namespace dovetail::catalog
