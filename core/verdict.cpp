#include "core/verdict.hpp"

#include <array>

#include "core/ids.hpp"

namespace stockade {

std::string_view name_of(Verdict verdict) {
    static constexpr auto names = std::to_array<std::string_view>({"accepted",
                                                                   "no-structure",
                                                                   "name-taken",
                                                                   "not-empty",
                                                                   "no-slot",
                                                                   "slot-locked",
                                                                   "slot-unavailable",
                                                                   "too-low",
                                                                   "slot-full",
                                                                   "slot-empty",
                                                                   "no-part",
                                                                   "no-zone",
                                                                   "gate-open",
                                                                   "already-built",
                                                                   "missing-required",
                                                                   "conflict",
                                                                   "missing-materials",
                                                                   "wrong-tool",
                                                                   "ruined-materials",
                                                                   "ruined-tool",
                                                                   "blocked",
                                                                   "locked",
                                                                   "not-built",
                                                                   "has-dependents",
                                                                   "prone",
                                                                   "wrong-side",
                                                                   "invulnerable",
                                                                   "undamaged",
                                                                   "no-gate",
                                                                   "gate-closed",
                                                                   "no-lock",
                                                                   "wrong-code",
                                                                   "not-mountable",
                                                                   "already-mounted",
                                                                   "not-mounted",
                                                                   "no-collision-box",
                                                                   "busy",
                                                                   "not-begun",
                                                                   "already-connected",
                                                                   "no-client",
                                                                   "no-packet",
                                                                   "out-of-bounds",
                                                                   "occupied",
                                                                   "underground",
                                                                   "unsupported",
                                                                   "no-tile",
                                                                   "needs-scripts"});
    static_assert(names.size() == verdict_count);
    return names.at(index_of(verdict));
}

}  // namespace stockade
