#include "core/players.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace stockade {

void Players::set(PlayerIndex index, const Player& player) {
    const std::size_t position = index_of(index);
    if (position >= players_.size()) {
        players_.resize(position + 1);
        shares_.resize(position + 1);
    }
    players_[position] = player;
    hash_ -= shares_[position];
    shares_[position] = share_of(position);
    hash_ += shares_[position];
}

void Players::cancel_all_work() {
    for (std::size_t index = 0; index < players_.size(); ++index) {
        Player player = players_[index];
        player.stop_work();
        set(id_at<PlayerIndex>(index), player);
    }
}

void Players::clear() {
    players_.clear();
    shares_.clear();
    hash_ = 0;
}

Milliseconds Players::next_work_end() const {
    Milliseconds next = never;
    for (const Player& player : players_) next = std::min(next, player.work_ends_at);
    return next;
}

Hash Players::hash_from_scratch() const {
    Hash sum = 0;
    for (std::size_t index = 0; index < players_.size(); ++index) sum += share_of(index);
    return sum;
}

// A field at its default adds nothing, so a player hashes alike whether or not the list has an entry for them.
Hash Players::share_of(std::size_t index) const {
    STOCKADE_DEBUG_ASSERT(index < players_.size());
    const Player& player = players_[index];
    Hash share = 0;
    if (player.pose != Pose{}) share += hash_of(index, player.pose.stance, player.pose.side, player.pose.height);
    if (player.tool != ToolIndex::none) share += hash_of(index, names_->tools.key(player.tool), player.tool_health);
    if (player.box_part != PartName::unknown)
        share += hash_of(index, player.box_label, names_->parts.key(player.box_part));
    if (player.is_busy()) {
        const Action& work = player.work;
        const Hash part = uses(work.verb, field::part) ? names_->parts.key(work.part) : 0;
        const Hash slot = uses(work.verb, field::slot) ? names_->slots.key(work.slot) : 0;
        share += hash_of(index, work.verb, work.label, part + slot, names_->tools.key(work.tool), player.work_ends_at);
    }
    return share;
}

}  // namespace stockade
