// The plain twin of Checker, for the benchmark: the construction invariants, asked of the reference model at the
// same moments. It has no hash, so it compares copies; and no packets, so it leaves out `clients-converge`.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "properties/reference/plain_world.hpp"

namespace stockade::test {

class PlainChecker {
public:
    explicit PlainChecker(const WorldSetup& setup) : world_(setup), audited_(setup) {}

    Verdict apply(const PlainAction& action);
    void audit();

    const PlainWorld& world() const { return world_; }
    /// The names of the invariants that have broken.
    const std::set<std::string>& broken() const { return broken_; }

private:
    struct Ledger {
        std::map<std::string, std::int64_t> in_play;  ///< by item
        /// By label, part and item: what building took, less what was refunded.
        std::map<std::string, std::map<std::string, std::map<std::string, std::int64_t>>> taken;
        std::set<std::string> yielded_kit;
    };

    void expect(bool holds, const char* invariant);
    void check_parts(const PlainStructure& structure);
    void check_event(const PlainEvent& event);
    void check_effect(const PlainAction& action);
    void enter(const PlainEvent& event);
    void audit_save();
    void audit_ledger();
    void audit_second_run();

    PlainWorld world_;
    PlainWorld audited_;  ///< as it was at the last audit
    std::vector<std::pair<PlainAction, Verdict>> since_audit_;
    Ledger ledger_;
    Ledger saved_ledger_;
    std::set<std::string> broken_;
};

}  // namespace stockade::test
