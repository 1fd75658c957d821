// What the report and the written log call structures and deeds.
#pragma once

#include <string>
#include <string_view>

#include "replay/admin_log/matcher.hpp"
#include "replay/admin_log/redactor.hpp"

namespace stockade::admin_log {

/// "fence7". Structures are numbered as they first appear, so narrowing an import does not rename them.
std::string name_of(SiteIndex site, const StructureType& type);
/// "smallwall7", for a structure with no config. Only the letters and digits of its name are used.
std::string name_of(SiteIndex site, std::string_view written_type);
/// "wall_gate of fence7"
std::string name_of(const Alternative& alternative, const Content& content);
/// "base, wall_gate"
std::string list_of(PartSet parts, const StructureType& type);

/// "built wall_gate with Pliers". `type` is null for a structure with no config.
std::string deed_of(const Meaning& meaning, const StructureType* type, PartIndex part, const Content& content,
                    const Redactor& redactor);

/// "between 2024-03-05 18:09:31 and 2024-03-06 09:31:55", or "before" the second.
std::string span_of(std::optional<Time> first, Time last);

/// "NULL pointer to instance in Fence.OpenFence"
std::string summary_of(const ScriptError& error);

/// To the decimetre, as positions are logged.
std::int32_t in_millimetres(float metres);

}  // namespace stockade::admin_log
