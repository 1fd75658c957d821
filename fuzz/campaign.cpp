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

#include "base/assert.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "core/archive.hpp"
#include "formats/config/writer.hpp"
#include "fuzz/generators/generated_content.hpp"
#include "fuzz/guide.hpp"
#include "fuzz/runner.hpp"
#include "fuzz/shrinker.hpp"
#include "properties/black_box/engine.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t runs_per_batch = 16;
constexpr std::uint64_t jobs_max = 1024;
constexpr auto progress_interval = std::chrono::milliseconds(200);
/// Some seconds. Only a finding that needs hundreds of tiles takes so much.
constexpr std::uint64_t shrinking_effort_max = 200'000'000;

/// Files and lines are left out, since each machine has the content in a folder of its own.
Hash fingerprint(const WorldSetup& setup, const PlayedTypes& played) {
    const ContentSpec spec = without_locations(setup.content->spec());
    return hash_bytes(to_bytes(spec) + to_bytes(setup.settings) + to_bytes(played.structures) + to_bytes(played.tiles) +
                      (setup.terrain ? to_bytes(*setup.terrain) : ""));
}

std::uint64_t usual_jobs(const Traits& traits) { return traits.may_share_state ? 1 : usable_cores(); }

/// How many runs of a guided campaign start in an empty world first: one for each turn, and a second for the first
/// turns.
std::uint64_t opening_fresh_runs(const PlayedTypes& played) {
    return played.turns() + std::min(played.turns(), 2 * played.structures.size() + 8);
}

/// Each finding as it was first sighted, with the log of that run.
using Sighted = std::map<FaultKey, CampaignFinding>;

bool is_a_hang(const Violation& violation) { return is_engine_silence(violation.finding); }

class Campaign {
public:
    Campaign(LogHeader header, const Target& target, const PlayedTypes& played, const CampaignOptions& options)
        : header_(std::move(header)),
          target_(target),
          played_(played),
          options_(options),
          jobs_(std::min(options.jobs > 0 ? options.jobs : usual_jobs(target.traits), jobs_max)) {
        header_.needs = target.traits.needs;
        const auto [index, count] = options.shard;
        STOCKADE_ASSERT(index < count);
        const std::uint64_t all = options.runs.value_or(total_max);
        own_runs_ = all > index ? (all - index - 1) / count + 1 : 0;
        if (target.traits.is_guided)
            guide_.emplace(KeptGames(*header_.setup.content, options.favoured), hash_of(options.seed, index),
                           opening_fresh_runs(played), options.actions);
    }

