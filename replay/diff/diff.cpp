#include "replay/diff/diff.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "replay/diff/changes.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

constexpr std::size_t differences_printed_max = 20;

/// One side, just after the step at which they first differ.
struct Moment {
    const Changes& step;
    const Facts& facts;

    std::string account_of(const Topic& topic) const {
        const auto removal = step.removals.find(topic);
        return std::string(removal == step.removals.end() || facts.contains(topic) ? state_of(topic, facts)
                                                                                   : removal->second);
    }
};

std::vector<Difference> differences_between(const Moment& a, const Moment& b) {
    std::vector<Difference> differences;
    if (a.step.action != b.step.action) {
        differences.push_back({"the action", "is `" + a.step.action + "`", "is `" + b.step.action + "`"});
    }
    if (a.step.outcome != b.step.outcome) {
        differences.push_back({"the action", "is " + a.step.outcome, "is " + b.step.outcome});
    }
    for (const Topic& topic : topics_that_differ(a.facts, b.facts)) {
        differences.push_back({subject_of(topic), a.account_of(topic), b.account_of(topic)});
    }
    return differences;
}

Difference one_has_ended(bool a_goes_on) {
    return {"the log", a_goes_on ? "goes on" : "has ended", a_goes_on ? "has ended" : "goes on"};
}

std::string sentence_of(const Difference& difference) {
    return fmt::format("{} {} under A and {} under B", difference.subject, difference.a, difference.b);
}

std::string side_text(std::string_view name, std::string_view rules) {
    return printable(fmt::format("{} under {}", name, rules));
}

/// One of two logs that are replayed in step.
struct Contender {
    explicit Contender(LogReader& log) : reader(log), world(starting_world(log.header())) {
        require_target(log.header(), Needs::nothing);
    }

    bool advance() {
        if (!next_step(reader, step)) return false;
        verdict = world.apply(step.action);
        if (!divergence) divergence = reader.verify(world, verdict);
        return true;
    }

    std::string action(const Labels& labels) const { return action_text(step.action, world.content(), labels); }
    std::string standing() const { return divergence ? "is not what was recorded" : "has nothing recorded against it"; }

    LogReader& reader;
    World world;
    Step step;
    Verdict verdict = Verdict::accepted;
    std::optional<Divergence> divergence;
};

/// What a label is called is no part of an action.
bool act_alike(const Contender& a, const Contender& b) {
    if (a.world.content().layout() == b.world.content().layout()) return a.step.action == b.step.action;
    return a.action(a.reader.labels()) == b.action(a.reader.labels());
}

bool agree(const Contender& a, const Contender& b) {
    return a.verdict == b.verdict && a.world.hash() == b.world.hash() &&
           a.divergence.has_value() == b.divergence.has_value() && act_alike(a, b);
}

std::vector<Difference> explain(const Contender& a, const Contender& b, bool has_acted) {
    const Labels& labels = a.reader.labels();
    const Labels& labels_of_b = act_alike(a, b) ? labels : b.reader.labels();
    const auto last_step = [&](const Contender& side, const Labels& names) {
        return has_acted ? Changes{side.action(names), outcome_text(side.verdict), {}, removals_of(side.world, names)}
                         : Changes{};
    };
    std::vector<Difference> differences = differences_between(
        {last_step(a, labels), facts_of(a.world, labels)}, {last_step(b, labels_of_b), facts_of(b.world, labels_of_b)});
    if (!differences.empty()) return differences;
    if (!act_alike(a, b)) {
        const auto number = [](const Contender& side) {
            return fmt::format("is number {}", index_of(side.step.action.label));
        };
        return {{"the label", number(a), number(b)}};
    }
    if (a.world.hash() == b.world.hash()) return {{"the result", a.standing(), b.standing()}};
    return {{"the last save, or what is on its way to a client,", "is one thing", "another"}};
}

LogDiff diff_changes(ChangeSource& a, ChangeSource& b) {
    LogDiff diff;
    for (std::uint64_t step = 0; diff.is_same(); ++step) {
        const bool a_goes_on = a.advance();
        const bool b_goes_on = b.advance();
        if (!a_goes_on && !b_goes_on) break;
        diff.step = step;
        diff.action = (a_goes_on ? a : b).changes().action;
        if (a_goes_on != b_goes_on) {
            diff.differences = {one_has_ended(a_goes_on)};
        } else if (a.changes() != b.changes()) {
            diff.differences = differences_between({a.changes(), a.facts()}, {b.changes(), b.facts()});
        }
    }
    return diff;
}

