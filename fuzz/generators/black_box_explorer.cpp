// The explorers of tiles and of structures as one, with the rare branches that can be seen from outside.
#include <algorithm>
#include <map>
#include <optional>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "fuzz/generators/declared_verbs.hpp"
#include "fuzz/generators/explorer.hpp"
#include "fuzz/generators/own_explorer.hpp"
#include "fuzz/generators/site_explorer.hpp"
#include "fuzz/generators/tile_explorer.hpp"

namespace stockade {
namespace {

constexpr std::size_t huge_build_tiles = 100;

void refuse_skipping_a_needed_verb(const Action& action, const Content& content) {
    if (action.verb == Verb::tile || action.verb == Verb::remove) {
        throw InputError({}, fmt::format("the engine skips `{}`, which a game of tiles needs", name_of(action.verb)),
                         "answer `tile` and `remove`; or if its types are structures, name their config");
    }
    if (action.verb == Verb::place) {
        throw InputError(
            {},
            fmt::format("the engine skips `place`, which the structure type {} needs", content[action.type].spec->name),
            "answer `place` and `build`; or if that is a tile of your own, add --no-stock");
    }
    if (action.verb == Verb::build && !action.begun)
        throw InputError({}, "the engine skips `build`, which a game of structures needs", "answer it");
}

class BlackBoxExplorer final : public Explorer {
public:
    BlackBoxExplorer(const CheckedGame& game, const WorldSetup& setup, const Traits& traits, const PlayedTypes& played)
        : game_(game),
          content_(*setup.content),
          played_(played),
          design_(traits.design),
          tiles_(game, *setup.content, played.tiles, traits),
          own_(game) {
        if (!played.structures.empty()) sites_.emplace(game, setup, traits, played.structures);
    }

    void start_run(std::uint64_t seed, std::uint64_t run) override {
        const std::size_t sites = played_.structures.size();
        const std::size_t turn = run % played_.turns();
        const std::uint64_t round = run / played_.turns();
        if (turn < sites) {
            kind_ = RunKind::sites;
            sites_->start_run(seed, round * sites + turn);
        } else if (turn < sites + played_.own_turns) {
            kind_ = RunKind::own_verbs;
            own_.start_run(seed, run, round * played_.own_turns + turn - sites);
        } else {
            kind_ = RunKind::tiles;
            tiles_.start_run(seed, run);
        }
        standing_ = 0;
        random_ = Random(hash_of(seed, run, hash_bytes("declared")));
    }

    bool go_on_from(std::uint64_t seed, std::span<const Action> steps) override {
        const std::vector<Label> standing = game_.state().labels();
        std::optional<Label> focus;
        for (const Action& action : steps) {
            for_each_label(action, [&](Label label) {
                if (std::ranges::binary_search(standing, label)) focus = label;
            });
        }
        standing_ = standing.size();
        random_ = Random(seed);
        const bool wants_own = played_.own_turns > 0 && Random(seed).one_in(2);
        if (!played_.tiles.empty() && std::ranges::count(steps, Verb::tile, &Action::verb) > 0) {
            kind_ = RunKind::tiles;
            tiles_.go_on_from(seed, steps);
        } else if (!wants_own && focus && sites_ && sites_->go_on_from(seed, steps, *focus)) {
            kind_ = RunKind::sites;
        } else if (played_.own_turns > 0) {
            kind_ = RunKind::own_verbs;
            own_.go_on_from(seed, steps, focus);
        } else {
            return false;
        }
        return true;
    }

    std::span<const Action> next_move() override {
        declared_.reset();
        if (kind_ == RunKind::own_verbs) return own_.next_move();
        if (kind_ == RunKind::sites && !design_.verbs.empty() && standing_ > 0 && random_.one_in(8)) {
            const std::vector<Label> standing = game_.state().labels();
            const std::string type = content_[random_.pick(played_.structures)].spec->name;
            const Label subject = random_.pick(standing);
            declared_ = declared_action(random_.pick(design_.verbs), {subject, standing, {&type, 1}}, random_);
            return {&*declared_, 1};
        }
        return kind_ == RunKind::sites ? sites_->next_move() : tiles_.next_move();
    }

    void observe(const Action& action, const StepResult& result) override {
        STOCKADE_ASSERT(result.outcome != Outcome::failed);
        if (kind_ == RunKind::own_verbs) return;
        if (result.outcome == Outcome::skipped) {
            refuse_skipping_a_needed_verb(action, content_);
            if (!action.begun) skipped_.set(index_of(action.verb));
        }
        if (action.custom && !design_.verbs.empty()) count_declared(action, result);
        if (!declared_) kind_ == RunKind::sites ? sites_->observe(action, result) : tiles_.observe(action, result);
        if (result.is_accepted()) count_branches(action, result);
        standing_ = game_.state().size();
    }

