#include "replay/viewer/failures.hpp"

#include <algorithm>

#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "replay/story.hpp"

namespace stockade::viewer {
namespace {

constexpr std::int32_t lines_around_a_frame = 4;
constexpr std::size_t line_bytes_max = 300;

/// Each is its number and its text.
Json lines_around(std::int32_t middle, std::string_view source) {
    Json lines = Json::array();
    std::int32_t number = 0;
    for (const std::string_view line : split(source, '\n')) {
        if (++number > middle + lines_around_a_frame) break;
        if (number < middle - lines_around_a_frame) continue;
        std::string text;
        for (const char letter : line.substr(0, line_bytes_max)) {
            if (letter != '\r') text.append(letter == '\t' ? 4 : 1, letter == '\t' ? ' ' : letter);
        }
        lines.push_back(Json::array({number, printable(text)}));
    }
    return lines;
}

/// A finding that has no stack may still be at a line of a script.
Json frames_of(const Finding& finding, const Replay& replay) {
    std::vector<StackFrame> stack = finding.stack;
    if (stack.empty() && replay.own_source(finding.where.file)) stack.push_back({"", finding.where});
    Json frames = Json::array();
    for (const auto& [function, where] : stack) {
        Json frame = {
            {"function", printable(function)}, {"place", printable(without_folders(where))}, {"line", where.line}};
        if (const auto source = replay.own_source(where.file)) frame["source"] = lines_around(where.line, *source);
        frames.push_back(std::move(frame));
    }
    return frames;
}

std::string fix_for(const Finding& finding) {
    if (!finding.advice().empty()) return finding.advice();
    if (const std::optional<Finding> behind = gap_behind(finding)) return behind->fix;
    return finding.is_excused() ? "the fault is the game's own, so report it to the game's makers, or guard against it"
                                : "mend what the message names, and replay this log";
}

Failure plain_failure(std::uint64_t step, std::string name, const std::string& message, std::string fix) {
    return {.step = step,
            .json = {{"step", step},
                     {"name", std::move(name)},
                     {"message", printable(with_portable_paths(message))},
                     {"fix", printable(with_portable_paths(std::move(fix)))},
                     {"subjects", Json::array()},
                     {"frames", Json::array()},
                     {"locals", Json::array()}}};
}

Failure failure_of(const Violation& violation, const Replay& replay) {
    const Finding& finding = violation.finding;
    const bool is_expected = replay.is_expected(violation);
    Failure failure = plain_failure(violation.step, std::string(finding.id()) + (is_expected ? " (expected)" : ""),
                                    violation_message(violation, replay.labels()), fix_for(finding));
    failure.is_expected = is_expected;
    failure.is_judged = !finding.is_gap() && finding.severity() != Severity::note;
    Json& json = failure.json;
    if (!failure.is_judged) json["remark"] = finding.is_gap() || gap_behind(finding) ? "not checked" : "a note";
    if (!finding.where.file.empty()) json["place"] = printable(without_folders(finding.where));
    if (violation.label) json["subjects"].push_back(printable(replay.labels()[*violation.label]));
    for (const Label label : violation.others) json["subjects"].push_back(printable(replay.labels()[label]));
    if (finding.id() == "no-overlap" || finding.id() == "two-point-support") json["lasts"] = true;
    json["frames"] = frames_of(finding, replay);
    for (const auto& [name, value] : finding.locals)
        json["locals"].push_back(Json::array({printable(name), printable(value)}));
    return failure;
}

}  // namespace

std::string without_folders(SourceLocation where) {
    where.file = std::filesystem::path(where.file).filename().string();
    return to_string(where);
}

std::vector<Failure> failures_of(const Replay& replay) {
    std::vector<Failure> failures;
    for (const auto& [expectation, message, step] : replay.failed_expectations()) {
        failures.push_back(plain_failure(step, "failed expectation",
                                         without_folders(expectation.where) + ": " + message,
                                         "mend the game, or if it is right, the expectation"));
    }
    for (const Violation& violation : replay.violations()) failures.push_back(failure_of(violation, replay));
    if (const auto& divergence = replay.divergence()) {
        failures.push_back(plain_failure(divergence->step, "differs from the recording", divergence->message,
                                         "replay it with the content and the rules that it was recorded with"));
    }
    std::ranges::stable_sort(failures, {}, [](const Failure& each) { return std::pair(each.step, !each.is_judged); });
    return failures;
}

}  // namespace stockade::viewer
