#include "properties/black_box/tile_probes.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "properties/black_box/order_probe.hpp"
#include "properties/black_box/rebuilder.hpp"

namespace stockade {
namespace {

/// Of each kind: where a tile once stood, and what was refused.
constexpr std::size_t history_probes_max = 48;

bool are_adjacent(Cell one, Cell other) {
    const auto is_near = [](std::int64_t left, std::int64_t right) { return std::abs(left - right) <= 1; };
    return is_near(one.x, other.x) && is_near(one.y, other.y) && is_near(one.z, other.z);
}

class TileProbes {
public:
    TileProbes(EngineContext& context, const Playthrough& game)
        : context_(context),
          design_(context.design()),
          game_(game),
          step_(game.steps().size()),
          laboratory_(context, game) {
        for (const PlayedStep& step : game.steps()) {
            if (step.action.verb != Verb::tile || step.is_skipped()) continue;
            const Action* placed = game.placement_of(step.action.label);
            const bool stands = step.is_accepted() && game.listed().has(step.action.label) && *placed == step.action;
            if (stands && (game.is_altered(step.action.label) || std::ranges::count(standing_, step.action) > 0))
                continue;
            (stands ? standing_ : step.is_accepted() ? gone_ : refused_).push_back(step.action);
        }
    }

    void run() {
        // Two tiles in one place would mislead every probe.
        if (has_found(EngineInvariant::no_overlap)) return;
        probe_this_world();
        if (!has_found(EngineInvariant::no_overlap)) probe_order(context_, game_, laboratory_);
    }

private:
    bool has_found(EngineInvariant invariant) const {
        const auto id_of = [](const Violation& violation) -> std::string_view { return violation.finding.id(); };
        return std::ranges::count(context_.violations, name_of(invariant), id_of) > 0;
    }

    /// Each probe needs the world as it was.
    void probe_this_world() {
        if (game_.is_world_altered() || !has_each_tile_in_its_place() || !probe_the_fallen()) return;
        if (!game_.follows_from_its_placements()) return;
        const TileLines questions = history_questions();
        const std::vector<bool> answers = laboratory_.offer(questions);
        const bool wants_floats = !standing_.empty() && context_.setup.checks(EngineInvariant::nothing_floats);
        // It is tried on any tiles, but those of one level say next to nothing about what holds tiles up.
        if (wants_floats && has_had_two_levels()) context_.judges(EngineInvariant::nothing_floats);
        if ((!wants_floats && questions.empty()) || !can_be_rebuilt()) return;
        if (!questions.empty() && context_.judges(EngineInvariant::history_independent))
            compare_answers(questions, answers, laboratory_.offer(questions));
    }

    /// Both worlds take the same tiles for as long as their answers agree, so only the first difference counts.
    void compare_answers(const TileLines& questions, const std::vector<bool>& answers,
                         const std::vector<bool>& fresh_answers) {
        STOCKADE_ASSERT(fresh_answers.size() == answers.size());
        const auto index = std::ranges::mismatch(answers, fresh_answers).in1 - answers.begin();
        if (index == std::ssize(answers)) return;
        const Action& question = questions[index];

        // The world that refuses is made again, to learn whether it can pay for such a tile at all.
        rebuilder_.rebuild(standing_);
        const bool has_other_means =
            !std::ranges::equal(context_.listing().values_of({}), game_.listed().values_of({}));
        if (!answers[index] && !laboratory_.restore()) return;
        laboratory_.offer({questions.begin(), questions.begin() + index});
        if (!laboratory_.accepts_elsewhere(question, placed_tiles(), has_other_means)) return;

        const auto earlier = std::count(answers.begin(), answers.begin() + index, true);
        context_.report(EngineInvariant::history_independent,
                        laboratory_.type_of(question) + (answers[index] ? " accepted" : " refused"), step_, {},
                        fmt::format("{}{} is {} here, and {} on a fresh world with the same tiles",
                                    earlier == 0 ? "" : fmt::format("after {} put back, ", counted(earlier, "tile")),
                                    laboratory_.place_of(question), answers[index] ? "accepted" : "refused",
                                    answers[index] ? "refused" : "accepted"));
    }

