// Which way each branch of the judged scripts has gone in one game, and how near it came to going the other way.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "enforce/compiler/code.hpp"

namespace stockade::enforce {

class Probes {
public:
    struct Reading {
        std::uint32_t probe = 0;
        bool outcome = false;
        float distance = 0;  ///< from that outcome: 0 if it came, and otherwise 1 and the gap between two numbers
        Value left;
        Value right;
    };

    /// `left` and `right` are the sides of a comparison.
    void note(const Code& code, bool outcome, Value left = {}, Value right = {}) {
        if (code.probe != 0 && !has_gone_both_ways(code.probe)) note_both_outcomes(code.probe, outcome, left, right);
    }
    void note_entry(const Code& body) {
        if (body.probe != 0 && !has_come(body.probe, true)) keep_if_nearer({body.probe, true});
    }

    /// Those since the last call that are nearer than any before them.
    std::vector<Reading> take() { return std::exchange(news_, {}); }
    void forget() { *this = {}; }

private:
    static std::size_t position_of(std::uint32_t probe, bool outcome) {
        return 2 * std::size_t{probe} + (outcome ? 1 : 0);
    }
    bool has_come(std::uint32_t probe, bool outcome) const {
        return position_of(probe, outcome) < nearest_.size() && nearest_[position_of(probe, outcome)].distance == 0;
    }
    bool has_gone_both_ways(std::uint32_t probe) const { return has_come(probe, true) && has_come(probe, false); }
    void note_both_outcomes(std::uint32_t probe, bool outcome, Value left, Value right);
    void keep_if_nearer(const Reading& reading);

    struct Nearest {
        float distance = INFINITY;
        std::size_t position = 0;  ///< among the news, if it is still there
    };

    std::vector<Nearest> nearest_;  ///< two for each probe
    std::vector<Reading> news_;
};

}  // namespace stockade::enforce
