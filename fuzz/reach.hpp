// What a campaign got to do. One that never spared a gate has not tested the gate exception, and says so.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/world.hpp"
#include "fuzz/subjects.hpp"

namespace stockade {

enum class Branch : std::uint8_t {
    cascade,
    cascade_two_deep,
    gate_spared,
    gate_fell,
    gate_locked,
    sync_word_1,
    sync_word_2,
    sync_word_3,
    shelter_finished,
    structure_deleted,
    crash_during_deletion,
    begun_action_failed,
    wire_ruined,
    collapse,
    collapse_of_many,
    late_join,
    client_settled,
};
constexpr std::size_t branch_count = index_of(Branch::client_settled) + 1;
constexpr std::int64_t many_tiles = 8;

/// The rows that count how often each invariant had something of an outside engine to judge.
constexpr std::string_view check_group = "check";

struct ReachRow {
    std::string group;  ///< "action", "refusal", "branch", "part" or `check_group`
    std::string name;
    std::uint64_t count = 0;
    bool is_possible = true;  ///< false if this content, rule set and settings rule it out

    bool is_missed() const { return count == 0 && is_possible; }
    bool operator==(const ReachRow&) const = default;
};
using Reach = std::vector<ReachRow>;

/// Adds the counts of `more`, which has the same rows; an empty `total` takes them over.
void add_counts(Reach& total, const Reach& more);

class ReachCounter {
public:
    explicit ReachCounter(const Content& content);

    void before(const Action& action, const World& world) {
        if (action.verb == Verb::crash) count_crash(world);
    }
    void after(const Action& action, Verdict verdict, const World& world) {
        ++steps_[index_of(action.verb)][index_of(verdict)];
        for (const Event& event : world.events()) {
            if ((rare_events >> index_of(event.kind) & 1) != 0) count(event, world);
        }
    }

    Reach rows(const WorldSetup& setup, const Subjects& subjects) const;

private:
    static const std::uint64_t rare_events;

    void count(const Event& event, const World& world);
    void count_crash(const World& world);
    void note(Branch branch, bool happened = true) { branches_[index_of(branch)] += happened ? 1 : 0; }

    std::array<std::array<std::uint64_t, verdict_count>, verb_count> steps_{};
    std::array<std::uint64_t, branch_count> branches_{};
    std::vector<std::vector<std::uint64_t>> builds_;  ///< by type and part
};

}  // namespace stockade
