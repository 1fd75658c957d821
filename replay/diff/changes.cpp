#include "replay/diff/changes.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "properties/state/state_view.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

/// Looks again only at what a step touched, so that a large world costs no more than a small one.
class ReplayedChanges : public ChangeSource {
public:
    explicit ReplayedChanges(std::unique_ptr<LogReader> reader)
        : reader_(std::move(reader)), world_(starting_world(reader_->header())) {}

    std::string rules() const override { return std::string(name_of(world_.rules())); }

private:
    bool next(Changes& changes) override {
        if (!std::exchange(has_started_, true)) {
            changes.facts = facts_of(world_, labels());
            return true;
        }
        Step step;
        if (!next_step(*reader_, step)) return false;
        changes.action = action_text(step.action, world_.content(), labels());
        const Hash before = world_.hash();
        const Hash common_before = common_hash();
        changes.outcome = outcome_text(world_.apply(step.action));
        if (world_.hash() == before) return true;
        changes.removals = removals_of(world_, labels());
        if (loads(step.action.verb)) {
            changes.facts = facts_of(world_, labels());
            keep_news(facts().begin(), facts().end(), changes.facts);
            return true;
        }
        if (common_hash() != common_before) {
            add_common_facts(world_, labels(), changes.facts);
            keep_news_of(std::nullopt, changes.facts);
        }
        for (const Label label : labels_touched_by(step.action, world_)) {
            add_facts_of(label, world_, labels(), changes.facts);
            keep_news_of(printable(labels()[label]), changes.facts);
        }
        return true;
    }

    const Labels& labels() const { return reader_->labels(); }

    Hash common_hash() const {
        return hash_of(world_.ground().hash(), world_.players().hash(), world_.network().hash(), world_.now());
    }

    void keep_news_of(const std::optional<std::string>& label, Facts& fresh) const {
        const auto first = facts().lower_bound({label});
        keep_news(first, std::find_if(first, facts().end(), [&](const auto& old) { return old.first.label != label; }),
                  fresh);
    }

    /// Takes from `fresh` what the old facts already say, and ends those that it lacks.
    static void keep_news(Facts::const_iterator old, Facts::const_iterator end, Facts& fresh) {
        for (; old != end; ++old) {
            const auto fact = fresh.try_emplace(old->first).first;
            if (fact->second == old->second) fresh.erase(fact);
        }
    }

    std::unique_ptr<LogReader> reader_;
    World world_;
    bool has_started_ = false;
};

}  // namespace

bool ChangeSource::advance() {
    changes_ = {};
    if (!next(changes_)) return false;
    for (const auto& [topic, state] : changes_.facts) {
        if (state.empty()) {
            facts_.erase(topic);
        } else {
            facts_[topic] = state;
        }
    }
    return true;
}

std::unique_ptr<ChangeSource> changes_of(std::unique_ptr<LogReader> reader) {
    return std::make_unique<ReplayedChanges>(std::move(reader));
}

}  // namespace stockade
