#include "bench/gate/engine_workloads.hpp"

#include <span>

#include "bench/gate/shapes.hpp"
#include "fuzz/generators/builder.hpp"
#include "fuzz/generators/declared_verbs.hpp"
#include "properties/state/action_text.hpp"

namespace stockade::gate {
namespace {

// A request may cost as much as the whole world, so each kind is sent only so often.
constexpr std::size_t requests_of_a_kind_max = 100;
constexpr std::size_t moves_of_support = 4;
/// A structure counts as so many tiles.
constexpr std::size_t tiles_a_structure = 10;

/// Plays each action, and keeps those that are accepted.
TryAction keeping_in(std::vector<Action>& accepted, Engine& engine) {
    return [&](const Action& action) {
        if (Pipeline* const pipe = engine.pipeline()) pipe->prefetch({&action, 1}, false);
        if (engine.apply(action).outcome != Outcome::accepted) return false;
        accepted.push_back(action);
        return true;
    };
}

/// Tries each type on the ground with each above it. Empty if no pair makes the shape.
std::vector<Action> tiles_that_make(Engine& engine, std::span<const TileTypeIndex> types, std::span<const Cell> cells,
                                    std::size_t size) {
    constexpr std::size_t types_tried_max = 12;
    const std::size_t count = std::min(types.size(), types_tried_max);
    // A few cells may stay empty, as where the ground is uneven.
    const std::size_t enough = size - size / 10;
    for (std::size_t pair = 0; pair < count * count && cells.size() >= enough; ++pair) {
        std::vector<Action> tiles;
        engine.reset(no_names);
        build_tiles(types.subspan(pair / count, 1), types.subspan(pair % count, 1), cells, keeping_in(tiles, engine));
        if (tiles.size() >= enough) return tiles;
        // A shape that is well begun and left unfinished has met a limit of the game's, such as its money.
        if (tiles.size() > types_tried_max) break;
    }
    return {};
}

Action removal_of(const Action& tile) { return {.verb = Verb::remove, .label = tile.label}; }

/// The batches that follow the building of a shape.
class Siege {
public:
    Siege(std::vector<Action> tiles, const Traits& traits) : tiles_(std::move(tiles)), traits_(traits) {
        for (Action& tile : tiles_) tile.label = next_label();
        workload = {{"tile", tiles_}};
    }

    void send_every_request(std::span<const std::string> types) {
        workload.push_back({"list"});
        add_for_the_last_tiles("wait", [](const Action&) { return Action{.verb = Verb::wait, .amount = 100}; });
        add_for_the_last_tiles(
            "hit", [](const Action& tile) { return Action{.verb = Verb::hit, .label = tile.label, .amount = 1}; });
        Random random;
        for (const DeclaredVerb& verb : traits_.design.verbs) {
            add_for_the_last_tiles("do " + verb.name, [&](const Action& tile) {
                return declared_action(verb, {tile.label, {&tiles_.front().label, 1}, types, tile.cell}, random);
            });
        }
        workload.push_back({"restart", {{.verb = Verb::restart}}});
        add_for_the_last_tiles("remove", removal_of);
    }

    /// Takes out each of two tiles by turns, and puts it back, so that all else hangs now from one and now from the
    /// other.
    void move_support_between(std::size_t one, std::size_t other) {
        std::vector<Action> actions;
        for (std::size_t move = 0; move < moves_of_support; ++move) {
            Action& tile = tiles_.at(move % 2 == 0 ? one : other);
            actions.push_back(removal_of(tile));
            tile.label = next_label();
            actions.push_back(tile);
        }
        workload.push_back({"support moves", std::move(actions), moves_of_support});
    }

    /// Takes out every tile on the ground, and waits for the rest to fall.
    void collapse() {
        std::vector<Action> actions;
        for (const Action& tile : tiles_) {
            if (tile.cell.y == tiles_.front().cell.y) actions.push_back(removal_of(tile));
        }
        actions.push_back({.verb = Verb::wait, .amount = traits_.settle});
        workload.push_back({"collapse", std::move(actions), 1});
    }

    std::size_t last() const { return tiles_.size() - 1; }

    Workload workload;

private:
    Label next_label() { return id_at<Label>(labels_++); }

    void add_for_the_last_tiles(std::string kind, const std::function<Action(const Action&)>& action_on) {
        std::vector<Action> actions;
        for (std::size_t count = 0; count < std::min(tiles_.size(), requests_of_a_kind_max); ++count)
            actions.push_back(action_on(tiles_[last() - count]));
        workload.push_back({std::move(kind), std::move(actions)});
    }

    std::vector<Action> tiles_;
    const Traits& traits_;
    std::size_t labels_ = 0;
};

/// Many structures of one type are built side by side, step by step, and then taken down.
std::optional<Workload> plan_structures(Engine& engine, const Content& content, const StructureType& type,
                                        std::size_t size) {
    engine.reset(no_names);
    std::vector<Action> steps;
    const TryAction try_action = keeping_in(steps, engine);
    if (build_structure(content, type, type.all_parts, try_action) == type.all_parts) return std::nullopt;
    const std::size_t built = steps.size();
    for (std::size_t at = built; at-- > 0;) {
        if (steps[at].verb != Verb::build) continue;
        Action dismantling = steps[at];
        dismantling.verb = Verb::dismantle;
        try_action(dismantling);
    }
    Workload workload;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        std::vector<Action> actions(size / tiles_a_structure, steps[at]);
        for (std::size_t copy = 0; copy < actions.size(); ++copy) actions[copy].label = id_at<Label>(copy);
        workload.push_back({verb_text(steps[at]), std::move(actions)});
        if (at + 1 == built) workload.insert(workload.end(), {{"list"}, {"restart", {{.verb = Verb::restart}}}});
    }
    return workload;
}

}  // namespace

std::vector<Shape> shapes_for(const Content& content, const PlayedTypes& types, const Traits& traits) {
    std::vector<Shape> shapes;
    shapes.reserve(types.structures.size());
    for (const TypeIndex type : types.structures) {
        shapes.push_back({content[type].spec->name, [&content, type](Engine& engine, std::size_t size) {
                              return plan_structures(engine, content, content[type], size);
                          }});
    }
    if (types.tiles.empty()) return shapes;

    const auto add = [&](const char* name, auto cells_of, const std::function<void(Siege&)>& besiege) {
        const auto plan = [&traits, cells_of, besiege, tile_types = types.tiles](Engine& engine, std::size_t size) {
            std::vector<Action> tiles = tiles_that_make(engine, tile_types, cells_of(traits.design, size), size);
            if (tiles.empty()) return std::optional<Workload>();
            Siege siege(std::move(tiles), traits);
            besiege(siege);
            return std::optional(std::move(siege.workload));
        };
        shapes.push_back({name, plan});
    };
    const std::vector<std::string> names = {content[types.tiles.front()].name};
    add("floor", floor_cells, [names](Siege& siege) { siege.send_every_request(names); });
    add("tower", tower_cells, [](Siege& siege) { siege.collapse(); });
    add("bridge", bridge_cells, [](Siege& siege) {
        siege.move_support_between(0, siege.last());
        siege.collapse();
    });
    add("ring", ring_cells, [](Siege& siege) {
        siege.move_support_between(2, siege.last());
        siege.collapse();
    });
    return shapes;
}

}  // namespace stockade::gate
