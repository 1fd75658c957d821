#include <fmt/core.h>

#include "properties/invariants/factories.hpp"
#include "properties/invariants/spec_tables.hpp"

namespace stockade {
namespace {

/// A larger world is compared only in audits, so that checking stays linear.
constexpr std::size_t labels_compared_at_once_max = 256;

bool shows_tile(const Replica& seen, const Tile& tile) {
    return seen.kind == Replica::Kind::tile && seen.tile_type == tile.type && seen.cell == tile.cell &&
           seen.rotation == tile.rotation;
}

class ClientsConverge : public Invariant {
public:
    // A client that is quiet straight after a change was never told of it.
    ClientsConverge()
        : Invariant({.events = {EventKind::client_joined, EventKind::client_settled, EventKind::placed, EventKind::gone,
                                EventKind::part_dismantled, EventKind::part_destroyed, EventKind::gate_opened,
                                EventKind::gate_closed, EventKind::tile_placed, EventKind::tiles_removed}}) {}

    void check_step(const AppliedStep& step) override {
        compare_quiet_clients(step.world, labels_compared_at_once_max);
    }
    void audit(const Interval& interval) override { compare_quiet_clients(interval.world, label_limit); }

private:
    void compare_quiet_clients(const World& world, std::size_t labels_max) {
        for (const ClientIndex index : world.network().connected()) {
            const Client& client = world.network()[index];
            if (client.is_quiet() && client.channels().entries().size() <= labels_max) compare(world, client);
        }
    }

    void compare(const World& world, const Client& client) {
        for (const Structure& structure : world.structures().all()) {
            if (!structure.is_being_deleted()) compare(structure, client.channels().find(structure.label()));
        }
        std::size_t tiles_seen = 0;
        for (const auto& [label, channel] : client.channels().entries()) {
            const Replica& seen = channel.received.replica;
            if (seen.kind == Replica::Kind::nothing || world.structures().find(label) != nullptr) continue;
            const std::optional<Tile> tile = world.grid().find(label);
            if (tile && shows_tile(seen, *tile)) {
                ++tiles_seen;
            } else {
                report({label},
                       [] { return Explanation{"a client still sees something that is gone from the server"}; });
            }
        }
        if (tiles_seen != world.grid().size()) {
            report({}, [&] {
                return Explanation{
                    fmt::format("a client sees {} of the server's {} tiles", tiles_seen, world.grid().size())};
            });
        }
    }

    void compare(const Structure& structure, const Channel* channel) {
        const Replica seen = channel != nullptr ? channel->received.replica : Replica{};
        if (seen.kind != Replica::Kind::structure || seen.type != structure.type().index ||
            seen.shelter != structure.shelter) {
            return report(culprit(structure), [] { return Explanation{"a client does not see the structure"}; });
        }
        if (seen.open != structure.open || seen.gate != structure.gate() || seen.has_base != structure.has_base()) {
            report(culprit(structure), [] { return Explanation{"a client has the gate or the base wrong"}; });
        }
        for (const PartIndex part : structure.type().parts_in(channel->rebuilt_from) ^ structure.built()) {
            report(culprit(structure, part), [&] {
                const std::string name = quoted_part(structure.type(), part);
                Explanation explanation{structure.built().contains(part)
                                            ? fmt::format("{} stands on the server, but players do not see it", name)
                                            : fmt::format("players see {}, which does not stand on the server", name)};
                if (channel->rebuilt_from == structure.sync) {
                    explanation.fix = fmt::format("give {} an id from 1 to 93 that no other part has", name);
                }
                return explanation;
            });
        }
    }
};

}  // namespace

const InvariantFactory clients_converge = factory_of<ClientsConverge>("clients-converge");

}  // namespace stockade
