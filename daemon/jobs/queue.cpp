#include "daemon/jobs/queue.h"

#include <sys/resource.h>
#include <unistd.h>
#include <algorithm>
#include <format>
#include <set>
#include "catalog/model/ids.h"
#include "catalog/store/findings.h"
#include "catalog/store/jobs.h"
#include "catalog/store/lineage.h"
#include "catalog/store/schedules.h"
#include "catalog/store/sources.h"
#include "daemon/jobs/attempt.h"
#include "daemon/jobs/runner.h"
#include "daemon/log.h"

namespace dovetail::daemon {
namespace {

using catalog::Database;
using catalog::Job;
using Clock = std::chrono::steady_clock;

constexpr auto tick = std::chrono::milliseconds(500);
constexpr std::uint64_t most_retries = 2;

// What a pass over a table stays within.
constexpr std::uint64_t profile_bytes = 256 << 20;

// Someone may be waiting for a job that they asked for, while a schedule can outwait an outage.
std::uint64_t seconds_before_retry(const Job& job) {
  return job.is_scheduled ? 120 << (3 * job.attempts) : 1 << job.attempts;
}

struct Claim {
  std::set<std::string> sources;
  std::uint64_t bytes = profile_bytes;
};

Claim claim_of(Database& database, const catalog::Task& task, const catalog::QueryLimits& limits) {
  Claim claim{{task.source}};
  for (const access::ResourceId member :
       task.resource ? find_lineage(database, *task.resource) : std::vector<access::ResourceId>()) {
    claim.sources.insert(find_resource(database, member).value().source);
    claim.bytes = profile_bytes + limits.memory_bytes;
  }
  return claim;
}

}  // namespace

class JobQueue::Running {
 public:
  Running(JobQueue& queue, Job started, Claim its_claim)
      : job(std::move(started)),
        claim(std::move(its_claim)),
        workshop_(queue.workshop_),
        runner_(workshop_, stop_.get_token()),
        thread_([this, &queue] {
          work();
          ended = true;
          queue.wake();
        }) {}

  const Job job;
  const Claim claim;
  std::atomic<bool> ended = false;

  void stop() { stop_.request_stop(); }
  void join() { thread_ = {}; }

  void tend() {
    timed_out_ = Clock::now() - start_ > workshop_.settings.time;
    if (timed_out_ ||
        !workshop_.store.read([&](Database& database) { return is_wanted(database, job.id); }))
      stop();
    const catalog::JobReport report = runner_.progress().report();
    if (Clock::now() - start_ < tick || report == saved_report_) return;
    workshop_.store.write([&](Database& database) { save_report(database, job.id, report); });
    saved_report_ = report;
  }

  // Once it has ended.
  void record() {
    if (interrupted_ && timed_out_)
      error_ = std::format("it took longer than its {} seconds", workshop_.settings.time.count());
    const bool again = passing_ && job.attempts < most_retries;
    workshop_.store.write([&](Database& database) {
      save_report(database, job.id, runner_.progress().report());
      if (interrupted_ && !timed_out_) return put_job_back(database, job.id);
      if (again) return put_job_back(database, job.id, seconds_before_retry(job), error_);
      finish_job(database, job.id, error_, result_);
      if (!error_ || job.task.type != catalog::JobType::crawl) return;
      raise_finding(database, {.kind = catalog::FindingKind::crawl_failing,
                               .message = "its crawl fails: " + *error_,
                               .source = job.task.source,
                               .basis = last_listed(database, job.task.source)});
    });
    log(again          ? "will be tried again"
        : error_       ? "failed"
        : interrupted_ ? "was interrupted"
                       : "is done");
  }

 private:
  void work() {
    // Its threads inherit this, and so give way to those that answer requests.
    setpriority(PRIO_PROCESS, gettid(), 10);
    try {
      error_ = attempt([&] {
        try {
          result_ = runner_.run(job.task, job.id);
        } catch (const catalog::Passing&) {
          passing_ = true;
          throw;
        }
      });
    } catch (const catalog::Cancelled&) {
      interrupted_ = true;
    }
  }

