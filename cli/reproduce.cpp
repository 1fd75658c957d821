#include "check/reproduce/reproduce.hpp"

#include <algorithm>
#include <chrono>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/paths.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "check/reproduce/real_games.hpp"
#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "cli/print.hpp"
#include "cli/target_arguments.hpp"
#include "engines/dayz/server_pool.hpp"
#include "replay/admin_log/error_groups.hpp"
#include "replay/admin_log/script_errors.hpp"
#include "replay/scenario/scenario_lines.hpp"
#include "replay/suite.hpp"

namespace stockade::cli {
namespace {

constexpr double default_search_seconds = 60;

/// One logged error, and what became of it.
struct Attempt {
    const admin_log::ErrorGroup& group;
    Crash crash;
    Reproduction result;
    std::filesystem::path file;  ///< of its scenario

    bool is_worth_a_search() const { return crash.lies_in_the_mods() && crash.misfit().empty(); }
    bool is_missed() const { return crash.lies_in_the_mods() && result.scenario.empty(); }

    std::string verdict() const {
        if (!crash.lies_in_the_mods()) return "not tried: it does not lie in the given mods";
        if (const std::string misfit = crash.misfit(); !misfit.empty())
            return fmt::format("not tried: the log is of another version of the mod, since {}", misfit);
        if (result.scenario.empty()) return "not reproduced: " + result.remark;
        return fmt::format("reproduced in {}{}", counted(result.steps, "step"),
                           result.remark.empty() ? "" : "; " + result.remark);
    }
};

Json json_of(const Attempt& attempt) {
    const auto& [error, count] = attempt.group;
    const bool found = !attempt.result.scenario.empty();
    return {{"message", error.message},
            {"count", count},
            {"stack", error.stack},
            {"in_mods", attempt.crash.lies_in_the_mods()},
            {"reproduced", found},
            {"verdict", with_portable_paths(attempt.verdict())},
            {"scenario", found ? Json(attempt.result.scenario) : Json()},
            {"file", found ? Json(with_portable_paths(attempt.file.generic_string())) : Json()}};
}

void print(const Attempt& attempt) {
    const auto& [error, count] = attempt.group;
    print_out("{}:{}: {}{}\n  at {}\n  {}\n", printable(error.file), error.line, printable(error.message),
              count > 1 ? fmt::format(", {} times", count) : "", printable(error.stack.front()),
              printable(attempt.verdict()));
    if (attempt.result.scenario.empty()) return;
    for (const std::string& line : action_lines(attempt.result.scenario)) print_out("    {}\n", line);
    print_out("  wrote {}\n", printable(attempt.file.string()));
}

class ReproduceCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{
            "reproduce",
            "Find the steps behind each script error in a server's logs",
            "stockade reproduce profiles --content MyMod --game P:/ --out found",
            {{"LOG", &files_, "",
              "Crash, script and .RPT logs, or a profile folder; admin logs among them guide the search", true},
             {"--out", &folder_, "DIR", "Write a scenario for each error that is reproduced", true},
             {"--time", &seconds_, "SECONDS", "How long to search, for all errors together (default 60)"},
             {"--seed", &seed_, "N", "Decides the search (default 1)"},
             {"--jobs", &jobs_, "N", "Threads (default all cores)"}}};
        content_.declare(syntax, ContentArguments::Form::option);
        target_.declare_game(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        if (content_.given.judged.empty())
            throw InputError({}, "there is no mod to reproduce the errors on", "name yours with --content");
        if (seconds_ == 0.0 || jobs_ == 0U)
            throw InputError({}, "--time and --jobs cannot be 0: nothing would be tried", "give a larger number");
        const ServerLogs logs = server_logs_under(files_);
        const admin_log::ErrorGroups errors = errors_in(logs);
        refuse_unwritable(folder_ / "error.scenario");
        target_.start(content_);
        const LoadedContent content = content_.load();
        LogHeader header = header_for(content, content_.paths(), RuleSet::dayz_1_29);
        const Target target = target_.for_content(content, content_, header);
        if (target.traits.needs != Needs::game)
            throw InputError({}, "errors are reproduced on the game's scripts, and there are none", "add --game DIR");

        std::vector<Attempt> attempts;
        attempts.reserve(errors.groups.size());
        for (const admin_log::ErrorGroup& group : errors.groups)
            attempts.push_back({group, Crash(group.first, target_.servers().game())});
        search(attempts, header, target, RealGames(logs.admin, header, content.strings), json);
        json ? print_json(attempts) : print_summary(attempts);
        const bool is_whole = !errors.is_cut_short && std::ranges::none_of(attempts, &Attempt::is_missed);
        return is_whole ? ExitStatus::clean : ExitStatus::inconclusive;
    }

private:
    admin_log::ErrorGroups errors_in(const ServerLogs& logs) const {
        admin_log::ErrorGroups errors = admin_log::group_errors(logs.script);
        if (errors.groups.empty()) {
            throw InputError({files_.size() == 1 ? files_.front().string() : ""},
                             "there is no script error with a stack to reproduce",
                             "give the crash_*.log, script_*.log or .RPT that has the lines after \"Stack trace:\"");
        }
        if (errors.is_cut_short)
            log_warning({{},
                         fmt::format("only the first {} different errors are read", admin_log::script_errors_max),
                         "give fewer logs"});
        return errors;
    }

