#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <vector>
#include "catalog/model/key_sketch.h"
#include "catalog/model/profile.h"
#include "profiler/statistics/archive.h"

namespace dovetail::profiler {

// What is kept of the keys of a column that has too many to count. Every part gives the same answer
// in whatever order the hashes come:
// - a HyperLogLog, for how many different ones there are;
// - a row of counters that many keys share, for how often a frequent one came;
// - the lowest hashes with their counts, for joins;
// - all hashes, within a budget and until one repeats, to prove a key.
class HashSketch {
 public:
  explicit HashSketch(std::uint64_t proof_rows) : proof_rows_(proof_rows) {}

  // Each of the hashes, `count` times. The answers below know of them after a `merge`.
  void add(std::span<const std::uint64_t> hashes, std::uint64_t count);

  void merge(const HashSketch& other);

  // The bounds are 2% either way, which is about five standard errors.
  [[nodiscard]] catalog::Count distinct() const;
  [[nodiscard]] catalog::Uniqueness uniqueness() const;
  [[nodiscard]] catalog::KeySketch lowest() const;

  // At least as high as the count of this hash; the rest is that of others.
  [[nodiscard]] std::uint64_t counter(std::uint64_t hash) const {
    return counters_[counter_index(hash)];
  }
  [[nodiscard]] std::span<const std::uint64_t> counters() const { return counters_; }

  void transfer(Archive& archive);

 private:
  static constexpr std::size_t register_count = 65'536;
  static constexpr std::size_t counter_count = 4096;

  static std::size_t counter_index(std::uint64_t hash) { return (hash >> 40) % counter_count; }
  void allocate();
  void settle();
  void absorb(std::span<const std::uint64_t> hashes, std::uint64_t count);
  void keep(std::uint64_t hash, std::uint64_t count);
  void lower_threshold(std::uint64_t threshold);
  void extend_proof(std::span<const std::uint64_t> hashes);

  std::vector<std::uint64_t> waiting_;  // Until they are enough to be worth fetching the rest.
  std::uint64_t rows_ = 0;
  std::vector<std::uint8_t> registers_;
  std::vector<std::uint64_t> counters_;
  // A column that is not counted has too many keys for a higher one.
  std::uint64_t threshold_ = catalog::KeySketch::everything / 4;
  boost::unordered_flat_map<std::uint64_t, std::uint64_t> lowest_;
  std::uint64_t proof_rows_;
  bool has_repeated_ = false;
  std::vector<std::uint64_t> all_;
};

}  // namespace dovetail::profiler
