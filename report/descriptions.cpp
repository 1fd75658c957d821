// The descriptions are read from the manual's own tables, so that the two cannot drift apart.
#include "report/descriptions.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

#include <fmt/format.h>

namespace stockade {

namespace embedded {
extern const std::string_view manual_on_mods;
extern const std::string_view manual_on_the_grid;
extern const std::string_view manual_on_engines;
extern const std::string_view manual_on_scripts;
}  // namespace embedded

namespace {

std::vector<std::string> cells_of(std::string_view row) {
    std::vector<std::string> cells;
    for (const auto piece : std::views::split(row.substr(1, row.find('\n') - 2), '|')) {
        std::string cell(piece.begin(), piece.end());
        std::erase(cell, '`');
        cell.erase(0, cell.find_first_not_of(' '));
        cells.push_back(cell.substr(0, cell.find_last_not_of(' ') + 1));
    }
    return cells;
}

}  // namespace

std::optional<std::string> description_of(std::string_view id) {
    for (const std::string_view page : {embedded::manual_on_mods, embedded::manual_on_the_grid,
                                        embedded::manual_on_engines, embedded::manual_on_scripts}) {
        const std::size_t row = page.find(fmt::format("\n| `{}` |", id));
        if (row == std::string_view::npos) continue;
        const std::vector<std::string> headings = cells_of(page.substr(page.rfind("\n\n|", row) + 2));
        const std::vector<std::string> cells = cells_of(page.substr(row + 1));
        std::string text;
        for (std::size_t column = 1; column < std::min(cells.size(), headings.size()); ++column) {
            if (!cells[column].empty())
                text += fmt::format("{}{}: {}.", text.empty() ? "" : " ", headings[column], cells[column]);
        }
        return text;
    }
    return std::nullopt;
}

}  // namespace stockade
