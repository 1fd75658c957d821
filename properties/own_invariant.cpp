#include "properties/own_invariant.hpp"

#include <memory>

namespace stockade {
namespace {

class OwnInvariantOnCore final : public Invariant {
public:
    explicit OwnInvariantOnCore(const OwnInvariant& own)
        : Invariant({.every_step = true}), check_(own.make()), sees_refusals_(own.sees_refusals) {}

    void start(const World& world) override {
        const WorldView view(world);
        if (view.size() > 0) check({world.content(), view, view.labels(), nullptr, {}});
    }

    void check_step(const AppliedStep& step) override {
        const WorldView view(step.world);
        if (step.verdict == Verdict::accepted) {
            check({step.world.content(),
                   view,
                   loads(step.action.verb) ? view.labels() : labels_touched_by(step.action, step.world),
                   &step.action,
                   {}});
        } else if (sees_refusals_) {
            check({step.world.content(), view, {}, &step.action, {Outcome::refused, step.verdict}});
        }
    }

private:
    void check(const ObservedStep& step) {
        for (const OwnInvariant::Breach& breach : check_(step))
            report(culprit_of(breach, step), [&] { return Explanation{breach.message, breach.fix}; });
    }

    OwnInvariant::Check check_;
    bool sees_refusals_;
};

}  // namespace

Culprit culprit_of(const OwnInvariant::Breach& breach, const ObservedStep& step) {
    if (!breach.label) return {};
    if (const std::optional<PlainStructure> structure = step.state.structure(*breach.label)) {
        const StructureType& type = step.content[step.content.names().types.find(structure->type->name).value()];
        return culprit(*breach.label, type, type.part_called(breach.part));
    }
    const std::optional<Tile> tile = step.state.tile(*breach.label);
    return tile ? culprit(*tile, step.content) : Culprit{breach.label};
}

Invariants with_own(Invariants invariants, const OwnInvariants& own) {
    for (const OwnInvariant& each : own) {
        invariants.push_back(
            {each.name, [each](const WorldSetup& /*setup*/) { return std::make_unique<OwnInvariantOnCore>(each); }});
    }
    return invariants;
}

}  // namespace stockade
