
// A* over positions (Hart, Nilsson and Raphael, 1968).
//
// The estimate is nearly always exact, so a position is expanded only until a move brings the goal nearer; it goes
// back in the queue with the rest untried. A way of n steps then costs about n moves, however many orders it has.
#include "properties/proof/search.hpp"

#include <algorithm>
#include <deque>
#include <queue>
#include <string>
#include <tuple>
#include <unordered_map>

#include "base/assert.hpp"
#include "properties/proof/board.hpp"
#include "properties/proof/estimate.hpp"

namespace stockade::proof {

namespace {

class Search {
public:
    Search(const PartModel& model, const Goal& goal, Order order)
        : model_(model), goal_(goal), order_(order), board_(model, goal) {}

    SearchResult run(std::uint64_t effort_max, const Confirm& confirm) {
        add(board_.start(), {}, 0);
        std::optional<int> first_unconfirmed_length;
        while (!queue_.empty() && effort_ < effort_max) {
            const std::size_t index = std::get<2>(queue_.top());
            queue_.pop();
            if (!nodes_[index].meets_goal) {
                expand(index);
                continue;
            }
            std::vector<Action> way = way_to(index);
            const int length = nodes_[index].steps;
            if (confirm(way)) {
                const bool is_shortest =
                    order_ == Order::shortest_first && first_unconfirmed_length.value_or(length) == length;
                return {.way = std::move(way), .is_exact = is_shortest, .effort = effort_};
            }
            first_unconfirmed_length = first_unconfirmed_length.value_or(length);
            effort_ += way.size() * way.size();
        }
        return {.is_exact = queue_.empty() && !first_unconfirmed_length,
                .ran_out_of_effort = !queue_.empty(),
                .effort = effort_};
    }

private:
    struct Link {
        std::size_t parent = 0;
        std::size_t move = 0;
    };

    struct Node {
        Position position;
        Link link;
        int steps = 0;
        int steps_left = 0;  ///< at least
        bool meets_goal = false;
        std::size_t next_move = 0;
    };

    void enqueue(std::size_t index) {
        const Node& node = nodes_[index];
        order_ == Order::shortest_first ? queue_.emplace(node.steps + node.steps_left, node.steps_left, index)
                                        : queue_.emplace(node.steps_left, node.steps, index);
    }

    /// Queues the position unless it is a dead end or known, and returns whether it did.
    /// It reads the board's events, so no other move may have been played since.
    bool add(Position position, Link link, int steps) {
        const bool meets_goal = goal_.is_met(position, board_.events());
        if (!meets_goal) {
            if (!position.structure.takes_actions()) return false;
            const auto [known, is_new] = fewest_steps_.emplace(board_.key_of(position), steps);
            if (!is_new && (known->second <= steps || order_ == Order::nearest_first)) return false;
            known->second = steps;
        }
        const int steps_left = meets_goal ? 0 : steps_at_least(model_, position.structure, goal_.approaches);
        STOCKADE_DEBUG_ASSERT(steps >= 0 && steps_left >= 0);
        nodes_.push_back({std::move(position), link, steps, steps_left, meets_goal});
        enqueue(nodes_.size() - 1);
        return true;
    }

    void expand(std::size_t index) {
        STOCKADE_ASSERT(!nodes_[index].meets_goal);
        Node& node = nodes_[index];
        while (node.next_move < board_.moves().size()) {
            const std::size_t move = node.next_move++;
            std::optional<Position> next = board_.play(node.position, board_.moves()[move]);
            if (!next) continue;
            ++effort_;
            const int steps = node.steps + (is_a_step(board_.moves()[move].verb) ? 1 : 0);
            if (add(std::move(*next), {index, move}, steps) && nodes_.back().steps_left < node.steps_left) {
                return enqueue(index);
            }
        }
        node.position = {};  // only its link is needed from now on
    }

    std::vector<Action> way_to(std::size_t index) const {
        STOCKADE_ASSERT(nodes_[index].meets_goal);
        std::vector<Action> way;
        for (; index != 0; index = nodes_[index].link.parent) way.push_back(board_.moves()[nodes_[index].link.move]);
        STOCKADE_ASSERT(way.size() < nodes_.size());
        std::ranges::reverse(way);
        return way;
    }

    using Entry = std::tuple<int, int, std::size_t>;  ///< two ranks, and a position in `nodes_`

    const PartModel& model_;
    const Goal& goal_;
    Order order_;
    Board board_;
    std::deque<Node> nodes_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
    std::unordered_map<std::string, int> fewest_steps_;
    std::uint64_t effort_ = 0;
};

}  // namespace

SearchResult search(const PartModel& model, const Goal& goal, Order order, std::uint64_t effort_max,
                    const Confirm& confirm) {
    return Search(model, goal, order).run(effort_max, confirm);
}

}  // namespace stockade::proof
