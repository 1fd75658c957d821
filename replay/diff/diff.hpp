// Where two logs part, in the rules' terms.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "replay/log.hpp"

namespace stockade {

/// All text here is safe to print.
struct Difference {
    std::string subject;  ///< "f: wall_gate"
    std::string a;        ///< "fell"
    std::string b;        ///< "stands"
};

struct LogDiff {
    std::string a;  ///< what each side is
    std::string b;
    std::uint64_t step = 0;  ///< where they first differ, with 0 for the start; or else the last
    std::string action;      ///< A's at that step, or B's if A has ended
    std::vector<Difference> differences;

    bool is_same() const { return differences.empty(); }
};

/// Each is a log or a changes file. `overrides` apply to B.
LogDiff diff_files(const std::filesystem::path& a, const std::filesystem::path& b, const LogOverrides& overrides);
LogDiff diff_logs(LogReader& a, LogReader& b);

std::string to_text(const LogDiff& diff);
Json to_json(const LogDiff& diff);

}  // namespace stockade