    /// What one error leaves of its share of the time goes to the next.
    void search(std::vector<Attempt>& attempts, const LogHeader& header, const Target& target, const RealGames& real,
                bool json) {
        using Seconds = std::chrono::duration<double>;
        const auto end = std::chrono::steady_clock::now() + Seconds(seconds_.value_or(default_search_seconds));
        auto searches_left = static_cast<double>(std::ranges::count_if(attempts, &Attempt::is_worth_a_search));
        for (Attempt& attempt : attempts) {
            if (attempt.is_worth_a_search()) {
                spdlog::info("searching for the failure at {}", printable(attempt.group.first.stack.front()));
                target_.servers().favour(header.setup, classes_in(attempt));
                const double share = Seconds(end - std::chrono::steady_clock::now()).count() / searches_left--;
                attempt.result = reproduce(attempt.crash, header, target,
                                           {.seed = seed_.value_or(1),
                                            .seconds = std::max(share, 0.0),
                                            .jobs = jobs_.value_or(0),
                                            .known_games = real.before(attempt.group.first.time)});
            }
            if (!attempt.result.scenario.empty()) write_scenario(attempt);
            if (!json) print(attempt);
        }
    }

    static std::vector<std::string> classes_in(const Attempt& attempt) {
        std::vector<std::string> classes = {attempt.group.first.class_name};
        for (const Crash::Frame& frame : attempt.crash.frames()) classes.push_back(frame.place.class_name);
        return classes;
    }

    void write_scenario(Attempt& attempt) {
        const Crash::Frame& frame = *std::ranges::find_if(attempt.crash.frames(), &Crash::Frame::is_in_a_mod);
        const std::string stem =
            fmt::format("{}-{}", std::filesystem::path(frame.place.script->file).stem().string(), frame.logged.line);
        const int copy = ++stems_[to_lower(stem)];
        attempt.file = folder_ / (copy == 1 ? stem + ".scenario" : fmt::format("{}-{}.scenario", stem, copy));
        write_file(attempt.file, with_paths_moved(attempt.result.scenario, {}, folder_));
    }

    static void print_json(const std::vector<Attempt>& attempts) {
        Json errors = Json::array();
        for (const Attempt& attempt : attempts) errors.push_back(json_of(attempt));
        print_out("{}\n", pretty_json(Json{{"errors", std::move(errors)}}));
    }

    static void print_summary(const std::vector<Attempt>& attempts) {
        const auto own =
            std::ranges::count_if(attempts, [](const Attempt& each) { return each.crash.lies_in_the_mods(); });
        const auto elsewhere = std::ssize(attempts) - own;
        print_out("reproduced {} of {} in the given mods{}\n",
                  own - std::ranges::count_if(attempts, &Attempt::is_missed), counted(own, "error"),
                  elsewhere == 0 ? "" : fmt::format("; {} elsewhere", elsewhere));
    }

    std::vector<std::filesystem::path> files_;
    std::filesystem::path folder_;
    std::optional<double> seconds_;
    std::optional<std::uint64_t> seed_;
    std::optional<std::uint64_t> jobs_;
    ContentArguments content_;
    TargetArguments target_;
    std::map<std::string, int> stems_;  ///< how many files have each, in lower case
};

}  // namespace

std::unique_ptr<Command> reproduce_command() { return std::make_unique<ReproduceCommand>(); }

}  // namespace stockade::cli
