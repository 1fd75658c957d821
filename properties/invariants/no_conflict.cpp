#include <fmt/core.h>

#include "properties/invariants/factories.hpp"
#include "properties/invariants/spec_tables.hpp"

namespace stockade {
namespace {

struct ConflictTable {
    explicit ConflictTable(const StructureSpec& spec) {
        for (const PartSpec& part : spec.parts) {
            clashes.push_back(parts_where(spec, [&](const PartSpec& other) {
                return &other != &part && (lists(part.conflicted, other) || lists(other.conflicted, part));
            }));
        }
    }

    std::vector<PartSet> clashes;  ///< whichever of the two lists the other
};

class NoConflict : public Invariant {
public:
    explicit NoConflict(const WorldSetup& setup) : Invariant({.parts = true}), tables_(setup) {}

    void check_parts(const AppliedStep& /*step*/, const Structure& structure, PartSet changed) override {
        const ConflictTable& table = tables_[structure];
        for (const PartIndex part : structure.built() & changed) {
            for (const PartIndex other : table.clashes[index_of(part)] & structure.built()) {
                check_listing(structure, part, other);
                check_listing(structure, other, part);
            }
        }
    }

private:
    void check_listing(const Structure& structure, PartIndex lister, PartIndex listed) {
        const StructureType& type = structure.type();
        if (!lists(type.spec_of(lister).conflicted, type.spec_of(listed))) return;
        report(culprit(structure, lister), [&] {
            const std::string one = quoted_part(type, lister);
            const std::string other = quoted_part(type, listed);
            const bool is_mutual = lists(type.spec_of(listed).conflicted, type.spec_of(lister));
            return Explanation{
                fmt::format("{} and {} stand together, although {} lists it as conflicted", other, one, one),
                is_mutual ? "give every part an id of its own, from 1 to 93"
                          : fmt::format("a conflict binds only the part that lists it: add {} to the "
                                        "conflicted_parts of {}",
                                        one, other)};
        });
    }

    SpecTables<ConflictTable> tables_;
};

}  // namespace

const InvariantFactory no_conflict = factory_of<NoConflict>("no-conflict");

}  // namespace stockade
