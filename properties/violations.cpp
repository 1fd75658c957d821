#include "properties/violations.hpp"

#include <utility>

namespace stockade {

Culprit culprit(Label label, const StructureType& type, PartIndex part) {
    if (part == PartIndex::none) return {label, type.spec->name, {}, &type.spec->where};
    return {label, type.spec->name, type.spec_of(part).name, &type.spec_of(part).where};
}

Culprit culprit(const Structure& structure, PartIndex part) {
    return culprit(structure.label(), structure.type(), part);
}

Culprit culprit(const Tile& tile, const Content& content) {
    return {tile.label, content[tile.type].name, {}, &content[tile.type].where};
}

bool Violations::is_new(std::string_view invariant, const Culprit& culprit) {
    return seen_.insert({culprit.label, invariant, culprit.part, culprit.type}).second;
}

void Violations::add(const std::string& invariant, const Culprit& culprit, Explanation explanation) {
    all_.push_back({{.id = invariant,
                     .type = std::string(culprit.type),
                     .part = std::string(culprit.part),
                     .where = culprit.where != nullptr ? *culprit.where : SourceLocation{},
                     .message = std::move(explanation.message),
                     .fix = std::move(explanation.fix)},
                    explanation.step.value_or(step_),
                    culprit.label});
}

void Violations::clear() {
    all_.clear();
    seen_.clear();
    step_ = 0;
}

}  // namespace stockade
