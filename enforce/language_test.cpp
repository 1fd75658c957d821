// Runs each script of corpora/enforce, and holds it to what its own comments expect. The README there lists the marks.
#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/files.hpp"
#include "enforce/vm/library.hpp"
#include "testing/files.hpp"

namespace stockade::enforce {
namespace {

namespace fs = std::filesystem;

/// Far below the real limit, so that a script that never ends costs little.
constexpr std::int64_t script_steps_max = 200'000;
constexpr auto marks = std::to_array<std::string_view>({"expect", "error", "warning", "failure", "tainted"});

/// Something that a script did, or that one of its comments expects.
struct Event {
    std::string_view mark;
    std::int32_t line = 0;
    std::string text;

    bool operator==(const Event&) const = default;
    bool is_output() const { return mark == "expect"; }
};

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries(fs::directory_iterator(folder), {});
    std::ranges::sort(entries);
    return entries;
}

std::vector<std::string> script_folders() {
    std::vector<std::string> names;
    for (const fs::path& entry : entries_of(test::source_path("corpora/enforce"))) {
        if (fs::is_directory(entry)) names.push_back(entry.filename().string());
    }
    return names;
}

std::vector<Event> expected_events(std::string_view text) {
    std::vector<Event> events;
    std::int32_t line = 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n') ++line;
        if (!text.substr(at).starts_with("// ")) continue;
        const std::string_view rest = text.substr(at + 3, text.find('\n', at) - at - 3);
        const std::string_view comment = rest.substr(0, rest.find(" // "));
        const auto* const mark = std::ranges::find(marks, comment.substr(0, comment.find(':')));
        if (mark == marks.end()) continue;
        events.push_back({*mark, line, std::string(comment.substr(std::min(mark->size() + 2, comment.size())))});
    }
    return events;
}

Event event_of(const Problem& problem) {
    using enum Problem::Kind;
    const bool may_compile =
        problem.kind == only_in_diag || problem.kind == past_our_limit || problem.kind == commented_out_end;
    return {may_compile ? "warning" : "error", problem.line, fmt::format("{}; fix: {}", problem.cause, problem.fix)};
}

/// A script, compiled and run.
struct Played {
    std::vector<Event> events;
    Truths open_truths;
};

Event event_of(const Failure& failure, const Taints& taints) {
    const std::int32_t line = failure.stack.empty() ? 0 : failure.stack.front().line;
    if (failure.taint == Taint::none) return {"failure", line, failure.message};
    return {"tainted", line, fmt::format("{}, after {}", failure.message, taints.reason(failure.taint))};
}

void run_main(Program& program, Function& main, const Truths& flipped, Played& played) {
    Machine machine(program);
    bind_library(machine);
    bind_pure(machine, "Print", [&](Call& call) {
        const std::string text(program.names[machine.to_text(call[0])]);
        played.events.push_back({"expect", machine.stack().front().line, text});
        return Value();
    });
    machine.step_limit = script_steps_max;
    machine.taints.flipped = flipped;
    for (Function* each : program.load_time_code()) machine.run_at_load(*each);
    machine.reset_step_budget();
    machine.run(main, {}, {});
    for (const Failure& failure : machine.failures) played.events.push_back(event_of(failure, machine.taints));
    played.open_truths = machine.taints.open_truths();
}

/// Each `// module N` starts a script of that module. Line ends stand for the text before it, to keep the numbering.
void add_by_module(Syntax& syntax, const std::string& file, std::string_view text) {
    constexpr std::string_view mark = "// module ";
    std::optional<Module> module;
    for (std::size_t start = 0; start < text.size();) {
        if (text.substr(start).starts_with(mark)) module = static_cast<Module>(text.at(start + mark.size()) - '1');
        const std::size_t end = std::min(text.find(mark, start + 1), text.size());
        const std::string earlier_lines(static_cast<std::size_t>(std::ranges::count(text.substr(0, start), '\n')),
                                        '\n');
        syntax.add(file, earlier_lines + std::string(text.substr(start, end - start)), Author::judged, module);
        start = end;
    }
}

Played play_script(const fs::path& file, std::string_view text, const Truths& flipped) {
    Syntax syntax;
    syntax.add("prelude.c", read_file(test::source_path("corpora/enforce/prelude.c")), Author::game);
    add_by_module(syntax, file.filename().string(), text);
    Program program(syntax);
    program.compile_all(Author::judged);
    Played played;
    for (const Problem& problem : program.problems()) played.events.push_back(event_of(problem));
    const std::vector<Function*> mains = program.find_functions(nullptr, program.names.intern("main"));
    if (!mains.empty()) run_main(program, *mains.front(), flipped, played);
    return played;
}

/// A failure is certain only if it also comes with the other answers to each open truth.
std::vector<Event> actual_events(const fs::path& file, std::string_view text) {
    Played played = play_script(file, text, {});
    for (Event& event : played.events) {
        if (event.mark != "failure") continue;
        const auto truth = deciding_truth(played.open_truths, [&](const Truths& flipped) {
            const Played other = play_script(file, text, flipped);
            return std::ranges::count(other.events, event) > 0 ? std::optional(other.open_truths) : std::nullopt;
        });
        if (truth) event = {"tainted", event.line, fmt::format("{}, after {}", event.text, *truth)};
    }
    return played.events;
}

/// Output must match in whole and in order. Anything else must be on its line, and contain the expected words.
void compare_events(const fs::path& file, const std::vector<Event>& expected, std::vector<Event> actual) {
    const auto complain = [&](const Event& event, const std::string& message) {
        ADD_FAILURE_AT(file.string().c_str(), event.line) << event.mark << ": " << message;
    };
    for (const Event& wanted : expected) {
        const auto found = std::ranges::find_if(actual, [&](const Event& each) {
            if (each.mark != wanted.mark) return false;
            return each.is_output() || (each.line == wanted.line && each.text.find(wanted.text) != std::string::npos);
        });
        if (found == actual.end()) {
            complain(wanted, fmt::format("\"{}\" never came", wanted.text));
            continue;
        }
        if (wanted.is_output() && found->text != wanted.text)
            complain(wanted, fmt::format("\"{}\" was printed, and not \"{}\"", found->text, wanted.text));
        actual.erase(found);
    }
    for (const Event& extra : actual) complain(extra, fmt::format("\"{}\" was not expected", extra.text));
}

class Language : public testing::TestWithParam<std::string> {};

TEST_P(Language, ScriptsDoWhatTheirCommentsSay) {
    const std::vector<fs::path> files = entries_of(test::source_path("corpora/enforce") / GetParam());
    ASSERT_FALSE(files.empty());
    for (const fs::path& file : files) {
        const std::string text = read_file(file);
        compare_events(file, expected_events(text), actual_events(file, text));
    }
}

INSTANTIATE_TEST_SUITE_P(Enforce, Language, testing::ValuesIn(script_folders()), [](const auto& folder) {
    std::string name = folder.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

}  // namespace
}  // namespace stockade::enforce