    Goals goals() const override {
        const bool has_tiles = !played_.tiles.empty();
        const bool has_sites = !played_.structures.empty();
        Goals goals;
        for (std::size_t index = 0; index < verb_count; ++index) {
            const auto verb = id_at<Verb>(index);
            goals.verbs[index] =
                acts_on_tile(verb) ? has_tiles : !is_foreign(verb) && (has_sites || (verb >= Verb::wait && has_tiles));
        }
        for (const TypeIndex type : played_.structures) goals.buildable[type] = content_[type].all_parts;
        const auto add = [&](const std::string& name, std::uint64_t count, bool is_possible) {
            goals.branches.push_back({"branch", name, count, is_possible || count > 0});
        };
        for (const DeclaredVerb& verb : design_.verbs) {
            const auto count = declared_counts_.find(verb.name);
            add("do " + verb.name, count == declared_counts_.end() ? 0 : count->second, true);
        }
        add("tile-above-the-ground", tiles_.shape_counts().tiles, has_tiles);
        add("span-of-8-tiles", tiles_.shape_counts().long_spans, has_tiles);
        add("ring-of-tiles", tiles_.shape_counts().rings, has_tiles);
        add("100-tiles-standing", huge_builds_, has_tiles);
        add("collapse", collapses_, has_tiles);
        add("collapse-of-many-tiles", large_collapses_, has_tiles);
        add("collapse-of-100-tiles", huge_collapses_, has_tiles);
        // A game may have a clock, and yet drop its tiles at once.
        add("timed-collapse", timed_collapses_, false);
        add("built-before-timed-collapse", builds_before_a_collapse_, false);
        add("cascade", cascades_, has_sites && !skipped_[index_of(Verb::damage)]);
        add("late-join", late_joins_, !skipped_[index_of(Verb::connect)]);
        return goals;
    }

private:
    enum class RunKind : std::uint8_t { tiles, sites, own_verbs };

    void count_declared(const Action& action, const StepResult& result) {
        if (result.outcome == Outcome::skipped) {
            throw InputError(
                {}, fmt::format("the engine skips `do {}`, which its `describe` declares", action.custom->name),
                "answer it, or leave it out of `describe`");
        }
        declared_counts_[action.custom->name] += result.is_accepted() ? 1 : 0;
    }

    void count_branches(const Action& action, const StepResult& result) {
        const std::size_t standing = game_.state().size();
        if (action.verb == Verb::connect && standing > 0) ++late_joins_;
        if (action.verb == Verb::tile && standing == huge_build_tiles) ++huge_builds_;
        if (acts_on_tile(action.verb)) has_built_since_a_strike_ = action.verb == Verb::tile;
        const auto takes_a_part = [](const Event& event) { return removes_part(event.kind); };
        if (std::ranges::count_if(result.events, takes_a_part) > 1 && standing == standing_) ++cascades_;
        if (kind_ == RunKind::tiles && !loads(action.verb) && standing < standing_)
            count_collapse(action, standing_ - standing);
    }

    void count_collapse(const Action& action, std::size_t gone) {
        STOCKADE_ASSERT(gone > 0);
        const bool is_timed = action.verb == Verb::wait;
        const std::size_t fallen = gone - (!is_timed && !game_.state().tile(action.label) ? 1 : 0);
        if (fallen == 0) return;
        ++collapses_;
        if (std::cmp_greater(fallen, many_tiles)) ++large_collapses_;
        if (fallen >= huge_build_tiles) ++huge_collapses_;
        if (is_timed) ++timed_collapses_;
        if (is_timed && has_built_since_a_strike_) ++builds_before_a_collapse_;
    }

    const CheckedGame& game_;
    const Content& content_;
    const PlayedTypes& played_;
    const GameDesign& design_;
    TileExplorer tiles_;
    std::optional<SiteExplorer> sites_;
    OwnExplorer own_;
    RunKind kind_ = RunKind::tiles;
    Random random_;
    std::optional<Action> declared_;  ///< the move under way, if it is a declared verb among those on sites
    std::map<std::string, std::uint64_t> declared_counts_;

    std::size_t standing_ = 0;  ///< before the step that is being observed
    bool has_built_since_a_strike_ = false;
    std::bitset<verb_count> skipped_;
    std::uint64_t collapses_ = 0;
    std::uint64_t large_collapses_ = 0;
    std::uint64_t huge_collapses_ = 0;
    std::uint64_t timed_collapses_ = 0;
    std::uint64_t builds_before_a_collapse_ = 0;
    std::uint64_t huge_builds_ = 0;
    std::uint64_t cascades_ = 0;
    std::uint64_t late_joins_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> black_box_explorer(const CheckedGame& game, const WorldSetup& setup, const Traits& traits,
                                             const PlayedTypes& played) {
    return std::make_unique<BlackBoxExplorer>(game, setup, traits, played);
}

}  // namespace stockade
