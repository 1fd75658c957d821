// Our stand-in for the engine is incomplete, and its gaps look just like a script's own errors. So each value that we
// made up carries a Taint, which arithmetic passes on, and a failure that may rest on one is not called an error.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "enforce/compiler/value.hpp"

namespace stockade::enforce {

class Taints {
public:
    /// For a value that may be wrong, so that a branch on it taints all that follows.
    Taint guess(const std::string& reason) { return add(reason, 1); }
    /// For a null that matters only if it is used: scripts test for it in order to make the object.
    Taint if_used(const std::string& reason) { return add(reason, 0); }

    /// For a guessed number or truth, which a second run can answer the other way.
    Taint either_way(const std::string& reason) {
        const Taint taint = guess(reason);
        two_sided_.insert(taint);
        return taint;
    }

    bool is_two_sided(Taint taint) const { return two_sided_.contains(taint); }
    static bool is_guess(Taint taint) { return (static_cast<unsigned>(taint) & 1U) != 0; }
    /// The guess with the same reason.
    static Taint as_guess(Taint taint) { return static_cast<Taint>(static_cast<unsigned>(taint) | 1U); }
    const std::string& reason(Taint taint) const { return reasons_[static_cast<std::size_t>(taint) / 2]; }

private:
    // Past the last number, reasons share the first.
    Taint add(const std::string& reason, std::size_t is_guess) {
        if (reasons_.size() < UINT16_MAX / 2 && positions_.emplace(reason, reasons_.size()).second) {
            reasons_.push_back(reason);
        }
        const auto found = positions_.find(reason);
        return static_cast<Taint>(2 * (found == positions_.end() ? 1 : found->second) + is_guess);
    }

    std::vector<std::string> reasons_ = {"", "something that the stand-in lacks"};
    std::map<std::string, std::size_t> positions_;
    std::set<Taint> two_sided_;
};

}  // namespace stockade::enforce
