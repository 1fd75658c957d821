#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/construction/structure_type.hpp"
#include "core/content_spec.hpp"
#include "core/grid/heightmap.hpp"
#include "core/names.hpp"
#include "core/rules.hpp"

namespace stockade {

/// Compiled content. It never changes, so any number of worlds and threads may share one.
class Content {
public:
    /// Defects are kept. Throws InputError past a limit, and Malformed for what no reader produces.
    explicit Content(ContentSpec spec);
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;

    const ContentSpec& spec() const { return spec_; }
    const Vocabulary& names() const { return names_; }
    std::span<const StructureType> types() const { return types_; }

    const StructureType& operator[](TypeIndex type) const { return element_at(types_, type); }
    const ToolSpec& operator[](ToolIndex tool) const { return element_at(spec_.tools, tool); }
    const TileSpec& operator[](TileTypeIndex type) const { return element_at(spec_.tiles, type); }

    /// Equal for two contents that number everything alike, so that one can read the other's snapshots.
    Hash layout() const { return layout_; }

private:
    ContentSpec spec_;
    Vocabulary names_;
    std::vector<StructureType> types_;
    Hash layout_ = 0;
};

/// All that decides what a list of actions does.
struct WorldSetup {
    std::shared_ptr<const Content> content;
    RuleSet rules = RuleSet::standard;
    Settings settings;
    std::shared_ptr<const Heightmap> terrain;  ///< flat if null
};

}  // namespace stockade
