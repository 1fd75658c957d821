#include "properties/reference/support_graph.hpp"

#include <map>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>

namespace stockade {

struct SupportGraph::State {
    struct Vertex {
        bool stands = true;
        bool grounded = false;
    };

    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, Vertex> graph;
    std::map<PlainPoint, std::vector<std::size_t>> tiles_at;
};

SupportGraph::SupportGraph() : state_(std::make_unique<State>()) {}
SupportGraph::~SupportGraph() = default;

std::size_t SupportGraph::add(const PlainTile& tile, bool grounded) {
    const std::size_t added = add_vertex({.grounded = grounded}, state_->graph);
    std::map<std::size_t, int> points_shared;
    for (const PlainPoint& point : tile.points) {
        std::vector<std::size_t>& others = state_->tiles_at[point];
        for (const std::size_t other : others) {
            if (stands(other) && ++points_shared[other] == 2) add_edge(added, other, state_->graph);
        }
        others.push_back(added);
    }
    return added;
}

bool SupportGraph::stands(std::size_t tile) const { return state_->graph[tile].stands; }

void SupportGraph::take_down(std::size_t tile) {
    state_->graph[tile].stands = false;
    clear_vertex(tile, state_->graph);
}

std::vector<std::size_t> SupportGraph::remove_and_recompute(std::size_t tile) {
    auto& graph = state_->graph;
    take_down(tile);

    std::vector<std::size_t> grounded;
    for (std::size_t each = 0; each < num_vertices(graph); ++each) {
        if (graph[each].stands && graph[each].grounded) grounded.push_back(each);
    }
    std::vector<boost::default_color_type> colours(num_vertices(graph), boost::white_color);
    boost::queue<std::size_t> queue;
    breadth_first_visit(graph, grounded.begin(), grounded.end(), queue, boost::default_bfs_visitor(), colours.data());

    std::vector<std::size_t> gone = {tile};
    for (std::size_t each = 0; each < colours.size(); ++each) {
        if (!graph[each].stands || colours[each] != boost::white_color) continue;
        take_down(each);
        gone.push_back(each);
    }
    return gone;
}

}  // namespace stockade
