#include "fuzz/campaign.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "core/archive.hpp"
#include "formats/config/writer.hpp"
#include "fuzz/generators/generated_content.hpp"
#include "fuzz/outside/engine_runner.hpp"
#include "fuzz/outside/engine_shrinker.hpp"
#include "fuzz/shrinker.hpp"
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

/// A finding as it was first sighted, with the log of that run if it was generated.
struct Tally {
    CampaignFinding found;
    bool is_confirmed = true;
};
using Tallies = std::map<FindingKey, Tally, std::less<>>;

void count_violations(Tallies& tallies, Runner& runner, bool is_generated, std::uint64_t run) {
    for (const Violation& violation : runner.violations()) {
        const Sighting sighting{is_generated, violation.step, run};
        auto known = tallies.find(violation.finding.identity());
        const bool is_new = known == tallies.end();
        if (is_new) known = tallies.emplace(violation.finding.identity(), Tally{}).first;
        CampaignFinding& found = known->second.found;
        found.occurrences += is_generated ? 1 : 0;
        if (!is_new && found.sighting <= sighting) continue;
        found.finding = violation.finding;
        found.sighting = sighting;
        if (is_generated) found.log = runner.log();
    }
}

void add_tallies(Tallies& all, Tallies more) {
    all.merge(more);
    for (auto& [key, tally] : more) {
        CampaignFinding& found = all[key].found;
        const std::uint64_t occurrences = found.occurrences + tally.found.occurrences;
        if (tally.found.sighting < found.sighting) found = std::move(tally.found);
        found.occurrences = occurrences;
    }
}

bool is_a_hang(const Violation& violation) { return is_engine_silence(violation.finding); }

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
        result_.was_interrupted = (is_told_to_stop() || has_hung_) && result_.runs < own_runs_;

        std::erase_if(tallies_, [&](const auto& entry) {
            return options_.is_known && options_.is_known(entry.second.found.finding);
        });
        std::vector<Tally*> tallies;
        tallies.reserve(tallies_.size());
        for (auto& [key, tally] : tallies_) tallies.push_back(&tally);
        std::atomic<std::size_t> next = 0;
        on_all_jobs([&] {
            for (std::size_t index = next++; index < tallies.size(); index = next++) work_out(*tallies[index]);
        });
        if (options_.engine) drop_echoes_of_nondeterminism();
        for (auto& [key, tally] : tallies_) result_.findings.push_back(std::move(tally.found));
        result_.facts = facts();
        return std::move(result_);
    }

private:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - started_).count(); }
    bool is_told_to_stop() const { return options_.stop != nullptr && options_.stop->load(); }
    bool is_over() const {
        return has_failed_ || has_hung_ || is_told_to_stop() || (options_.seconds && seconds() >= *options_.seconds);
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
        const Progress progress{result_.runs, result_.actions, sighted_.size(), seconds()};
        lock.unlock();
        if (options_.on_progress) options_.on_progress(progress);
    }

    std::unique_ptr<Runner> make_runner() const {
        return options_.engine ? engine_runner(header_, subjects_, *options_.engine, [this] { return is_over(); })
                               : core_runner(header_, subjects_, options_.invariants);
    }

    void play_batches() {
        const std::unique_ptr<Runner> runner = make_runner();
        const std::uint64_t batch = options_.engine ? 1 : runs_per_batch;
        Tallies found;
        do {
            const std::uint64_t first = next_run_.fetch_add(batch);
            if (first >= own_runs_) break;
            const std::uint64_t end = std::min(first + batch, own_runs_);
            const std::size_t known = found.size();
            std::uint64_t actions = 0;
            for (std::uint64_t own = first; own < end; ++own) {
                const std::uint64_t run = own * options_.shard.count + options_.shard.index;
                const std::unique_ptr<Runner> guest =
                    plays_generated_content(run) ? runner_on_generated_content(run) : nullptr;
                Runner& player = guest ? *guest : *runner;
                actions += player.play(options_.seed, run);
                count_violations(found, player, true, run);
            }
            // Each hang costs a whole timeout, so a thousand runs could take hours.
            if (options_.engine && std::ranges::any_of(runner->violations(), is_a_hang)) has_hung_ = true;
            const std::scoped_lock lock(mutex_);
            result_.runs += end - first;
            result_.actions += actions;
            if (found.size() > known) note_sighted(found);
        } while (!is_over());
        const Reach rows = runner->reach();
        const std::scoped_lock lock(mutex_);
        add_counts(result_.reach, rows);
        result_.lines += runner->lines();
        add_tallies(tallies_, std::move(found));
    }

    /// The given content and the generated take a round of turns each.
    bool plays_generated_content(std::uint64_t run) const {
        return options_.generates_content && run / subjects_.turns() % 2 == 1;
    }

    std::unique_ptr<Runner> runner_on_generated_content(std::uint64_t run) const {
        Random random(hash_of(options_.seed, run, hash_bytes("content")));
        const WorldSetup setup = any_setup(random, header_.setup.rules);
        return core_runner({.setup = setup}, Subjects::all_of(*setup.content),
                           that_hold_for_any_content(options_.invariants));
    }

    void note_sighted(const Tallies& tallies) {
        for (const auto& [key, tally] : tallies) sighted_.insert(key);
    }

    void replay_corpus() {
        if (options_.corpus.empty()) return;
        const std::unique_ptr<Runner> runner = make_runner();
        LogOverrides overrides;
        if (options_.engine) overrides.content.engine_types = options_.engine->types;
        for (const std::filesystem::path& path : options_.corpus) {
            Log log = read_all(*open_log(path, overrides));
            try {
                if (!log.header.snapshot.empty()) throw InputError({}, "it starts in the middle of a game", "");
                for (Step& step : log.steps)
                    step.action = translate(step.action, *log.header.setup.content, *header_.setup.content);
            } catch (const InputError& error) {
                log_warning({{path.string()}, "skipped: " + error.diagnostic().cause, "use `replay` on it"});
                continue;
            }
            runner->play(log);
            count_violations(tallies_, *runner, false, corpus_.size());
            corpus_.push_back({header_, std::move(log.labels), std::move(log.steps)});
        }
        note_sighted(tallies_);
    }

    /// An engine that does not repeat itself seems to break anything, and that one cause is enough to report.
    void drop_echoes_of_nondeterminism() {
        const auto is_the_cause = [](const auto& entry) {
            return std::get<0>(entry.first) == name_of(EngineInvariant::replay_deterministic);
        };
        if (std::ranges::none_of(tallies_, is_the_cause)) return;
        std::erase_if(tallies_, [&](const auto& entry) {
            return !entry.second.is_confirmed && !is_the_cause(entry) &&
                   std::get<0>(entry.first) != name_of(EngineInvariant::no_engine_failure);
        });
    }

    void work_out(Tally& tally) const {
        CampaignFinding& found = tally.found;
        if (!found.sighting.is_generated) found.log = corpus_[found.sighting.run];
        std::optional<Shrunk> shrunk =
            options_.engine ? shrink_on_engine(found.log, found.finding, found.sighting.step, *options_.engine)
                            : shrink(found.log, found.finding, options_.invariants, shrinking_effort_max);
        tally.is_confirmed = shrunk.has_value();
        if (shrunk) {
            found.finding = std::move(shrunk->finding);
            if (shrunk->was_cut_short) found.finding.message += "; `stockade shrink` may make its log shorter still";
            found.log = std::move(shrunk->log);
        } else if (options_.engine) {
            found.finding.message += "; this happened in the campaign, and not again on a fresh process";
            found.finding.fix =
                "look for state that outlives `reset`, and for anything random or timed by a real clock";
        } else {
            found.finding.message = "it broke in the campaign, and not when its run was played again";
            found.finding.fix = "look for state that outlives a run, in the core or in the invariant";
        }
        found.has_generated_content = found.sighting.is_generated && plays_generated_content(found.sighting.run);
        if (found.has_generated_content) found.finding.message += "; its content is generated, and --out writes it";
        found.finding.game = found.log.actions();
        found.finding.scenario = scenario_of(found.finding, found.log);
    }

    CampaignFacts facts() const {
        const std::vector<std::string> invariants =
            options_.engine ? options_.engine->invariant_names() : names_of(options_.invariants);
        CampaignFacts facts = {{"rules", std::string(name_of(header_.setup.rules))},
                               {"rules revision", std::to_string(rules_revision)},
                               {"content", fmt::format("{:016x}{}", fingerprint(header_.setup, subjects_),
                                                       options_.generates_content ? " and generated" : "")},
                               {"seed", std::to_string(options_.seed)},
                               {"runs", options_.runs ? std::to_string(*options_.runs) : "timed"},
                               {"invariants", fmt::format("{}", fmt::join(invariants, " "))}};
        if (options_.engine) {
            facts.emplace_back("engine", options_.engine->name);
            facts.emplace_back("settle", std::to_string(options_.engine->settle));
        }
        return facts;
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
    std::atomic<bool> has_hung_ = false;
    std::mutex mutex_;  ///< over those below
    std::set<FindingKey> sighted_;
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