    CampaignResult run() && {
        result_.shard = options_.shard;
        result_.target = target_.traits.needs;
        const Vocabulary& names = header_.setup.content->names();
        for (const TypeIndex type : played_.structures) result_.types.emplace_back(names.types[type]);
        for (const TileTypeIndex type : played_.tiles) result_.types.emplace_back(names.tile_types[type]);
        if (!played_.empty()) replay_corpus();
        started_ = Clock::now();
        if (!played_.empty()) on_all_jobs([this] { play_batches(); });
        result_.seconds = seconds();
        STOCKADE_ASSERT(result_.runs <= own_runs_);
        result_.was_interrupted = (is_told_to_stop() || has_hung_) && result_.runs < own_runs_;

        result_.of_target = target_.findings;
        std::vector<CampaignFinding> faults;
        for (auto& [key, found] : sighted_)
            found.finding.is_gap() ? result_.of_target.push_back(found.finding) : faults.push_back(std::move(found));
        std::atomic<std::size_t> next = 0;
        on_all_jobs([&] {
            for (std::size_t index = next++; index < faults.size(); index = next++) shrink_and_describe(faults[index]);
        });
        for (CampaignFinding& found : faults) result_.add(std::move(found));
        result_.drop_redundant_findings();
        result_.facts = facts();
        if (guide_) result_.kept_games = guide_->kept().games();
        if (target_.coverage) result_.coverage = target_.coverage();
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
            if (guide_) guide_->give_up();
            throw;
        }
    }

    void show_progress() {
        std::unique_lock lock(mutex_);
        const Progress progress{result_.runs, result_.actions, announced_.size(), seconds()};
        lock.unlock();
        if (options_.on_progress) options_.on_progress(progress);
    }

    /// The number of one of this shard's runs among those of all shards.
    std::uint64_t run_of(std::uint64_t own) const { return own * options_.shard.count + options_.shard.index; }

    /// Returns how many actions it checked.
    std::size_t play_run(std::uint64_t own, const std::optional<Guide::Plan>& plan, Runner& runner,
                         const std::function<bool()>& is_over, Sighted& sighted) {
        const std::uint64_t run = run_of(own);
        const std::unique_ptr<Runner> guest = plays_generated_content(run) ? runner_on_generated_content(run) : nullptr;
        Runner& current = guest ? *guest : runner;
        const std::size_t actions = plan && plan->opening
                                        ? current.go_on_from(*plan->opening, hash_of(options_.seed, run), is_over)
                                        : current.play(options_.seed, plan ? run_of(plan->fresh_run) : run, is_over);
        if (guide_) guide_->tell(own, current.take_trace());
        count_violations(sighted, current, true, run);
        return actions;
    }

    void play_batches() {
        Runner runner(header_, target_, played_);
        const std::uint64_t batch = target_.traits.is_slow || guide_ ? 1 : runs_per_batch;
        const std::function<bool()> is_over = [this] { return this->is_over(); };
        Sighted sighted;
        do {
            const std::uint64_t first = next_run_.fetch_add(batch);
            if (first >= own_runs_) break;
            const std::uint64_t end = std::min(first + batch, own_runs_);
            const std::optional<Guide::Plan> plan = guide_ ? guide_->plan_of(first) : std::nullopt;
            if (guide_ && !plan) break;
            std::uint64_t actions = 0;
            for (std::uint64_t own = first; own < end; ++own) actions += play_run(own, plan, runner, is_over, sighted);
            // Each hang costs a whole timeout, so a thousand runs could take hours.
            if (std::ranges::any_of(runner.violations(), is_a_hang)) has_hung_ = true;
            const std::scoped_lock lock(mutex_);
            result_.runs += end - first;
            result_.actions += actions;
        } while (!is_over());

        const Reach rows = runner.reach();
        const std::scoped_lock lock(mutex_);
        add_counts(result_.reach, rows);
        result_.lines += runner.lines();
        sighted_.merge(sighted);
        for (auto& [key, found] : sighted) sighted_.at(key).merge(std::move(found));
    }

    void count_violations(Sighted& sighted, const Runner& runner, bool is_generated, std::uint64_t run) {
        for (const Violation& violation : runner.violations()) {
            const Finding& finding = violation.finding;
            if (options_.on_violation) options_.on_violation(violation, runner);
            if (finding.qualifier(Qualifier::Kind::unrelated_stock) != nullptr) continue;
            if (options_.is_known && options_.is_known(finding)) continue;
            const Sighting sighting{is_generated, violation.step, run};
            const auto [entry, is_new] = sighted.try_emplace(fault_key(finding));
            CampaignFinding& found = entry->second;
            found.occurrences += is_generated ? 1 : 0;
            if (!is_new && found.sighting <= sighting) continue;
            const std::optional<FirstRun> first_run = found.finding.first_run;
            found.finding = finding;
            if (is_generated)
                found.finding.first_run = first_run.value_or(FirstRun{target_.traits.needs, options_.seed, run});
            found.sighting = sighting;
            found.log = runner.log();
            found.has_generated_content = is_generated && plays_generated_content(run);
            if (is_new && !finding.is_gap()) announce(entry->first, found);
        }
    }

    /// A finding is counted in the progress only once its listener has had it, so what was shown is never lost.
    void announce(const FaultKey& key, CampaignFinding found) {
        const std::scoped_lock lock(mutex_);
        if (announced_.contains(key)) return;
        if (options_.on_finding) {
            found.finding.scenario = scenario_of(found.finding, found.log);
            options_.on_finding(key.first, found);
        }
        announced_.insert(key);
    }

    /// The given content and the generated take a round of turns each.
    bool plays_generated_content(std::uint64_t run) const {
        return options_.target_of_generated_content && run / played_.turns() % 2 == 1;
    }

    std::unique_ptr<Runner> runner_on_generated_content(std::uint64_t run) const {
        STOCKADE_ASSERT(options_.target_of_generated_content.has_value());
        Random random(hash_of(options_.seed, run, hash_bytes("content")));
        const WorldSetup setup = any_setup(random, header_.setup.rules);
        return std::make_unique<Runner>(LogHeader{.setup = setup}, *options_.target_of_generated_content,
                                        PlayedTypes::all_of(*setup.content));
    }

    void replay_corpus() {
        if (options_.corpus.empty() && options_.known_games.empty()) return;
        Runner runner(header_, target_, played_);
        LogOverrides overrides;
        overrides.content.engine_types = header_.mods.engine_types;
        for (std::size_t index = 0; index < options_.corpus.size(); ++index) {
            const std::filesystem::path& path = options_.corpus[index];
            Log log = read_all(*open_log(path, overrides));
            require_target(log.header, target_.traits.needs);
            try {
                if (!log.header.snapshot.empty()) throw InputError({}, "it starts in the middle of a game", "");
                for (Step& step : log.steps)
                    step.action = translate(step.action, *log.header.setup.content, *header_.setup.content);
            } catch (const InputError& error) {
                log_warning({{path.string()}, "skipped: " + error.diagnostic().cause, "use `replay` on it"});
                continue;
            }
            runner.play(log);
            if (guide_) guide_->learn_from(runner.take_trace());
            count_violations(sighted_, runner, false, index);
        }
        for (std::size_t index = 0; guide_ && index < options_.known_games.size() && !is_told_to_stop(); ++index) {
            try {
                runner.play(options_.known_games[index]);
            } catch (const InputError&) {
                continue;  // it names a class or a method that has gone since
            }
            guide_->learn_from(runner.take_trace());
            count_violations(sighted_, runner, false, options_.corpus.size() + index);
        }
    }

    void shrink_and_describe(CampaignFinding& found) {
        const bool is_unjudged = found.finding.qualifier(Qualifier::Kind::stand_in) != nullptr;
        if (is_unjudged && !options_.shrinks_the_unjudged) return;
        const Finding::Identity as_met = found.finding.identity();
        if (std::optional<Shrunk> shrunk =
                shrink(found.log, {found.finding, found.sighting.step}, target_, shrinking_effort_max)) {
            shrunk->finding.first_run = found.finding.first_run;
            found.finding = std::move(shrunk->finding);
            found.log = std::move(shrunk->log);
            if (shrunk->was_cut_short)
                found.finding.qualifiers.push_back({.text = "`stockade shrink` may make its log shorter still"});
        } else {
            found.finding.qualifiers.push_back(
                {.kind = Qualifier::Kind::flaky,
                 .text = "this happened in the campaign, and not again in a fresh game",
                 .fix = "look for state that outlives a game, and for anything random or timed by a real clock"});
        }
        if (found.has_generated_content)
            found.finding.qualifiers.push_back({.text = "its content is generated, and --out writes it"});
        found.finding.actions = found.log.actions();
        found.finding.scenario = scenario_of(found.finding, found.log);
        const std::scoped_lock lock(mutex_);
        if (options_.on_finding) options_.on_finding(as_met, found);
    }

    CampaignFacts facts() const {
        CampaignFacts facts = {{"rules", std::string(name_of(header_.setup.rules))},
                               {"rules revision", std::to_string(rules_revision)},
                               {"content", fmt::format("{:016x}{}", fingerprint(header_.setup, played_),
                                                       options_.target_of_generated_content ? " and generated" : "")},
                               {"seed", std::to_string(options_.seed)},
                               {"runs", options_.runs ? std::to_string(*options_.runs) : "timed"},
                               {"invariants", fmt::format("{}", fmt::join(target_.invariants, " "))}};
        facts.insert(facts.end(), target_.facts.begin(), target_.facts.end());
        return facts;
    }

    LogHeader header_;
    const Target& target_;
    const PlayedTypes& played_;
    const CampaignOptions& options_;
    const std::uint64_t jobs_;
    std::uint64_t own_runs_ = 0;
    Clock::time_point started_;
    std::optional<Guide> guide_;

    std::atomic<std::uint64_t> next_run_ = 0;
    std::atomic<bool> has_failed_ = false;
    std::atomic<bool> has_hung_ = false;
    std::mutex mutex_;  ///< over those below
    std::set<FaultKey> announced_;
    CampaignResult result_;
    Sighted sighted_;
};

}  // namespace

CampaignResult run_campaign(const LogHeader& header, const Target& target, const PlayedTypes& played,
                            const CampaignOptions& options) {
    // Scripts that do not compile may be why there is nothing to play with, and are then what to tell of.
    if (played.empty() && std::ranges::all_of(target.findings, &Finding::is_gap)) {
        throw InputError({}, "there is no structure or tile type to play with " + target.place(header.setup.rules),
                         target.types ? "name a mod that has one, and its framework with --with"
                                      : "name a config with a Construction section, or a tile table; for a mod of "
                                        "scripts alone add --game DIR, and for your own game --engine COMMAND");
    }
    return Campaign(header, target, played, options).run();
}

CampaignOptions short_campaign(const PlayedTypes& played) {
    constexpr std::uint64_t runs_per_turn = 1500;
    return {.runs = runs_per_turn * played.turns()};
}

}  // namespace stockade
