// What an engine is timed on: worlds of a given size, and batches of one kind of request in them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/played_types.hpp"
#include "properties/black_box/engine.hpp"

namespace stockade::gate {

/// The labels of a workload go by their numbers.
inline const Labels no_names;

struct Batch {
    std::string kind;
    std::vector<Action> actions;                                      ///< with none, it is one `list`
    std::size_t requests = std::max<std::size_t>(actions.size(), 1);  ///< among which its time is shared
};

using Workload = std::vector<Batch>;

struct Shape {
    std::string name;
    /// Tries the shape on an engine. None if that does not build one of this size.
    std::function<std::optional<Workload>(Engine&, std::size_t size)> plan;
};

/// The content and the traits must outlive them.
std::vector<Shape> shapes_for(const Content& content, const PlayedTypes& types, const Traits& traits);

}  // namespace stockade::gate
