#include "properties/black_box/rebuilder.hpp"

#include <utility>

namespace stockade {
namespace {

/// How many refused tiles are offered again after each one that a fresh world takes.
constexpr std::size_t waiting_tiles_max = 32;

}  // namespace

/// Offers each once to the fresh world, and keeps those that it refuses.
void Rebuilder::place_copies(TileLines& lines) {
    const std::size_t first_label = index_of(laboratory_.next_label());
    const std::vector<bool> accepted = laboratory_.offer(lines);
    TileLines refused;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (accepted[index]) copies_.emplace_back(id_at<Label>(first_label + index), lines[index].label);
        if (!accepted[index]) refused.push_back(lines[index]);
    }
    lines = std::move(refused);
}

/// Offers them one by one, and a refused tile again as soon as another goes in, before a later one gets in its way.
void Rebuilder::place_copies_in_turn(TileLines& lines) {
    const auto goes_in = [&](const Action& line) {
        TileLines one = {line};
        place_copies(one);
        return one.empty();
    };
    TileLines waiting;
    TileLines others;
    for (const Action& line : lines) {
        if (!goes_in(line)) {
            (waiting.size() < waiting_tiles_max ? waiting : others).push_back(line);
            continue;
        }
        for (auto next = waiting.begin(); next != waiting.end();) {
            const bool is_placed = goes_in(*next);
            if (is_placed) waiting.erase(next);
            next = is_placed ? waiting.begin() : next + 1;
        }
    }
    lines = std::move(waiting);
    lines.insert(lines.end(), others.begin(), others.end());
}

/// It goes over the rest for as long as that helps.
Listing Rebuilder::left_out_by(TileLines lines, void (Rebuilder::*place)(TileLines&)) {
    laboratory_.reset();
    copies_.clear();
    // A game may make a player wait between placements, or until a support has set.
    for (bool has_waited = false; !lines.empty();) {
        const std::size_t placed_before = copies_.size();
        (this->*place)(lines);
        const bool is_stuck = copies_.size() == placed_before;
        if (is_stuck && (has_waited || !laboratory_.wait())) break;
        has_waited = is_stuck;
    }
    Listing left_out;
    for (const Action& line : lines) left_out.things.push_back(line.label);
    const Listing fresh = laboratory_.settled_listing();
    for (const auto& [copy, original] : copies_) {
        if (!fresh.has(copy)) left_out.things.push_back(original);
    }
    left_out.sort();
    return left_out;
}

/// In most games no tile stands in the way of another, and then any order gets as far as the best.
Listing Rebuilder::rebuild(const TileLines& tiles) {
    Listing left_out = left_out_by(tiles);
    if (left_out.empty()) return {};
    const TileLines upwards = lowest_first(tiles);
    const bool has_an_order = left_out_by(upwards).empty() ||
                              left_out_by(lowest_first({tiles.rbegin(), tiles.rend()})).empty() ||
                              left_out_by(tiles, &Rebuilder::place_copies_in_turn).empty() ||
                              left_out_by(upwards, &Rebuilder::place_copies_in_turn).empty();
    return has_an_order ? Listing() : left_out;
}

}  // namespace stockade
