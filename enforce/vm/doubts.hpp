// Our stand-in for the engine is incomplete, and its gaps look just like a script's own errors. So each value that we
// made up carries a Doubt, which arithmetic passes on, and a failure that may rest on one is not called an error.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "enforce/compiler/value.hpp"

namespace stockade::enforce {

class Doubts {
public:
    /// For a value that may be wrong, so that a branch on it puts all that follows in doubt.
    Doubt guess(const std::string& reason) { return add(reason, 1); }
    /// For a null that matters only if it is used: scripts test for it in order to make the object.
    Doubt if_used(const std::string& reason) { return add(reason, 0); }

    /// For a guessed number or truth, which a second run can answer the other way.
    Doubt either_way(const std::string& reason) {
        const Doubt doubt = guess(reason);
        two_sided_.insert(doubt);
        return doubt;
    }

    bool is_two_sided(Doubt doubt) const { return two_sided_.contains(doubt); }
    static bool is_guess(Doubt doubt) { return (static_cast<unsigned>(doubt) & 1U) != 0; }
    /// The guess with the same reason.
    static Doubt as_guess(Doubt doubt) { return static_cast<Doubt>(static_cast<unsigned>(doubt) | 1U); }
    const std::string& reason(Doubt doubt) const { return reasons_[static_cast<std::size_t>(doubt) / 2]; }

private:
    // Past the last number, reasons share the first.
    Doubt add(const std::string& reason, std::size_t is_guess) {
        if (reasons_.size() < UINT16_MAX / 2 && positions_.emplace(reason, reasons_.size()).second) {
            reasons_.push_back(reason);
        }
        const auto found = positions_.find(reason);
        return static_cast<Doubt>(2 * (found == positions_.end() ? 1 : found->second) + is_guess);
    }

    std::vector<std::string> reasons_ = {"", "something that the stand-in lacks"};
    std::map<std::string, std::size_t> positions_;
    std::set<Doubt> two_sided_;
};

}  // namespace stockade::enforce
