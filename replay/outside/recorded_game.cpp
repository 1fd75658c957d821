#include "replay/outside/recorded_game.hpp"

#include <algorithm>
#include <set>

namespace stockade {
namespace {

class RecordedWorld {
public:
    explicit RecordedWorld(const Vocabulary& names) : names_(names) {}

    void apply(const Action& action) {
        if (action.verb == Verb::tile) tiles_.insert(action.label);
        if (action.verb == Verb::place) sites_.insert(action.label);
        if (action.begun) return;
        if (action.verb == Verb::remove || action.verb == Verb::fold) erase(action.label);
        if (!uses(action.verb, field::part) || !sites_.contains(action.label)) return;
        const ListedPart part{action.label, std::string(names_.parts[action.part])};
        if (action.verb == Verb::build) parts_.insert(part);
        if (action.verb == Verb::dismantle) parts_.erase(part);
    }

    void believe(const Expectation& expectation) {
        if (expectation.kind == Expectation::Kind::tiles) tiles_ = {expectation.tiles.begin(), expectation.tiles.end()};
        if (expectation.kind == Expectation::Kind::gone || expectation.kind == Expectation::Kind::built)
            erase(expectation.label);
        if (expectation.kind != Expectation::Kind::built) return;
        sites_.insert(expectation.label);
        for (const PartName part : expectation.parts)
            parts_.insert({expectation.label, std::string(names_.parts[part])});
    }

    Listing listing() const {
        Listing listing{.parts = {parts_.begin(), parts_.end()}};
        std::ranges::set_union(tiles_, sites_, std::back_inserter(listing.things));
        return listing;
    }

private:
    void erase(Label label) {
        tiles_.erase(label);
        sites_.erase(label);
        std::erase_if(parts_, [&](const ListedPart& part) { return part.label == label; });
    }

    const Vocabulary& names_;
    std::set<Label> tiles_;
    std::set<Label> sites_;
    std::set<ListedPart> parts_;
};

}  // namespace

std::vector<PlayedStep> as_recorded(const ScriptedLog& log) {
    RecordedWorld world(log.header.setup.content->names());
    std::vector<PlayedStep> played;
    Listing before;
    for (const Step& step : log.steps) {
        PlayedStep& last = played.emplace_back(PlayedStep{step.action});
        const auto expected = std::ranges::equal_range(log.expectations, played.size(), {}, &PlacedExpectation::step);
        for (const auto& [expectation, number] : expected) {
            if (expectation.takes_any_refusal) last.reply.kind = Reply::Kind::refused;
            if (expectation.verdict != Verdict::accepted) last.reply = reply_with(expectation.verdict);
        }
        if (last.is_accepted()) world.apply(step.action);
        for (const auto& [expectation, number] : expected) world.believe(expectation);
        Listing after = world.listing();
        last.change = change_between(before, after);
        before = std::move(after);
    }
    return played;
}

}  // namespace stockade
