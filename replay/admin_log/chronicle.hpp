// What an import found: each structure's history, and what an admin should look at.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "replay/admin_log/reenactor.hpp"

namespace stockade::admin_log {

// What is kept for the report, so that memory follows the number of structures and not the length of the log. Counts
// and the written log are always whole.
constexpr std::size_t history_lines_max = 500;
constexpr std::size_t first_lines_kept = 50;  // who built a structure matters as much as what last happened to it
constexpr std::size_t remarks_max = 1000;
constexpr std::size_t unknown_names_max = 20;

/// One line of a history.
struct Happening {
    const Meaning* meaning = nullptr;
    Origin origin;
    PartSet added;
    PartSet removed;
    PartIndex part = PartIndex::none;
    std::vector<Rival> rivals;
};

struct History {
    const StructureType* type = nullptr;
    std::optional<Point> centre;
    bool was_placed = false;  ///< by a line; otherwise it is taken to predate the log
    bool is_in_log = false;   ///< false for a pole that only flag lines mention, which needs no actions
    bool has_guessed_parts = false;
    std::vector<Happening> lines;  ///< the first, and the latest
    std::uint64_t lines_left_out = 0;
    std::vector<PersonIndex> familiar;  ///< who built here, or was pointed out for not having
    PartSet standing;
    bool is_gone = false;
};

enum class Concern : std::uint8_t { built_again, vanished, stranger, wrong_tool, too_fast, unexplained };
constexpr std::array<std::string_view, 6> concern_names = {"built-again", "vanished", "stranger",
                                                           "wrong-tool",  "too-fast", "unexplained"};

/// Its text names no player, so that names can still be replaced.
struct Remark {
    Concern concern{};
    Origin origin;
    SiteIndex site = SiteIndex::none;
    std::string text;
};

struct Remarks {
    std::vector<Remark> first;
    std::uint64_t count = 0;
};

struct Chronicle {
    /// `refusal` is what the rules made of the line, and `structure` is its structure afterwards, if in the world.
    void record(const Match& match, Verdict refusal, const Structure* structure, const Content& content);

    std::uint64_t building_lines() const { return applied + ambiguous + unexplained.count; }
    std::uint64_t predating_structures() const;

    std::map<SiteIndex, History> histories;
    std::uint64_t applied = 0;
    std::uint64_t ambiguous = 0;
    Remarks unexplained;
    Remarks notices;
    std::uint64_t raids = 0;
    std::array<std::uint64_t, inference_names.size()> inferred_actions{};
    std::set<std::string> unknown_names;
};

/// "fence7". Structures are numbered as they first appear, so narrowing an import does not rename them.
std::string name_of(SiteIndex site, const StructureType& type);
/// "wall_gate of fence7"
std::string name_of(const Rival& rival, const Content& content);
/// "base, wall_gate"
std::string list_of(PartSet parts, const StructureType& type);

}  // namespace stockade::admin_log
