#include "check/costs/costs.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "core/construction/cascade.hpp"

namespace stockade {

namespace {

constexpr std::size_t choices_tried_max = 200'000;

/// Parts in different groups do not limit each other, so each group is chosen by itself.
class BuildChooser {
public:
    explicit BuildChooser(proof::Prover& prover)
        : model_(prover.model()), type_(model_.type()), buildable_(prover.buildable().surely) {
        for (const PartIndex part : buildable_) {
            const PartSet rivals = (type_[part].conflicted & buildable_) - PartSet::of(part);
            if (!rivals.empty()) contested_ |= rivals | PartSet::of(part);
            if (!type_[part].shelter.empty()) shelters_.insert(part);
        }
    }

    std::optional<CompleteBuilds> choose() {
        if (!shelters_.empty()) {
            // Building a shelter part ends the site, so a complete build has exactly one.
            for (const PartIndex shelter : shelters_) consider(with_requirements(type_, PartSet::of(shelter)));
            return best_;
        }
        CompleteBuilds builds;
        for (PartSet left = buildable_; !left.empty() && tried_ <= choices_tried_max;) {
            group_ = group_of(left.first());
            best_.reset();
            branch({}, group_ & contested_);
            builds = {builds.cheapest | best_.value_or(builds).cheapest,
                      builds.dearest | best_.value_or(builds).dearest};
            left = left - group_;
        }
        return tried_ <= choices_tried_max ? std::optional(builds) : std::nullopt;
    }

private:
    /// The contested parts that a part needs, itself included.
    PartSet contested_needs_of(PartIndex part) const {
        return with_requirements(type_, PartSet::of(part)) & contested_;
    }

    PartSet group_of(PartIndex first) const {
        STOCKADE_ASSERT(buildable_.contains(first));
        PartSet group = PartSet::of(first) | contested_needs_of(first);
        for (PartSet before; before != group && group.intersects(contested_);) {
            before = group;
            for (const PartIndex part : buildable_) {
                const PartSet ties =
                    contested_needs_of(part) | (type_[part].conflicted & contested_) | PartSet::of(part);
                if (ties.intersects(group)) group |= ties;
            }
        }
        return group & buildable_;
    }

    bool can_add(PartSet chosen, PartIndex part) const {
        return model_.may_stand_together(with_requirements(type_, chosen | PartSet::of(part)));
    }

    /// Recurses once for each contested part.
    void branch(PartSet chosen, PartSet undecided) {
        STOCKADE_ASSERT(!chosen.intersects(undecided));
        if (++tried_ > choices_tried_max) return;
        if (undecided.empty()) return finish(chosen);
        const PartIndex part = undecided.first();
        undecided.erase(part);
        const bool fits = can_add(chosen, part);
        if (fits) branch(chosen | contested_needs_of(part), undecided - contested_needs_of(part));
        // Leaving out a part that fits is complete only if a later choice shuts it out.
        if (!fits || may_be_excluded_by(part, undecided)) branch(chosen, undecided);
    }

    bool may_be_excluded_by(PartIndex part, PartSet undecided) const {
        for (const PartIndex need : contested_needs_of(part)) {
            if (type_[need].conflicted.intersects(undecided)) return true;
            for (const PartIndex other : undecided) {
                if (type_[other].conflicted.contains(need)) return true;
            }
        }
        return false;
    }

    void finish(PartSet chosen) {
        PartSet build;
        for (const PartIndex part : group_) {
            if (chosen.contains_all(contested_needs_of(part))) build.insert(part);
            if (contested_.contains(part) && !chosen.contains(part) && can_add(chosen, part)) return;
        }
        consider(build);
    }

    void consider(PartSet build) {
        const auto items = [&](PartSet parts) {
            std::int64_t count = 0;
            for (const PartIndex part : parts) {
                for (const Material& material : type_[part].materials) count += std::max(1, material.quantity);
            }
            return count;
        };
        if (!best_) best_ = {build, build};
        if (items(build) < items(best_->cheapest)) best_->cheapest = build;
        if (items(build) > items(best_->dearest)) best_->dearest = build;
    }

    const proof::PartModel& model_;
    const StructureType& type_;
    PartSet buildable_;
    PartSet contested_;
    PartSet shelters_;
    PartSet group_;
    std::optional<CompleteBuilds> best_;
    std::size_t tried_ = 0;
};

/// Lowers `best` to the cheapest raid that continues `so_far` and fells `part`. Recurses `raids_left` deep.
void search_raids(const proof::PartModel& model, PartIndex part, PartSet standing, const Raid& so_far, int raids_left,
                  std::optional<Raid>& best) {
    STOCKADE_ASSERT(raids_left > 0 && standing.contains(part));
    const StructureType& type = model.type();
    for (std::size_t index = 0; index < type.zones.size(); ++index) {
        const Zone& zone = type.zones[index];
        const PartSet victims = zone.victims[model.rules()] & standing;
        if (victims.empty() || (best && so_far.damage + zone.health >= best->damage)) continue;
        Raid raid = so_far;
        raid.damage += zone.health;
        raid.zones.push_back(id_at<ZoneIndex>(index));
        const PartSet left = left_by_raid(type, model.rules(), standing, victims);
        // A structure goes with its base.
        if (!left.contains(part) || (standing - left).intersects(type.bases)) {
            best = std::move(raid);
        } else if (raids_left > 1) {
            search_raids(model, part, left, raid, raids_left - 1, best);
        }
    }
}

}  // namespace

Materials materials_for(const proof::PartModel& model, PartSet parts) {
    const StructureType& type = model.type();
    const NameTable<ItemIndex>& items = model.setup().content->names().items;
    Materials materials;
    std::map<SlotIndex, std::int64_t> locked;
    for (const PartIndex part : parts) {
        for (const Material& material : type[part].materials) {
            std::int64_t count = std::max(1, material.quantity);
            if (material.lockable) {
                count = std::max<std::int64_t>(0, count - locked[material.slot]);
                locked[material.slot] += count;
            }
            materials[std::string(items[type[material.slot].item])] += count;
        }
    }
    return materials;
}

std::optional<CompleteBuilds> complete_builds(proof::Prover& prover) { return BuildChooser(prover).choose(); }

std::optional<Raid> cheapest_raid(const proof::PartModel& model, PartIndex part) {
    if (model.raidable().empty() || !model.may_stand().contains(part)) return std::nullopt;
    const PartSet standing = with_requirements(model.type(), PartSet::of(part));
    // One raid does it, unless a gate is spared: then its two frames must go first.
    const bool may_spare = standing.intersects(model.type().frames());
    std::optional<Raid> best;
    search_raids(model, part, standing, {}, may_spare ? 3 : 1, best);
    return best;
}

}  // namespace stockade
