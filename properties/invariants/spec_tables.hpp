// Invariants make their own tables from the config's names, so that a fault in compiling content cannot hide itself.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/construction/structure.hpp"
#include "core/content.hpp"

namespace stockade {

/// A `Table(const StructureSpec&)` for each type.
template <class Table>
class SpecTables {
public:
    explicit SpecTables(const WorldSetup& setup) {
        tables_.reserve(setup.content->spec().structures.size());
        for (const StructureSpec& spec : setup.content->spec().structures) tables_.emplace_back(spec);
    }

    const Table& operator[](TypeIndex type) const { return tables_[index_of(type)]; }
    const Table& operator[](const Structure& structure) const { return (*this)[structure.type().index]; }

private:
    std::vector<Table> tables_;
};

template <class Predicate>
PartSet parts_where(const StructureSpec& spec, Predicate holds) {
    PartSet parts;
    for (std::size_t index = 0; index < spec.parts.size(); ++index) {
        if (holds(spec.parts[index])) parts.insert(id_at<PartIndex>(index));
    }
    return parts;
}

inline bool lists(const std::vector<std::string>& names, const PartSpec& part) {
    return std::ranges::find(names, part.name) != names.end();
}

inline PartSet gate_frames(const StructureSpec& spec) {
    return parts_where(
        spec, [](const PartSpec& part) { return part.name == "wall_base_down" || part.name == "wall_base_up"; });
}

/// A part's name in quotes.
inline std::string quoted_part(const StructureType& type, PartIndex part) {
    return '"' + type.spec_of(part).name + '"';
}

}  // namespace stockade
