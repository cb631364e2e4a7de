#pragma once

#include <optional>
#include <string>
#include "catalog/model/job.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Queues the task. If the same task is pending already, returns that job.
Job add_job(Database& database, const Task& task, bool is_scheduled = false);

// At a start. A job that is still `running` was cut off by a crash: it starts over, or ends in an
// error after 3 crashes, or 20 if it is on a whole source.
void recover_jobs(Database& database);

// The pending jobs whose time has come, the oldest first.
std::vector<JobId> due_jobs(Database& database);

// False if it is no longer pending.
bool start_job(Database& database, JobId id);
void save_report(Database& database, JobId id, const JobReport& report);

// Makes a running job pending again, or cancelled if that was asked for. With `error`, it counts as
// an attempt.
void put_job_back(Database& database, JobId id, std::uint64_t seconds_to_wait = 0,
                  const std::optional<std::string>& error = {});

// Those that ended more than `days` ago, and all but the newest `most`.
void prune_jobs(Database& database, std::uint64_t days, std::uint64_t most);

void finish_job(Database& database, JobId id, const std::optional<std::string>& error,
                std::optional<access::ResourceId> result = {});

// A pending job is cancelled at once, and a running one when it is put back.
void cancel_job(Database& database, JobId id);

// False once it is being cancelled, or has gone with its resource.
bool is_wanted(Database& database, JobId id);

std::optional<Job> find_job(Database& database, JobId id);

// The newest first, from the start or from the one that follows `after`.
void visit_jobs(Database& database, const JobFilter& filter, std::optional<JobId> after,
                const Visitor<Job>& visit);

std::vector<JobId> unfinished_jobs(Database& database, std::string_view source);

std::uint64_t count_jobs(Database& database, JobStatus status);

}  // namespace dovetail::catalog
