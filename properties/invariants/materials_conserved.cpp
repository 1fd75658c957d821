#include <fmt/core.h>

#include "base/text.hpp"
#include "core/label_map.hpp"
#include "properties/invariants/factories.hpp"
#include "properties/invariants/spec_tables.hpp"

namespace stockade {
namespace {

/// A type's accounts: one for each item that each of its parts can refund.
struct AccountTable {
    struct Account {
        ItemIndex item{};
        std::int64_t listed = 0;  ///< what the config says that building takes
    };

    AccountTable(const StructureSpec& spec, const NameTable<ItemIndex>& items) {
        for (const PartSpec& part : spec.parts) {
            starts.push_back(accounts.size());
            for (const MaterialSpec& material : part.materials) {
                const ItemIndex item = *items.find(material.item);
                auto account = std::find_if(accounts.begin() + static_cast<std::ptrdiff_t>(starts.back()),
                                            accounts.end(), [&](const Account& other) { return other.item == item; });
                (account == accounts.end() ? accounts.emplace_back(Account{item}) : *account).listed +=
                    std::max(1, material.quantity);
            }
        }
        starts.push_back(accounts.size());
    }

    std::vector<Account> accounts;
    std::vector<std::size_t> starts;  ///< by part, and the end
};

/// All that the invariant remembers. It is saved and loaded with the world.
struct Books {
    struct Site {
        std::size_t first_account = 0;
        std::size_t account_room = 0;
        int kits_yielded = 0;
    };

    LabelMap<Site> sites;
    std::vector<std::int64_t> taken;     ///< by account: what building took, less what was refunded
    std::vector<std::uint64_t> in_play;  ///< by item: brought, less what was built in or lost
};

Explanation explain_refund(const StructureType& type, PartIndex part, std::string_view item) {
    const PartSpec& spec = type.spec_of(part);
    const std::string message = fmt::format("dismantling \"{}\" gives back more {} than building it took", spec.name,
                                            item.empty() ? "items" : item);
    for (const MaterialSpec& material : spec.materials) {
        if (material.lockable || !equals_ignoring_case(material.item, item)) continue;
        const auto in_its_slot = [&](const auto& name) { return equals_ignoring_case(name, material.slot); };
        const auto slot = std::ranges::find_if(type.spec->slots, in_its_slot, &SlotSpec::name);
        if (material.quantity == 0) {
            return {message,
                    fmt::format("a quantity of 0 takes nothing and refunds 1: make that of {} -1, or at least 1",
                                material.slot)};
        }
        if (slot != type.spec->slots.end() && !equals_ignoring_case(slot->item, item)) {
            return {message,
                    fmt::format("{} holds {}: give every material on that slot the same type", slot->name, slot->item)};
        }
        if (std::ranges::count_if(spec.materials, in_its_slot, &MaterialSpec::slot) > 1) {
            return {message, fmt::format("entries are judged one by one: join those on {} into one", material.slot)};
        }
    }
    const bool shares_id = std::ranges::count(type.spec->parts, spec.id, &PartSpec::id) > 1;
    return shares_id ? Explanation{message, "give every part an id of its own, so that no restart builds one for free"}
                     : Explanation{message};
}

class MaterialsConserved : public Invariant {
public:
    explicit MaterialsConserved(const WorldSetup& setup)
        : Invariant({.events = {EventKind::placed, EventKind::worked, EventKind::attached, EventKind::built_in,
                                EventKind::repaired_in, EventKind::lost, EventKind::refunded, EventKind::kit_dropped,
                                EventKind::part_destroyed, EventKind::saved, EventKind::loaded}}),
          content_(*setup.content) {
        for (const StructureSpec& spec : content_.spec().structures) tables_.emplace_back(spec, content_.names().items);
    }

    void start(const World& world) override {
        has_saved_books_ = false;
        open_books(world);
    }

    void check_step(const AppliedStep& step) override {
        for (const Event& event : step.events) enter(step, event);
    }

    void audit(const Interval& interval) override {
        count_items(interval.world, counted_);
        for (std::size_t item = 0; item < counted_.size(); ++item) {
            if (counted_[item] == books_.in_play[item]) continue;
            report({}, [&] {
                return Explanation{fmt::format("{} {} are attached or on the ground, where the ledger has {}",
                                               counted_[item], content_.names().items[id_at<ItemIndex>(item)],
                                               static_cast<std::int64_t>(books_.in_play[item]))};
            });
        }
    }

private:
    static void count_items(const World& world, std::vector<std::uint64_t>& counts) {
        counts.assign(world.ground().counts().begin(), world.ground().counts().end());
        for (const Structure& structure : world.structures().all()) {
            for (std::size_t slot = 0; slot < structure.stacks().size(); ++slot) {
                counts[index_of(structure.type().slots[slot].item)] += structure.stacks()[slot].count;
            }
        }
    }

