#include "fuzz/campaign.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include <fmt/format.h>

#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "core/archive.hpp"
#include "formats/config/writer.hpp"
#include "fuzz/generated_content.hpp"
#include "fuzz/generator.hpp"
#include "fuzz/shrinker.hpp"
#include "properties/checker.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

using Clock = std::chrono::steady_clock;
using FindingKey = std::tuple<std::string, std::string, std::string>;

constexpr std::uint64_t runs_per_batch = 16;
constexpr std::uint64_t jobs_max = 1024;
constexpr auto progress_interval = std::chrono::milliseconds(200);
/// Some seconds. Only a finding that needs hundreds of tiles takes so much.
constexpr std::uint64_t shrinking_effort_max = 200'000'000;

/// Files and lines are left out, since each machine has the content in a folder of its own.
Hash fingerprint(const WorldSetup& setup, const Subjects& subjects) {
    const ContentSpec spec = without_locations(setup.content->spec());
    return hash_bytes(to_bytes(spec) + to_bytes(setup.settings) + to_bytes(subjects.structures) +
                      to_bytes(subjects.tiles) + (setup.terrain ? to_bytes(*setup.terrain) : ""));
}

struct Tally {
    Sighting first;
    std::uint64_t occurrences = 0;
};

class Tallies {
public:
    void add(const Finding& finding, Sighting sighting) {
        add(finding.identity(), {sighting, sighting.is_generated ? 1U : 0U});
    }

    void take(Tallies& other) {
        for (const auto& [key, tally] : other.by_identity) add(key, tally);
        other.by_identity.clear();
    }

    std::map<FindingKey, Tally, std::less<>> by_identity;

private:
    template <class Key>
    void add(const Key& key, const Tally& more) {
        const auto known = by_identity.find(key);
        if (known == by_identity.end()) {
            by_identity.emplace(key, more);
        } else {
            known->second = {std::min(known->second.first, more.first), known->second.occurrences + more.occurrences};
        }
    }
};

/// What a run is played on.
struct Arena {
    LogHeader header;
    Subjects subjects;
    Invariants invariants;

    Generator generator() const {
        Generator generator(header.setup, subjects);
        generator.allow_great_works();
        return generator;
    }
};

/// Plays runs on one arena, for one thread.
class Runner {
public:
    explicit Runner(const Arena& arena)
        : generator_(arena.generator()),
          checker_(arena.header.setup, arena.invariants),
          reach_(*arena.header.setup.content) {}

    /// Returns the number of actions.
    std::size_t play(std::uint64_t seed, std::uint64_t run, Tallies& found) {
        const std::size_t length = generator_.start_run(seed, run);
        checker_.reset();
        for (std::size_t step = 0; step < length; ++step) {
            const Action& action = generator_.next(checker_.world());
            reach_.before(action, checker_.world());
            reach_.after(action, checker_.apply(action), checker_.world());
        }
        checker_.audit();
        for (const Violation& violation : checker_.violations())
            found.add(violation.finding, {true, violation.step, run});
        return length;
    }

    const ReachCounter& reach() const { return reach_; }

private:
    Generator generator_;
    Checker checker_;
    ReachCounter reach_;
};

class Campaign {
public:
    Campaign(const LogHeader& header, const Subjects& subjects, const CampaignOptions& options)
        : header_(header),
          subjects_(subjects),
          options_(options),
          jobs_(std::min(options.jobs > 0 ? options.jobs : usable_cores(), jobs_max)) {
        const auto [index, count] = options.shard;
        const std::uint64_t all = options.runs.value_or(total_max);
        own_runs_ = all > index ? (all - index - 1) / count + 1 : 0;
    }

