#include "properties/black_box/tile_probes.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

using TileLines = std::vector<Action>;

/// Of each kind: where a tile once stood, and what was refused.
constexpr std::size_t history_probes_max = 48;
/// How many refused tiles are offered again after each one that a fresh world takes.
constexpr std::size_t waiting_tiles_max = 32;

TileLines lowest_first(TileLines tiles) {
    std::ranges::stable_sort(tiles, {}, [](const Action& tile) { return tile.cell.y; });
    return tiles;
}

bool are_adjacent(Cell one, Cell other) {
    const auto is_near = [](std::int64_t left, std::int64_t right) { return std::abs(left - right) <= 1; };
    return is_near(one.x, other.x) && is_near(one.y, other.y) && is_near(one.z, other.z);
}

class TileProbes {
public:
    TileProbes(EngineContext& context, const Playthrough& game)
        : context_(context), game_(game), step_(game.steps().size()), next_label_(index_of(game.unused_label())) {
        for (const PlayedStep& step : game.steps()) {
            if (step.action.verb != Verb::tile || step.is_skipped()) continue;
            const Action* placed = game.placement_of(step.action.label);
            const bool stands = step.is_accepted() && game.listed().has(step.action.label) && *placed == step.action;
            if (stands && std::ranges::count(standing_, step.action) > 0) continue;
            (stands ? standing_ : step.is_accepted() ? gone_ : refused_).push_back(step.action);
        }
    }

    /// Each probe needs the world as it was.
    void run() {
        if (game_.may_have_moved_tiles()) return;
        // Two tiles in one place would mislead every probe.
        const auto id_of = [](const Violation& violation) -> std::string_view { return violation.finding.id(); };
        if (std::ranges::count(context_.violations, name_of(EngineInvariant::no_overlap), id_of) > 0) return;
        if (!refuses_overlaps() || !probe_the_fallen()) return;
        const TileLines questions = history_questions();
        const std::vector<bool> answers = offer(questions);
        const bool wants_floats = !standing_.empty() && context_.setup.checks(EngineInvariant::nothing_floats);
        // It is tried on any tiles, but those of one level say next to nothing about what holds tiles up.
        if (wants_floats && has_had_two_levels()) context_.judges(EngineInvariant::nothing_floats);
        if ((!wants_floats && questions.empty()) || !rebuild(wants_floats)) return;
        if (questions.empty() || !context_.judges(EngineInvariant::history_independent)) return;

        // Both worlds take the same tiles for as long as their answers agree, so only the first difference counts.
        const std::vector<bool> fresh_answers = offer(questions);
        STOCKADE_ASSERT(fresh_answers.size() == answers.size());
        const auto index = std::ranges::mismatch(answers, fresh_answers).in1 - answers.begin();
        if (index == std::ssize(answers)) return;
        const auto earlier = std::count(answers.begin(), answers.begin() + index, true);
        context_.report(EngineInvariant::history_independent,
                        type_of(questions[index]) + (answers[index] ? " accepted" : " refused"), step_, {},
                        fmt::format("{}{} is {} here, and {} on a fresh world with the same tiles",
                                    earlier == 0 ? "" : fmt::format("after {} put back, ", counted(earlier, "tile")),
                                    place_of(questions[index]), answers[index] ? "accepted" : "refused",
                                    answers[index] ? "refused" : "accepted"));
    }

private:
    bool has_had_two_levels() const {
        STOCKADE_ASSERT(!standing_.empty());
        const auto is_on_another = [&](const Action& tile) { return tile.cell.y != standing_.front().cell.y; };
        return std::ranges::any_of(standing_, is_on_another) || std::ranges::any_of(gone_, is_on_another);
    }

    /// Places each under a new label, from `next_label_` on, and says which were accepted.
    std::vector<bool> offer(TileLines lines) {
        for (Action& line : lines) line.label = id_at<Label>(next_label_++);
        context_.prefetch(lines, false);
        std::vector<bool> accepted;
        accepted.reserve(lines.size());
        for (const Action& line : lines) accepted.push_back(context_.engine->apply(line).outcome == Outcome::accepted);
        return accepted;
    }

    /// Whether the engine has a clock.
    bool wait() {
        return context_.engine->apply({.verb = Verb::wait, .amount = context_.setup.traits().settle}).outcome ==
               Outcome::accepted;
    }

    Listing settled_listing() {
        Listing last = context_.listing();
        for (int round = 0; round < settling_rounds_max && wait(); ++round) {
            const std::vector<Label> before = std::exchange(last, context_.listing()).things;
            if (before == last.things) break;
        }
        return last;
    }

    const std::string& type_of(const Action& tile) const { return context_.content()[tile.tile_type].name; }

    std::string place_of(const Action& tile) const {
        STOCKADE_ASSERT(tile.verb == Verb::tile);
        return fmt::format("a {} at {} {} {} rot={}", type_of(tile), tile.cell.x, tile.cell.y, tile.cell.z,
                           degrees_of(tile.rotation));
    }

    bool refuses_overlaps() {
        if (standing_.empty() || !context_.judges(EngineInvariant::no_overlap)) return true;
        const std::vector<bool> accepted = offer(standing_);
        const auto first = std::ranges::find(accepted, true);
        if (first == accepted.end()) return true;
        const Action& tile = standing_[first - accepted.begin()];
        context_.report(EngineInvariant::no_overlap, type_of(tile), step_, tile.label,
                        fmt::format("{} is accepted again, although {} stands in that very place", place_of(tile),
                                    context_.label_name(tile.label)));
        return false;
    }