    /// All that were ever accepted, the lowest first.
    TileLines placed_tiles() const {
        TileLines tiles = standing_;
        tiles.insert(tiles.end(), gone_.begin(), gone_.end());
        return lowest_first(std::move(tiles));
    }

    std::int32_t ground() const {
        STOCKADE_ASSERT(!standing_.empty());
        return design_.ground().value_or(std::max(0, placed_tiles().front().cell.y));
    }

    bool has_had_two_levels() const {
        STOCKADE_ASSERT(!standing_.empty());
        const auto is_on_another = [&](const Action& tile) { return tile.cell.y != standing_.front().cell.y; };
        return std::ranges::any_of(standing_, is_on_another) || std::ranges::any_of(gone_, is_on_another);
    }

    /// In a game that settles, a place that is free again or taken twice means only that tiles have moved.
    bool has_each_tile_in_its_place() {
        const bool judges = !standing_.empty() && !design_.settles && context_.judges(EngineInvariant::no_overlap);
        if (!judges && !design_.settles) return true;
        const auto fail = [&](const Action& tile, std::string_view happening, const Action& other) {
            if (!judges) return false;
            context_.report(EngineInvariant::no_overlap, laboratory_.type_of(tile), step_, other.label,
                            fmt::format("{} {}, although {} stands in {}", laboratory_.place_of(tile), happening,
                                        context_.label_name(other.label),
                                        tile.cell == other.cell ? "that very place" : "one of its cells"),
                            {tile.label});
            return false;
        };
        // Where an accepted tile is sure to stay, each step has been judged by itself.
        const bool may_give_way = design_.replaces || design_.settles;
        for (auto tile = standing_.begin(); may_give_way && tile != standing_.end(); ++tile) {
            const auto other = std::find_if(standing_.begin(), tile,
                                            [&](const Action& each) { return context_.overlap(each, *tile); });
            if (other != tile) return fail(*tile, "stays", *other);
        }
        const std::size_t first_label = index_of(laboratory_.next_label());
        const std::vector<bool> accepted = laboratory_.offer(standing_);
        if (std::ranges::count(accepted, true) == 0) return true;
        const Listing after = may_give_way ? laboratory_.settled_listing() : Listing();
        for (std::size_t index = 0; index < standing_.size(); ++index) {
            const bool both_stay = after.has(standing_[index].label) && after.has(id_at<Label>(first_label + index));
            if (accepted[index] && (both_stay || !may_give_way))
                return fail(standing_[index], "is accepted again", standing_[index]);
        }
        return laboratory_.restore();
    }

    /// Some games take any tile and drop it later, so one that is put back must also stay. True if the world is then
    /// as it was.
    bool probe_the_fallen() {
        if (game_.fallen().empty() || !context_.judges(EngineInvariant::collapse_minimal)) return true;
        TileLines fallen;
        for (const Label label : game_.fallen()) fallen.push_back(*game_.placement_of(label));
        const std::size_t first_label = index_of(laboratory_.next_label());
        if (!laboratory_.accepts_any(fallen)) return true;
        const Listing after = laboratory_.settled_listing();
        const bool has_replaced_a_tile =
            design_.replaces && !std::ranges::includes(after.things, game_.listed().things);
        for (std::size_t index = 0; index < fallen.size() && !has_replaced_a_tile; ++index) {
            if (!after.has(id_at<Label>(first_label + index))) continue;
            // Beside a tile that floats, anything can be put back, and then that is the fault to tell of.
            if (!standing_.empty() && game_.follows_from_its_placements() &&
                context_.judges(EngineInvariant::nothing_floats) && !can_be_rebuilt() &&
                has_found(EngineInvariant::nothing_floats))
                return false;
            context_.report(EngineInvariant::collapse_minimal, laboratory_.type_of(fallen[index]), step_,
                            fallen[index].label,
                            fmt::format("{} fell, and yet {} can be put straight back, and stays",
                                        context_.label_name(fallen[index].label), laboratory_.place_of(fallen[index])));
            return laboratory_.restore();
        }
        // Those that were put back may have taken a floating tile down with them, or have cost something.
        return after == game_.listed() || laboratory_.restore();
    }