/// A pipe can be read only once, so one that is both sides is held in memory.
std::pair<InputFile, InputFile> open_both(const std::filesystem::path& a, const std::filesystem::path& b) {
    if (std::error_code unknown; a != b || (a != "-" && !is_fifo(a, unknown))) return {InputFile(a), InputFile(b)};
    constexpr std::size_t held_bytes_max = 64 * mebibyte;
    InputFile pipe(a);
    const std::string bytes(pipe.read(held_bytes_max + 1));
    if (bytes.size() > held_bytes_max) {
        throw InputError({pipe.name()},
                         fmt::format("both sides need it, and it is larger than the limit of {} MiB for that",
                                     held_bytes_max / mebibyte),
                         "save it to a file first");
    }
    return {InputFile(pipe.name(), bytes), InputFile(pipe.name(), bytes)};
}

}  // namespace

// Hashes say whether they agree, so words are needed only once.
LogDiff diff_logs(LogReader& a, LogReader& b) {
    Contender left(a);
    Contender right(b);
    LogDiff diff{side_text(a.header().name(), name_of(left.world.rules())),
                 side_text(b.header().name(), name_of(right.world.rules()))};
    bool a_goes_on = true;
    bool b_goes_on = true;
    for (; a_goes_on && b_goes_on && agree(left, right); ++diff.step) {
        a_goes_on = left.advance();
        b_goes_on = right.advance();
        if (!a_goes_on && !b_goes_on) return diff;
    }
    if (diff.step > 0) diff.action = a_goes_on ? left.action(a.labels()) : right.action(b.labels());
    diff.differences =
        a_goes_on == b_goes_on ? explain(left, right, diff.step > 0) : std::vector{one_has_ended(a_goes_on)};
    return diff;
}

LogDiff diff_files(const std::filesystem::path& a, const std::filesystem::path& b, const LogOverrides& overrides) {
    auto [left, right] = open_both(a, b);
    std::string new_content;
    for (const auto& path : overrides.content.judged) new_content += ", with " + printable(path.string());
    if (!is_changes_file(left) && !is_changes_file(right)) {
        const std::unique_ptr<LogReader> first = open_log(std::move(left));
        LogDiff diff = diff_logs(*first, *open_log(std::move(right), overrides));
        diff.b += new_content;
        return diff;
    }
    if (is_changes_file(right) && !overrides.empty()) {
        throw InputError({right.name()}, "a changes file cannot be replayed on other content or rules",
                         "give those options when you write it, with `stockade diff LOG -o FILE`");
    }
    const auto open = [](InputFile file, const LogOverrides& changed) {
        return is_changes_file(file) ? read_changes(std::move(file)) : changes_of(open_log(std::move(file), changed));
    };
    const std::unique_ptr<ChangeSource> first = open(std::move(left), {});
    const std::unique_ptr<ChangeSource> second = open(std::move(right), overrides);
    LogDiff diff = diff_changes(*first, *second);
    diff.a = side_text(a.string(), first->rules());
    diff.b = side_text(b.string(), second->rules()) + new_content;
    return diff;
}

std::string to_text(const LogDiff& diff) {
    std::string text = fmt::format("A: {}\nB: {}\n", diff.a, diff.b);
    if (diff.is_same()) return text + fmt::format("the same, over {}\n", counted(diff.step, "step"));
    text += diff.step == 0 ? "they part before the first step\n" : fmt::format("step {}: {}\n", diff.step, diff.action);
    const std::size_t printed = std::min(diff.differences.size(), differences_printed_max);
    for (const Difference& difference : std::span(diff.differences).first(printed)) {
        text += fmt::format("  {}\n", sentence_of(difference));
    }
    if (printed < diff.differences.size()) {
        text += fmt::format("  and {} more, which `--json` lists\n", diff.differences.size() - printed);
    }
    return text;
}

Json to_json(const LogDiff& diff) {
    Json json = {{"same", diff.is_same()}, {"a", with_portable_paths(diff.a)}, {"b", with_portable_paths(diff.b)}};
    if (diff.is_same()) {
        json["steps"] = diff.step;
    } else {
        json["step"] = diff.step;
        json["action"] = diff.action;
    }
    Json differences = Json::array();
    for (const Difference& one : diff.differences) {
        differences.push_back({{"subject", one.subject}, {"a", one.a}, {"b", one.b}, {"message", sentence_of(one)}});
    }
    json["differences"] = std::move(differences);
    return json;
}

}  // namespace stockade