  void log(std::string_view outcome) {
    const catalog::JobReport report = runner_.progress().report();
    LogFields fields{
        {"job", catalog::id_text(job.id)},
        {"source", job.task.source},
        {"seconds",
         std::format("{:.1f}", std::chrono::duration<double>(Clock::now() - start_).count())}};
    // The error of a resource may name its columns, or count its rows.
    if (!job.task.resource)
      fields.insert(fields.end(),
                    {{"profiled", std::to_string(report.resources_done - report.resources_failed)},
                     {"failed", std::to_string(report.resources_failed)}});
    if (!job.task.resource && error_) fields.emplace_back("error", *error_);
    (error_ ? log_warning : log_info)(std::format("the {} job {}", name_of(job.task.type), outcome),
                                      fields);
  }

  Workshop& workshop_;
  Clock::time_point start_ = Clock::now();
  std::stop_source stop_;
  Runner runner_;
  catalog::JobReport saved_report_;
  std::optional<access::ResourceId> result_;
  std::optional<std::string> error_;
  bool passing_ = false;
  bool interrupted_ = false;
  bool timed_out_ = false;
  std::jthread thread_;  // Last, so that it starts after the rest and ends before it.
};

JobQueue::JobQueue(Workshop& workshop)
    : workshop_(workshop), dispatcher_([this](const auto& stop) { dispatch(stop); }) {}

JobQueue::~JobQueue() {
  dispatcher_ = {};
  for (Running& running : running_) running.stop();
  for (Running& running : running_) {
    running.join();
    attempt([&] { running.record(); });
  }
}

void JobQueue::wake() {
  const std::scoped_lock lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
}

void JobQueue::dispatch(const std::stop_token& stop) {
  std::optional<std::string> last_error;
  for (Clock::time_point next_pruning; !stop.stop_requested();) {
    const auto error = attempt([&] {
      tend_running();
      run_due_schedules();
      start_due_jobs();
      if (Clock::now() < next_pruning) return;
      workshop_.prune();
      next_pruning = Clock::now() + std::chrono::hours(1);
    });
    if (error && error != last_error) log_warning("jobs are paused", {{"error", *error}});
    last_error = error;
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, tick, [&] { return std::exchange(has_news_, false); });
  }
}

void JobQueue::tend_running() {
  for (auto running = running_.begin(); running != running_.end();) {
    if (!running->ended) {
      running++->tend();
      continue;
    }
    running->record();
    running = running_.erase(running);
  }
}

void JobQueue::run_due_schedules() {
  if (workshop_.store.read(catalog::due_schedules).empty()) return;
  workshop_.store.write([](Database& database) {
    for (const catalog::ScheduleId id : due_schedules(database)) run_schedule(database, id);
  });
}

void JobQueue::start_due_jobs() {
  if (running_.size() >= workshop_.settings.workers) return;
  std::vector<std::pair<Job, Claim>> due;
  workshop_.store.read([&](Database& database) {
    for (const catalog::JobId id : due_jobs(database)) {
      const Job job = find_job(database, id).value();
      due.emplace_back(job, claim_of(database, job.task, workshop_.engine.limits()));
    }
  });
  Claim taken{.bytes = 0};
  for (const Running& running : running_) {
    taken.sources.insert(running.claim.sources.begin(), running.claim.sources.end());
    taken.bytes += running.claim.bytes;
  }
  for (const auto& [job, claim] : due) {
    const bool is_free = std::ranges::none_of(
        claim.sources, [&](const std::string& source) { return taken.sources.contains(source); });
    // One that must wait keeps its turn at its sources.
    taken.sources.insert(claim.sources.begin(), claim.sources.end());
    if (!is_free) continue;
    if (running_.size() >= workshop_.settings.workers ||
        (!running_.empty() && taken.bytes + claim.bytes > workshop_.settings.memory_bytes))
      return;
    if (!workshop_.store.write([&](Database& database) { return start_job(database, job.id); }))
      continue;
    running_.emplace_back(*this, job, claim);
    taken.bytes += claim.bytes;
  }
}

}  // namespace dovetail::daemon
