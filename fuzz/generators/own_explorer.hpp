#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "properties/checked_game.hpp"
#include "properties/random.hpp"

namespace stockade {

/// Asks a target for moves in its own verbs, and keeps count of the labels that they use.
class OwnExplorer {
public:
    /// The game must outlive it.
    explicit OwnExplorer(const CheckedGame& game, bool is_on_a_site = false)
        : game_(game), request_{.is_on_a_site = is_on_a_site} {}

    void start_run(std::uint64_t seed, std::uint64_t run, std::size_t subject) {
        random_ = Random(hash_of(run, seed, hash_bytes("own")));
        request_ = {.subject = subject, .is_on_a_site = request_.is_on_a_site};
        label_count_ = 0;
        moves_max_ = moves_in_a_game;
    }

    void go_on_from(std::uint64_t seed, std::span<const Action> steps, std::optional<Label> focus) {
        start_run(seed, 0, seed);
        for (const Action& action : steps) count_labels_of(action);
        request_.focus = focus;
        request_.wants_a_tour = random_.one_in(2);
        request_.moves_made = steps.size();
        moves_max_ = steps.size() + random_.pick({6, 12, 24});
    }

    /// None once a game of such moves alone has had enough. They last until the next call.
    std::span<const Action> next_move() {
        if (request_.moves_made == moves_max_ && !request_.is_on_a_site) return {};
        request_.random = random_.next();
        request_.first_free_label = free_label();
        move_ = game_.own_move(request_);
        ++request_.moves_made;
        request_.wants_a_tour = false;
        for (const Action& action : move_) count_labels_of(action);
        return move_;
    }

    /// Has the next move try all that it can with this thing.
    void tour(Label thing) {
        request_.focus = thing;
        request_.wants_a_tour = true;
    }
    bool wants_a_tour() const { return request_.wants_a_tour; }

    Label free_label() const { return id_at<Label>(label_count_); }
    /// For the game's other actions.
    void count_labels_of(const Action& action) {
        for_each_label(action, [&](Label label) { label_count_ = std::max(label_count_, index_of(label) + 1); });
    }

private:
    static constexpr std::size_t moves_in_a_game = 30;

    const CheckedGame& game_;
    OwnMoveRequest request_;
    Random random_;
    std::size_t label_count_ = 0;
    std::size_t moves_max_ = 0;
    std::vector<Action> move_;
};

}  // namespace stockade