    /// What happened before is not known, so standing parts are taken to have been paid for in full.
    void open_books(const World& world) {
        books_.sites.clear();
        books_.taken.clear();
        count_items(world, books_.in_play);
        for (const Structure& structure : world.structures().all()) {
            const AccountTable& table = tables_[index_of(structure.type().index)];
            Books::Site& site = open_site(structure.label(), table);
            site.kits_yielded = structure.has_base() ? 1 : 0;
            for (const PartIndex part : structure.built()) {
                for (std::size_t account = table.starts[index_of(part)]; account < table.starts[index_of(part) + 1];
                     ++account) {
                    books_.taken[site.first_account + account] = table.accounts[account].listed;
                }
            }
        }
    }

    Books::Site& open_site(Label label, const AccountTable& table) {
        Books::Site& site = books_.sites[label];
        if (site.account_room < table.accounts.size()) {
            site = {books_.taken.size(), table.accounts.size()};
            books_.taken.resize(site.first_account + site.account_room);
        } else {
            site.kits_yielded = 0;
            std::fill_n(books_.taken.data() + site.first_account, site.account_room, 0);
        }
        return site;
    }

    /// Calls `visit(item, taken)` for each account of the event's part.
    template <class Visit>
    void for_each_account(const Event& event, Visit visit) {
        const AccountTable& table = tables_[index_of(event.type)];
        std::int64_t* taken = books_.taken.data() + books_.sites[event.label].first_account;
        for (std::size_t account = table.starts[index_of(event.part)]; account < table.starts[index_of(event.part) + 1];
             ++account) {
            visit(table.accounts[account].item, taken[account]);
        }
    }

    void enter(const AppliedStep& step, const Event& event) {
        switch (event.kind) {
            case EventKind::placed: open_site(event.label, tables_[index_of(event.type)]); break;
            case EventKind::attached: books_.in_play[index_of(event.item)] += step.action.amount; break;
            case EventKind::worked:
                if (event.verb != Verb::build) break;
                [[fallthrough]];
            case EventKind::part_destroyed:
            case EventKind::part_fell:
                for_each_account(event, [](ItemIndex, std::int64_t& taken) { taken = 0; });
                break;
            case EventKind::built_in:
                for_each_account(
                    event, [&](ItemIndex item, std::int64_t& taken) { taken += item == event.item ? event.count : 0; });
                [[fallthrough]];
            case EventKind::repaired_in:
            case EventKind::lost: books_.in_play[index_of(event.item)] -= event.count; break;
            case EventKind::refunded: enter_refund(event); break;
            case EventKind::kit_dropped: enter_kit(event); break;
            case EventKind::saved:
                saved_books_ = books_;
                has_saved_books_ = true;
                break;
            case EventKind::loaded: load_books(step.world); break;
            default: break;
        }
    }

    void load_books(const World& world) {
        if (!has_saved_books_) return open_books(world);
        books_ = saved_books_;
    }

    void enter_refund(const Event& event) {
        books_.in_play[index_of(event.item)] += event.count;
        bool is_covered = false;
        for_each_account(event, [&](ItemIndex item, std::int64_t& taken) {
            if (item != event.item) return;
            taken -= event.count;
            is_covered = taken >= 0;
        });
        if (is_covered) return;
        const StructureType& type = content_[event.type];
        report(culprit(event.label, type, event.part),
               [&] { return explain_refund(type, event.part, content_.names().items[event.item]); });
    }

    void enter_kit(const Event& event) {
        ++books_.in_play[index_of(event.item)];
        if (std::exchange(books_.sites[event.label].kits_yielded, 1) == 0) return;
        const StructureType& type = content_[event.type];
        report(culprit(event.label, type), [&] {
            return Explanation{
                fmt::format("one site yields a second {}, so players can duplicate kits", type.spec->kit),
                "let one base part stand at a time (mark only one is_base, or have them conflict), "
                "with an id of its own from 1 to 93"};
        });
    }

    const Content& content_;
    std::vector<AccountTable> tables_;
    Books books_;
    Books saved_books_;
    bool has_saved_books_ = false;
    std::vector<std::uint64_t> counted_;
};

}  // namespace

const InvariantFactory materials_conserved = factory_of<MaterialsConserved>("materials-conserved");

}  // namespace stockade
