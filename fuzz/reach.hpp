// What a campaign got to do. One that never spared a gate has not tested the gate exception, and says so.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/world.hpp"
#include "properties/checked_game.hpp"

namespace stockade {

constexpr std::int64_t many_tiles = 8;

/// The rows that count refusals: by verdict, or where those are not known, of `tile` and of `build`.
constexpr std::string_view refusal_group = "refusal";
/// The rows that count how often each part was built, each named TYPE/PART.
constexpr std::string_view part_group = "part";
/// The rows that count how often each invariant had something of an outside engine to judge.
constexpr std::string_view check_group = "check";

struct ReachRow {
    std::string group;  ///< "action", "branch", or one of the groups above
    std::string name;
    std::uint64_t count = 0;
    bool is_possible = true;  ///< false if this content, rule set and settings rule it out

    bool is_missed() const { return count == 0 && is_possible; }
    bool operator==(const ReachRow&) const = default;
};
using Reach = std::vector<ReachRow>;

/// Adds the counts of `more`, which has the same rows; an empty `total` takes them over.
void add_counts(Reach& total, const Reach& more);

/// How many parts were built on each structure type, by its name.
std::map<std::string, std::uint64_t> builds_by_type(const Reach& reach);

/// What an explorer tries to bring about. It tells "never reached" from "cannot happen".
struct Goals {
    std::bitset<verb_count> verbs;
    /// None where the target's reasons are not known, so that refusals are counted by verb.
    std::optional<std::bitset<verdict_count>> verdicts;
    std::map<TypeIndex, PartSet> buildable;  ///< for each structure type that is played
    Reach branches;                          ///< with their counts
};

class ReachCounter {
public:
    explicit ReachCounter(const Content& content);

    void count(const Action& action, const StepResult& result) {
        // An engine may know a verb and still not let it be begun.
        if (!action.begun || result.outcome != Outcome::skipped)
            ++outcomes_[index_of(action.verb)][index_of(result.outcome)];
        if (result.verdict) ++verdicts_[index_of(*result.verdict)];
        for (const Event& event : result.events) {
            if (event.kind == EventKind::part_built || event.kind == EventKind::sheltered)
                ++builds_[index_of(event.type)][index_of(event.part)];
        }
    }

    /// Every job of a campaign gives these rows in one order. What the target was seen to skip is not possible.
    Reach rows(const Goals& goals, const CheckedGame& game) const;

private:
    std::uint64_t times(Verb verb, Outcome outcome) const { return outcomes_[index_of(verb)][index_of(outcome)]; }

    const Content& content_;
    std::array<std::array<std::uint64_t, index_of(Outcome::failed) + 1>, verb_count> outcomes_{};
    std::array<std::uint64_t, verdict_count> verdicts_{};
    std::vector<std::vector<std::uint64_t>> builds_;  ///< by type and part
};

}  // namespace stockade
