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

Finding finding_of(const Rule* rule, const Culprit& culprit, std::string message, std::string fix) {
    return {rule, Subject::part(std::string(culprit.type), std::string(culprit.part)),
            culprit.where != nullptr ? *culprit.where : SourceLocation{}, std::move(message), std::move(fix)};
}

void Violations::add(const std::string& invariant, const Culprit& culprit, Explanation explanation) {
    all_.push_back(
        {finding_of(intern_rule(invariant), culprit, std::move(explanation.message), std::move(explanation.fix)),
         explanation.step.value_or(step_), culprit.label});
}

void Violations::clear() {
    all_.clear();
    seen_.clear();
    step_ = 0;
}

}  // namespace stockade