    /// Plays the game again, after a probe that changed its world.
    bool restore() {
        std::vector<Action> actions;
        actions.reserve(game_.steps().size());
        for (const PlayedStep& step : game_.steps()) actions.push_back(step.action);
        context_.engine->reset(*context_.labels);
        context_.prefetch(actions, true);
        for (const Action& action : actions) context_.engine->apply(action);
        return settled_listing().things == game_.listed().things;
    }

    /// Some games take any tile and drop it later, so one that is put back must also stay. True if the world is then
    /// as it was.
    bool probe_the_fallen() {
        if (game_.fallen().empty() || !context_.judges(EngineInvariant::collapse_minimal)) return true;
        TileLines fallen;
        for (const Label label : game_.fallen()) fallen.push_back(*game_.placement_of(label));
        const std::size_t first_label = next_label_;
        if (std::ranges::count(offer(fallen), true) == 0) return true;
        const Listing after = settled_listing();
        for (std::size_t index = 0; index < fallen.size(); ++index) {
            if (!after.has(id_at<Label>(first_label + index))) continue;
            // Beside a tile that floats, anything can be put back, and then that is the fault to tell of.
            if (!standing_.empty() && context_.judges(EngineInvariant::nothing_floats) && !rebuild(true)) return false;
            context_.report(EngineInvariant::collapse_minimal, type_of(fallen[index]), step_, fallen[index].label,
                            fmt::format("{} fell, and yet {} can be put straight back, and stays",
                                        context_.label_name(fallen[index].label), place_of(fallen[index])));
            return restore();
        }
        // Those that were put back may have taken a floating tile down with them.
        return after.things == game_.listed().things || restore();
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

    /// Offers each once to the fresh world, and keeps those that it refuses.
    void place_copies(TileLines& lines) {
        const std::size_t first_label = next_label_;
        const std::vector<bool> accepted = offer(lines);
        TileLines refused;
        for (std::size_t index = 0; index < lines.size(); ++index) {
            if (accepted[index]) copies_.emplace_back(id_at<Label>(first_label + index), lines[index].label);
            if (!accepted[index]) refused.push_back(lines[index]);
        }
        lines = std::move(refused);
    }

    /// Like `place_copies`, but a refused tile goes in as soon as it can, before a later one gets in its way.
    void place_copies_in_turn(TileLines& lines) {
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

    /// The tiles that an empty world refuses, or takes and then drops. It goes over the rest for as long as that helps.
    Listing left_out_by(TileLines lines, void (TileProbes::*place)(TileLines&) = &TileProbes::place_copies) {
        context_.engine->reset(*context_.labels);
        copies_.clear();
        // A game may make a player wait between placements, or until a support has set.
        for (bool has_waited = false; !lines.empty();) {
            const std::size_t placed_before = copies_.size();
            (this->*place)(lines);
            const bool is_stuck = copies_.size() == placed_before;
            if (is_stuck && (has_waited || !wait())) break;
            has_waited = is_stuck;
        }
        Listing left_out;
        for (const Action& line : lines) left_out.things.push_back(line.label);
        const Listing fresh = settled_listing();
        for (const auto& [copy, original] : copies_) {
            if (!fresh.has(copy)) left_out.things.push_back(original);
        }
        left_out.sort();
        return left_out;
    }

    /// In most games no tile stands in the way of another, and then any order gets as far as the best.
    bool rebuild(bool reports) {
        const Listing floating = left_out_by(standing_);
        if (floating.empty()) return true;
        const TileLines upwards = lowest_first(standing_);
        const TileLines upwards_newest_first = lowest_first({standing_.rbegin(), standing_.rend()});
        if (left_out_by(upwards).empty() || left_out_by(upwards_newest_first).empty() ||
            left_out_by(standing_, &TileProbes::place_copies_in_turn).empty() ||
            left_out_by(upwards, &TileProbes::place_copies_in_turn).empty()) {
            return true;
        }
        if (reports && context_.judges(EngineInvariant::nothing_floats)) report_floating(floating);
        return false;
    }

    /// A tile beside an older one that floats may float only because of that, so its type is not blamed.
    void report_floating(const Listing& floating) {
        STOCKADE_ASSERT(!floating.things.empty());
        const bool is_one = floating.things.size() == 1;
        const std::string message =
            fmt::format("{} {} floating: on an empty world, the same tiles do not hold {} up", context_.quote(floating),
                        is_one ? "is left" : "are left", is_one ? "it" : "them");
        std::vector<Cell> older;
        for (const Action& tile : standing_) {
            if (!floating.has(tile.label)) continue;
            if (std::ranges::none_of(older, [&](Cell cell) { return are_adjacent(cell, tile.cell); }))
                context_.report(EngineInvariant::nothing_floats, type_of(tile), step_, tile.label, message);
            older.push_back(tile.cell);
        }
    }

    EngineContext& context_;
    const Playthrough& game_;
    const std::uint64_t step_;
    std::size_t next_label_;
    std::vector<std::pair<Label, Label>> copies_;  ///< each tile of a fresh world, and the one that it copies

    // In the order of placing.
    TileLines standing_;
    TileLines gone_;
    TileLines refused_;
};

}  // namespace

void probe_tiles(EngineContext& context, const Playthrough& game) { TileProbes(context, game).run(); }

}  // namespace stockade
