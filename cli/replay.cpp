#include "replay/replay.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/engine_arguments.hpp"
#include "cli/report_arguments.hpp"
#include "properties/reference/lockstep.hpp"
#include "replay/outside/engine_story.hpp"
#include "replay/replay_json.hpp"
#include "replay/story.hpp"
#include "replay/suite.hpp"
#include "report/replay_findings.hpp"

namespace stockade::cli {
namespace {

class ReplayCommand : public Command {
public:
    explicit ReplayCommand(Invariants invariants) : invariants_(std::move(invariants)) {}

    Syntax syntax() override {
        Syntax syntax{
            "replay",
            "Replay logs, checking invariants, expectations and recorded hashes",
            "stockade replay corpora/scenarios/fence-gate-raid.scenario",
            {{"LOG", &paths_, "", "A scenario or a binary log; a folder is a regression suite", true},
             {"--until", &until_, "STEP", "Stop after this step"},
             {"--record", &record_, "OUT.stlog", "Write what was replayed as a binary log, with fresh hashes"},
             {"--brief", &is_brief_, "", "Print only what failed and the summary, as for several logs"},
             {"--reference", &with_reference_, "", "Run the plain reference model in lockstep with the core"}}};
        content_.declare(syntax, ContentArguments::Form::option);
        content_.declare_rules(syntax);
        engine_.declare(syntax);
        reports_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        wants_json_ = json;
        const std::vector<std::filesystem::path> logs = logs_under(paths_);
        if (!record_.empty() && logs.size() > 1) {
            throw InputError({}, fmt::format("--record takes one log, and there are {}", logs.size()),
                             "record them one at a time");
        }
        reports_.prepare(logs);
        engine_setup_ = engine_.start(content_);
        if (logs != paths_ || logs.size() > 1) {
            play_suite(logs);
        } else {
            play(logs.front(), "");
            if (json) fmt::print("{}\n", pretty_json(results_.front()));
        }
        const ExitStatus status = reports_.deliver(report_, [](const Finding& /*entry*/) { return false; });
        if (!report_.accepted.empty()) spdlog::info("{}", tally_text(report_));
        return has_bad_input_ ? ExitStatus::bad_input : status;
    }

private:
    /// One log that cannot be read does not hide the others' results.
    void play_suite(const std::vector<std::filesystem::path>& logs) {
        is_brief_ = true;

        for (const std::filesystem::path& log : logs) {
            try {
                play(log, printable(log.string()) + ": ");
            } catch (const InputError& error) {
                spdlog::error("{}", error.what());
                has_bad_input_ = true;
                add_unreadable_log(report_, error, log.string());
                results_.push_back({{"log", log.string()}, {"passed", false}, {"error", error.what()}});
            }
        }
        const std::size_t passed = report_.passed.size();
        if (wants_json_) {
            fmt::print("{}\n", pretty_json({{"passed", passed == logs.size()}, {"logs", results_}}));
        } else {
            fmt::print("{} of {} passed\n", passed, counted(logs.size(), "log"));
        }
    }

    void play(const std::filesystem::path& log, const std::string& prefix) {
        std::unique_ptr<LogReader> reader = open_log(log, {content_.paths(), content_.rules()});
        reports_.refuse_overwriting_any_of(reader->header().files);
        const std::optional<EngineSetup> engine =
            engine_setup_ ? engine_setup_ : engine_.scripts_for(reader->header(), with_reference_ || !record_.empty());
        refuse_with_engine(engine, with_reference_, "--reference");
        refuse_with_engine(engine, !record_.empty(), "--record");
        engine ? play_on_the_engine(*reader, *engine, log, prefix) : play_on_the_core(std::move(reader), log, prefix);
    }

    void play_on_the_engine(LogReader& reader, const EngineSetup& engine, const std::filesystem::path& log,
                            const std::string& prefix) {
        const EngineReplay replay(read_for_an_engine(reader, until_.value_or(total_max)), engine);
        if (wants_json_) {
            results_.emplace_back(to_json(replay))["log"] = log.string();
        } else if (is_brief_) {
            fmt::print("{}{}", summary_of(replay, prefix), replay.passed() ? "" : story_of(replay, false));
        } else {
            fmt::print("{}{}", story_of(replay, true), summary_of(replay, prefix));
        }
        add_replay(report_, replay, log.string());
    }

    void play_on_the_core(std::unique_ptr<LogReader> reader, const std::filesystem::path& log,
                          const std::string& prefix) {
        Replay replay(std::move(reader), with_reference_ ? with_reference(invariants_) : invariants_);
        if (until_) replay.stop_after(*until_, record_.empty());
        if (!record_.empty()) replay.record_to(record_);
        Storyteller storyteller(replay);
        const bool tells_steps = !is_brief_ && !wants_json_;
        std::vector<Refusal> refusals;
        std::uint64_t refusal_count = 0;
        while (replay.has_next()) {
            if (tells_steps) fmt::print("{}", storyteller.tell_news());
            const Verdict verdict = replay.advance();
            if (tells_steps) fmt::print("{}", storyteller.tell_step(verdict));
            // Newer versions of fmt do not throw when a write fails, and the recording must then not be finished.
            if (tells_steps && std::ferror(stdout) != 0)
                throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
            if (verdict == Verdict::accepted) continue;
            ++refusal_count;
            if (wants_json_) refusals.push_back({replay.steps(), verdict});
        }
        replay.finish();

        if (wants_json_) {
            results_.emplace_back(to_json(replay, refusals))["log"] = log.string();
        } else if (tells_steps) {
            fmt::print("{}{}", storyteller.tell_news(), storyteller.tell_summary(refusal_count));
        } else {
            fmt::print("{}{}{}", prefix, storyteller.tell_summary(refusal_count),
                       replay.passed() ? "" : storyteller.tell_news());
        }
        add_replay(report_, replay, log.string());
    }

    std::vector<std::filesystem::path> paths_;
    ContentArguments content_;
    EngineArguments engine_;
    std::optional<EngineSetup> engine_setup_;
    Invariants invariants_;
    ReportArguments reports_;
    std::optional<std::uint64_t> until_;
    std::filesystem::path record_;
    bool is_brief_ = false;
    bool with_reference_ = false;
    bool wants_json_ = false;
    std::vector<Json> results_;
    Report report_{"replay"};
    bool has_bad_input_ = false;
};

}  // namespace

std::unique_ptr<Command> replay_command(const Invariants& invariants) {
    return std::make_unique<ReplayCommand>(invariants);
}

}  // namespace stockade::cli