    /// The places that history may have marked. Tiles that are gone come newest first, when their old supports are
    /// missing, and then in their first order, so that each finds those again.
    TileLines history_questions() const {
        if (!context_.setup.checks(EngineInvariant::history_independent)) return {};
        const auto latest = [](std::span<const Action> lines) {
            return lines.last(std::min(lines.size(), history_probes_max));
        };
        const std::span<const Action> gone = latest(gone_);
        TileLines questions(gone.rbegin(), gone.rend());
        for (const std::span<const Action> lines : {gone, latest(refused_)})
            questions.insert(questions.end(), lines.begin(), lines.end());
        return questions;
    }

    /// If so, the engine is left with the fresh world. If not, it tells of the tiles that float.
    bool can_be_rebuilt() {
        const Listing left_out = rebuilder_.rebuild(standing_);
        if (left_out.empty()) {
            context_.floating[step_] = {};
            return true;
        }
        if (!context_.setup.checks(EngineInvariant::nothing_floats)) return false;
        if (design_.is_stricter_to_place) {
            report_floating(left_by_undermining());
        } else if (is_for_want_of_support(left_out)) {
            report_floating(left_out);
        }
        return false;
    }

    /// The fresh world may instead lack the money that this one earned, and a tile that settles may have landed lower.
    bool is_for_want_of_support(const Listing& left_out) {
        const Action first = *game_.placement_of(left_out.things.front());
        rebuilder_.left_out_by(standing_);
        if (!laboratory_.accepts_elsewhere(first, placed_tiles(), false)) {
            laboratory_.offer(gone_);
            if (!laboratory_.accepts_any({first})) return false;
        }
        if (!design_.settles) return true;
        Action landed = first;
        const auto is_there = [&](const Action& tile) { return tile.cell == landed.cell; };
        for (landed.cell.y = ground(); std::ranges::any_of(standing_, is_there);) ++landed.cell.y;
        if (landed.cell.y > first.cell.y || !laboratory_.restore()) return landed.cell.y > first.cell.y;
        const Label label = laboratory_.next_label();
        return laboratory_.accepts_any({landed}) &&
               (laboratory_.settled_listing().has(label) || landed.cell.y > ground());
    }

    /// What stays once every tile on the ground is removed, if none of that can stand alone.
    Listing left_by_undermining() {
        if (!laboratory_.restore()) return {};
        const std::int32_t level = ground();
        for (const Action& tile : standing_) {
            if (tile.cell.y <= level)
                laboratory_.apply({.verb = Verb::remove, .player = tile.player, .label = tile.label});
        }
        const Listing left{laboratory_.settled_listing().things};
        TileLines survivors = standing_;
        std::erase_if(survivors, [&](const Action& tile) { return !left.has(tile.label); });
        return rebuilder_.left_out_by(survivors) == left ? left : Listing();
    }

    /// A tile beside an older one that floats may float only because of that, so its type is not blamed.
    void report_floating(const Listing& floating) {
        if (floating.empty() || !context_.judges(EngineInvariant::nothing_floats)) return;
        context_.floating[step_] = floating.things;
        const bool is_one = floating.things.size() == 1;
        const std::string message =
            fmt::format("{} {} floating: {} {} up", context_.quote(floating), is_one ? "is left" : "are left",
                        design_.is_stricter_to_place ? "with every tile on the ground removed, something still holds"
                                                     : "on an empty world, the same tiles do not hold",
                        is_one ? "it" : "them");
        std::vector<Cell> older;
        for (const Action& tile : standing_) {
            if (!floating.has(tile.label)) continue;
            if (std::ranges::none_of(older, [&](Cell cell) { return are_adjacent(cell, tile.cell); }))
                context_.report(EngineInvariant::nothing_floats, laboratory_.type_of(tile), step_, tile.label, message,
                                floating.things);
            older.push_back(tile.cell);
        }
    }

    EngineContext& context_;
    const GameDesign& design_;
    const Playthrough& game_;
    const std::uint64_t step_;
    Laboratory laboratory_;
    Rebuilder rebuilder_{laboratory_};

    // In the order of placing.
    TileLines standing_;  ///< but for the altered
    TileLines gone_;
    TileLines refused_;
};

}  // namespace

void probe_tiles(EngineContext& context, const Playthrough& game) { TileProbes(context, game).run(); }

}  // namespace stockade
