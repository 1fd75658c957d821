// How much of a user's own code has run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "base/input_error.hpp"

namespace stockade {

struct Coverage {
    /// Why something was refused. Of several, the greatest came nearest to being allowed.
    struct Refusal {
        std::int32_t conditions_met = -1;  ///< negative if it was never tried
        std::string function;
        std::string file;
        std::int32_t line = 0;

        bool operator<(const Refusal& other) const {
            return std::tie(conditions_met, line, file, function) <
                   std::tie(other.conditions_met, other.line, other.file, other.function);
        }
    };

    /// An action's effect, or the placing of a kit.
    struct Attempted {
        bool has_run = false;
        Refusal refusal;
    };

    struct File {
        std::map<std::pair<std::int32_t, std::string>, bool> methods;  ///< by line and name: whether it has run
        std::map<std::int32_t, bool> lines;
    };
    using Files = std::map<std::string, File>;

    struct Tally {
        std::size_t run = 0;
        std::size_t total = 0;

        /// Of nothing, all has run.
        double percent() const {
            return total == 0 ? 100 : 100.0 * static_cast<double>(run) / static_cast<double>(total);
        }
    };

    Files files;         ///< as a server compiles them, wherever they ran
    Files client_files;  ///< what only a client compiles
    std::map<std::string, Attempted> actions;
    std::map<std::string, Attempted> kits;

    /// Afterwards it has the code of both, and what has run in either has run.
    void add(const Coverage& other);
};

Coverage::Tally method_tally(const Coverage::Files& files);
Coverage::Tally line_tally(const Coverage::Files& files);
Coverage::Tally tally_of(const std::map<std::string, Coverage::Attempted>& attempts);

}  // namespace stockade
