// Fixes that are edits to a type, so that they can be tried before they are printed.
#pragma once

#include <string>
#include <vector>

#include "core/construction/structure_type.hpp"
#include "properties/finding.hpp"

namespace stockade {

/// `required_parts[] = {"a", "b"};`
std::string list_text(std::string_view key, std::span<const std::string> names);

/// Gives a part this list of requirements. The second remedy, if there is one, adds all that those rest on, here and
/// in the parts above, as the game's one-level cascade needs. Each text starts with `lead`.
Remedies requiring(const StructureType& type, PartIndex part, const std::vector<std::string>& required,
                   const std::string& lead);

/// Makes `others` list `part` as conflicted.
Remedy conflicting_back(const StructureType& type, PartIndex part, PartSet others, const std::string& lead);

/// For a finding of an invariant; none where the fix is not an edit that follows from the finding.
Remedies remedies_for_break(const StructureType& type, const Finding& finding);

}  // namespace stockade