    CampaignResult run() && {
        result_.shard = options_.shard;
        replay_corpus();
        started_ = Clock::now();
        on_all_jobs([this] { play_batches(); });
        result_.seconds = seconds();
        result_.was_interrupted = is_told_to_stop() && result_.runs < own_runs_;

        for (const auto& [key, tally] : tallies_.by_identity) {
            const auto& [id, type, part] = key;
            result_.findings.push_back({{.id = id, .type = type, .part = part}, {}, tally.first, tally.occurrences});
        }
        std::atomic<std::size_t> next = 0;
        on_all_jobs([&] {
            for (std::size_t index = next++; index < result_.findings.size(); index = next++)
                work_out(result_.findings[index]);
        });
        result_.facts = facts();
        return std::move(result_);
    }

private:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - started_).count(); }
    bool is_told_to_stop() const { return options_.stop != nullptr && options_.stop->load(); }
    bool is_over() const {
        return has_failed_ || is_told_to_stop() || (options_.seconds && seconds() >= *options_.seconds);
    }

    void on_all_jobs(const std::function<void()>& work) {
        std::vector<std::future<void>> jobs;
        try {
            for (std::uint64_t job = 0; job < jobs_; ++job)
                jobs.push_back(std::async(std::launch::async, [&] { guarded(work); }));
        } catch (const std::system_error& error) {
            if (jobs.empty()) throw;
            log_warning({{}, fmt::format("only {} could be started: {}", counted(jobs.size(), "job"), error.what())});
        }
        for (std::future<void>& job : jobs) {
            while (job.wait_for(progress_interval) == std::future_status::timeout) show_progress();
            job.get();
        }
    }

    void guarded(const std::function<void()>& work) {
        try {
            work();
        } catch (...) {
            has_failed_ = true;
            throw;
        }
    }

    void show_progress() {
        std::unique_lock lock(mutex_);
        const Progress progress{result_.runs, result_.actions, tallies_.by_identity.size(), seconds()};
        lock.unlock();
        if (options_.on_progress) options_.on_progress(progress);
    }

    void play_batches() {
        Runner runner(given_arena());
        Tallies found;
        do {
            const std::uint64_t first = next_run_.fetch_add(runs_per_batch);
            if (first >= own_runs_) break;
            const std::uint64_t end = std::min(first + runs_per_batch, own_runs_);
            std::uint64_t actions = 0;
            for (std::uint64_t own = first; own < end; ++own) {
                const std::uint64_t run = own * options_.shard.count + options_.shard.index;
                actions += plays_generated_content(run) ? Runner(generated_arena(run)).play(options_.seed, run, found)
                                                        : runner.play(options_.seed, run, found);
            }
            const std::scoped_lock lock(mutex_);
            result_.runs += end - first;
            result_.actions += actions;
            tallies_.take(found);
        } while (!is_over());
        const Reach rows = runner.reach().rows(header_.setup, subjects_);
        const std::scoped_lock lock(mutex_);
        add_counts(result_.reach, rows);
    }

    /// The given content and the generated take a round of turns each.
    bool plays_generated_content(std::uint64_t run) const {
        return options_.generates_content && run / subjects_.turns() % 2 == 1;
    }

    Arena given_arena() const { return {header_, subjects_, options_.invariants}; }

    Arena generated_arena(std::uint64_t run) const {
        Random random(hash_of(options_.seed, run, hash_bytes("content")));
        const WorldSetup setup = any_setup(random, header_.setup.rules);
        return {{.setup = setup}, Subjects::all_of(*setup.content), that_hold_for_any_content(options_.invariants)};
    }

    void replay_corpus() {
        Checker checker(header_.setup, options_.invariants);
        for (const std::filesystem::path& path : options_.corpus) {
            Log log = read_all(*open_log(path));
            try {
                if (!log.header.snapshot.empty()) throw InputError({}, "it starts in the middle of a game", "");
                for (Step& step : log.steps)
                    step.action = translate(step.action, *log.header.setup.content, *header_.setup.content);
            } catch (const InputError& error) {
                log_warning({{path.string()}, "skipped: " + error.diagnostic().cause, "use `replay` on it"});
                continue;
            }
            checker.reset();
            for (const Step& step : log.steps) checker.apply(step.action);
            checker.audit();
            for (const Violation& violation : checker.violations())
                tallies_.add(violation.finding, {false, violation.step, corpus_.size()});
            corpus_.push_back({header_, std::move(log.labels), std::move(log.steps)});
        }
    }

    Log generated_log(std::uint64_t run) const {
        const Arena arena = plays_generated_content(run) ? generated_arena(run) : given_arena();
        Generator generator = arena.generator();
        Checker unwatched(arena.header.setup, {});
        Log log{arena.header};
        log.steps.resize(generator.start_run(options_.seed, run));
        for (Step& step : log.steps) unwatched.apply(step.action = generator.next(unwatched.world()));
        return log;
    }

    void work_out(CampaignFinding& found) const {
        Log whole = found.sighting.is_generated ? generated_log(found.sighting.run) : corpus_[found.sighting.run];
        if (std::optional<Shrunk> shrunk = shrink(whole, found.finding, options_.invariants, shrinking_effort_max)) {
            found.finding = std::move(shrunk->finding);
            if (shrunk->was_cut_short) found.finding.message += "; `stockade shrink` may make its log shorter still";
            found.log = std::move(shrunk->log);
        } else {
            found.finding.message = "it broke in the campaign, and not when its run was played again";
            found.finding.fix = "look for state that outlives a run, in the core or in the invariant";
            found.log = std::move(whole);
        }
        found.has_generated_content = found.sighting.is_generated && plays_generated_content(found.sighting.run);
        if (found.has_generated_content) found.finding.message += "; its content is generated, and --out writes it";
        found.finding.scenario = fmt::format("# {}: {}\n{}", printable(found.finding.id),
                                             printable(found.finding.message), scenario_text(found.log));
    }

    CampaignFacts facts() const {
        return {{"rules", std::string(name_of(header_.setup.rules))},
                {"rules revision", std::to_string(rules_revision)},
                {"content", fmt::format("{:016x}{}", fingerprint(header_.setup, subjects_),
                                        options_.generates_content ? " and generated" : "")},
                {"seed", std::to_string(options_.seed)},
                {"runs", options_.runs ? std::to_string(*options_.runs) : "timed"},
                {"invariants", fmt::format("{}", fmt::join(names_of(options_.invariants), " "))}};
    }

    const LogHeader& header_;
    const Subjects& subjects_;
    const CampaignOptions& options_;
    const std::uint64_t jobs_;
    std::uint64_t own_runs_ = 0;
    std::vector<Log> corpus_;
    Clock::time_point started_;

    std::atomic<std::uint64_t> next_run_ = 0;
    std::atomic<bool> has_failed_ = false;
    std::mutex mutex_;  ///< over the two below
    CampaignResult result_;
    Tallies tallies_;
};

}  // namespace

std::vector<Finding> CampaignResult::plain_findings() const {
    std::vector<Finding> plain;
    plain.reserve(findings.size());
    for (const CampaignFinding& found : findings) plain.push_back(found.finding);
    return plain;
}

CampaignResult run_campaign(const LogHeader& header, const Subjects& subjects, const CampaignOptions& options) {
    if (subjects.empty()) {
        throw InputError({},
                         "the content defines or patches no structure or tile type, so there is nothing to play with",
                         "name a config with a Construction section, or a tile table");
    }
    return Campaign(header, subjects, options).run();
}

CampaignOptions short_campaign(const Subjects& subjects) {
    constexpr std::uint64_t runs_per_turn = 1500;
    return {.runs = runs_per_turn * subjects.turns()};
}

}  // namespace stockade
