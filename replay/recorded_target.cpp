#include "replay/recorded_target.hpp"

#include <map>
#include <set>

#include "base/assert.hpp"
#include "core/malformed.hpp"

namespace stockade {
namespace {

using Lines = std::vector<BufferedLog::Line>;

/// A step costs what it and its expectations name, and not the whole world.
class RecordedGame final : public CheckedGame, StateView {
public:
    RecordedGame(std::shared_ptr<const Content> content, std::shared_ptr<const Lines> lines)
        : content_(std::move(content)), lines_(std::move(lines)) {}

    void reset(const Labels& labels) override {
        STOCKADE_ASSERT(position_ == 0);
        labels_ = &labels;
    }

    Checkpoint checkpoint() const override { return {}; }
    void restore(const Checkpoint& /*checkpoint*/) override {
        throw_malformed("only the core can start in the middle of a game");
    }

    const StepResult& apply(const Action& action) override {
        while (std::holds_alternative<Expectation>(lines_->at(position_))) ++position_;
        STOCKADE_ASSERT(std::get<Step>((*lines_)[position_]).action == action);
        std::vector<const Expectation*> following;
        for (++position_; position_ < lines_->size() && std::holds_alternative<Expectation>((*lines_)[position_]);
             ++position_)
            following.push_back(&std::get<Expectation>((*lines_)[position_]));
        result_ = {};
        for (const Expectation* each : following) {
            if (each->takes_any_refusal) result_ = {Outcome::refused};
            if (each->verdict != Verdict::accepted) result_ = {Outcome::refused, each->verdict};
        }
        before_.clear();
        if (result_.is_accepted()) perform(action);
        for (const Expectation* each : following) apply_expectation(*each);
        return result_;
    }

    bool audit() override { return true; }
    void finish(Examine /*examine*/) override {}
    std::span<const Violation> violations() const override { return {}; }
    const StateView& state() const override { return *this; }
    std::vector<std::string> omissions() const override {
        return {
            "what the game really does. No engine was run, so things fall only where the log says so; add --engine "
            "COMMAND"};
    }
    std::vector<Label> touched_by(const Action& /*action*/) const override { return change().labels(); }
    std::string describe_changes(const Action& /*action*/) const override { return describe(change(), *labels_); }

    bool knows(Detail /*detail*/) const override { return false; }
    std::size_t size() const override { return standing_.size(); }
    PlainGround ground() const override { return {}; }

    std::vector<Label> labels() const override {
        std::vector<Label> all;
        all.reserve(standing_.size());
        for (const auto& [label, parts] : standing_) all.push_back(label);
        return all;
    }

    std::optional<PlainStructure> structure(Label label) const override {
        if (!stands_as(label, Verb::place)) return std::nullopt;
        return PlainStructure{.type = (*content_)[placements_.at(label).type].spec, .built = standing_.at(label)};
    }

    std::optional<Tile> tile(Label label) const override {
        if (!stands_as(label, Verb::tile)) return std::nullopt;
        const Action& placed = placements_.at(label);
        return Tile{label, placed.tile_type, placed.cell, placed.rotation, (*content_)[placed.tile_type].health};
    }

private:
    using Parts = std::set<std::string>;

    bool stands_as(Label label, Verb verb) const {
        return standing_.contains(label) && placements_.contains(label) && placements_.at(label).verb == verb;
    }

    std::optional<Parts> parts_of(Label label) const {
        return standing_.contains(label) ? std::optional(standing_.at(label)) : std::nullopt;
    }

    /// None takes the thing away.
    void set(Label label, std::optional<Parts> parts) {
        before_.try_emplace(label, parts_of(label));
        if (parts) {
            standing_[label] = std::move(*parts);
        } else {
            standing_.erase(label);
        }
    }

    std::string name_of_part(PartName part) const {
        return std::string(content_->names().parts.contains(part) ? content_->names().parts[part] : "?");
    }

    void perform(const Action& action) {
        if (action.begun) return;
        if (places(action.verb)) {
            placements_[action.label] = action;
            set(action.label, Parts());
        }
        if (action.verb == Verb::remove || action.verb == Verb::fold) set(action.label, std::nullopt);
        if ((action.verb != Verb::build && action.verb != Verb::dismantle) || !stands_as(action.label, Verb::place))
            return;
        Parts parts = standing_.at(action.label);
        if (action.verb == Verb::build) parts.insert(name_of_part(action.part));
        if (action.verb == Verb::dismantle) parts.erase(name_of_part(action.part));
        set(action.label, std::move(parts));
    }

    void apply_expectation(const Expectation& expectation) {
        if (expectation.kind == Expectation::Kind::gone) set(expectation.label, std::nullopt);
        if (expectation.kind == Expectation::Kind::built) {
            Parts parts;
            for (const PartName part : expectation.parts) parts.insert(name_of_part(part));
            set(expectation.label, std::move(parts));
        }
        if (expectation.kind != Expectation::Kind::tiles) return;
        for (const Label label : labels()) {
            if (stands_as(label, Verb::tile)) set(label, std::nullopt);
        }
        for (const Label label : expectation.tiles) set(label, Parts());
    }

    ListingChange change() const {
        const auto add = [](Listing& listing, Label label, const std::optional<Parts>& parts) {
            if (parts) listing.things.push_back(label);
            for (const std::string& part : parts.value_or(Parts())) listing.parts.push_back({label, part});
        };
        Listing before;
        Listing after;
        for (const auto& [label, parts] : before_) {
            add(before, label, parts);
            add(after, label, parts_of(label));
        }
        return change_between(before, after);
    }

    std::shared_ptr<const Content> content_;
    std::shared_ptr<const Lines> lines_;
    std::size_t position_ = 0;
    const Labels* labels_ = nullptr;
    StepResult result_;
    std::map<Label, Action> placements_;
    std::map<Label, Parts> standing_;               ///< a tile has no parts
    std::map<Label, std::optional<Parts>> before_;  ///< of what the last step set
};

}  // namespace

Target recorded_target(Lines lines) {
    return {.name = "the log's own record",
            .traits = {Needs::engine},
            .open = [shared = std::make_shared<const Lines>(std::move(lines))](const WorldSetup& setup,
                                                                               const Rule* /*only*/) {
                return std::make_unique<RecordedGame>(setup.content, shared);
            }};
}

}  // namespace stockade
