#include <bit>

#include <fmt/core.h>

#include "properties/invariants/factories.hpp"
#include "properties/invariants/spec_tables.hpp"

namespace stockade {
namespace {

struct SyncTable {
    struct Bit {
        std::size_t word = 0;
        std::uint32_t mask = 0;  ///< 0 for a part with no bit
    };

    explicit SyncTable(const StructureSpec& spec) {
        for (const PartSpec& part : spec.parts) {
            Bit bit;
            if (part.id >= 1 && part.id <= 31) bit = {0, 1U << (part.id - 1)};
            if (part.id >= 32 && part.id <= 62) bit = {1, 1U << (part.id - 32)};
            if (part.id >= 63 && part.id <= 93) bit = {2, 1U << (part.id - 63)};
            is_well_numbered = is_well_numbered && (used[bit.word] & bit.mask) == 0 && bit.mask != 0;
            used[bit.word] |= bit.mask;
            bits.push_back(bit);
        }
    }

    bool shows(const SyncWords& sync, PartIndex part) const {
        return (sync.words[bits[index_of(part)].word] & bits[index_of(part)].mask) != 0;
    }

    std::vector<Bit> bits;
    std::array<std::uint32_t, 3> used{};
    bool is_well_numbered = true;
};

Explanation explain_mismatch(const Structure& structure, PartIndex index) {
    const StructureType& type = structure.type();
    const std::int32_t id = type.spec_of(index).id;
    const std::string name = quoted_part(type, index);
    const std::string fix = fmt::format("give {} an id from 1 to 93 that no other part has", name);
    if (id < 1 || id > 93) {
        return {fmt::format("{} vanishes at the next restart: its id {} has no sync bit", name, id), fix};
    }
    const PartSet twins =
        parts_where(*type.spec, [&](const PartSpec& other) { return other.id == id; }) - PartSet::of(index);
    if (twins.empty()) return {fmt::format("the sync bit of {} (id {}) does not say whether it stands", name, id)};
    return {fmt::format("{} {} at the next restart: it shares id {} with {}", name,
                        structure.built().contains(index) ? "vanishes" : "appears without being built", id,
                        quoted_part(type, twins.first())),
            fix};
}

/// The name of a saved field that differs, if any does.
std::string_view changed_field(const Structure& before, const Structure& after) {
    if (&before.type() != &after.type() || before.shelter != after.shelter) return "type";
    if (before.sync != after.sync) return "sync words";
    if (before.open != after.open) return "open flag";
    if (before.kit_health != after.kit_health) return "kit health";
    if (!std::ranges::equal(before.stacks(), after.stacks())) return "slots";
    if (!std::ranges::equal(before.damage(), after.damage())) return "zone health";
    return {};
}

class SyncRoundTrip : public Invariant {
public:
    explicit SyncRoundTrip(const WorldSetup& setup) : Invariant({.parts = true}), tables_(setup), restarted_(setup) {}

    void check_parts(const AppliedStep& /*step*/, const Structure& structure, PartSet changed) override {
        const SyncTable& table = tables_[structure];
        const auto& words = structure.sync.words;
        // With one bit a part, the parts that did not change are right if the count is.
        const auto bits_set = std::popcount(std::uint64_t{words[0]} << 32 | words[1]) + std::popcount(words[2]);
        const bool rest_is_right = table.is_well_numbered && std::cmp_equal(bits_set, structure.built().size());
        for (const PartIndex part : rest_is_right ? changed : structure.type().all_parts) {
            if (table.shows(structure.sync, part) == structure.built().contains(part)) continue;
            report(culprit(structure, part), [&] { return explain_mismatch(structure, part); });
        }
        if (((words[0] & ~table.used[0]) | (words[1] & ~table.used[1]) | (words[2] & ~table.used[2])) != 0) {
            report(culprit(structure), [] { return Explanation{"a sync bit is set that belongs to no part"}; });
        }
    }

    void audit(const Interval& interval) override {
        const World& world = interval.world;
        restarted_ = world;
        try {
            restarted_.apply({.verb = Verb::restart});
        } catch (const Malformed& error) {
            return report({}, [&] { return Explanation{fmt::format("the save does not load: {}", error.what())}; });
        }
        std::size_t kept = 0;
        for (const Structure& structure : world.structures().all()) {
            if (structure.is_being_deleted()) continue;
            compare(structure, restarted_.structures().find(structure.label()));
            ++kept;
        }
        expect_kept("number of structures", restarted_.structures().all().size() == kept);
        expect_kept("clock", restarted_.now() == world.now());
        expect_kept("items on the ground", std::ranges::equal(restarted_.ground().counts(), world.ground().counts()));
        expect_kept("tiles", restarted_.grid().tiles() == world.grid().tiles());
    }

private:
    void expect_kept(std::string_view what, bool is_kept) {
        if (!is_kept) report({}, [&] { return Explanation{fmt::format("a restart changes the {}", what)}; });
    }

    void compare(const Structure& before, const Structure* after) {
        const std::string_view field = after == nullptr ? "presence" : changed_field(before, *after);
        if (!field.empty()) {
            return report(culprit(before), [&] { return Explanation{fmt::format("a restart changes its {}", field)}; });
        }
        // Where the words were already wrong, this is the violation that check_parts has reported.
        for (const PartIndex part : before.built() ^ after->built()) {
            report(culprit(before, part), [&] {
                return Explanation{
                    fmt::format("a restart changes whether {} stands", quoted_part(before.type(), part))};
            });
        }
    }

    SpecTables<SyncTable> tables_;
    World restarted_;
};

}  // namespace

const InvariantFactory sync_round_trip = factory_of<SyncRoundTrip>("sync-round-trip");

}  // namespace stockade
